import { useMemo, useState, type ReactElement } from 'react';
import { topK } from '../../../lib/collections.ts';
import { getTermKey } from '../../../text/term.ts';
import { useTermStatuses, useTypeDisplays } from '../../session/hooks.ts';
import { getTypeColorStyle } from '../../ui/type-color.ts';
import { useShortcuts } from '../../ui/use-shortcuts.ts';
import { findNearestInDirection, getMarkerPath, type Point } from './map-geometry.ts';
import { isListed, MapPlot, scaleToPlot, type Marker } from './MapPlot.tsx';
import { TermPanel } from './TermPanel.tsx';
import { useSnapshotQuery } from './use-snapshot-query.ts';

/** Shows the marker and the number of listed terms of each type that occurs in `markers`. */
function MapLegend({ markers }: { markers: readonly Marker[] }): ReactElement {
  const types = useTypeDisplays();
  const markersByType = Map.groupBy(markers, ({ type }) => type);
  return (
    <ul className="map-legend">
      {types.map((type) => {
        const typeMarkers = markersByType.get(type);
        return (
          typeMarkers && (
            <li key={type.id} style={getTypeColorStyle(type)}>
              <svg viewBox="-8 -8 16 16" aria-hidden>
                <path className="dot" d={typeMarkers[0].path} />
              </svg>
              {type.name} <span className="muted">{typeMarkers.filter(isListed).length}</span>
            </li>
          )
        );
      })}
    </ul>
  );
}

export function MapPanel(): ReactElement {
  // A decision restyles its marker. Positions change only on `refresh`.
  const {
    data: points,
    isPending,
    refresh,
  } = useSnapshotQuery('mapTerms', (pipeline, supervision) =>
    pipeline.mapTerms(supervision, { allowProvisional: true }),
  );
  const types = useTypeDisplays();
  const termStatuses = useTermStatuses();
  const lastRound = termStatuses.values().reduce((max, { round = 0 }) => Math.max(max, round), 0);
  /** Terms that were decided after this round, or outside rounds, are drawn as suggestions. Undefined shows all decisions. */
  const [cutoffRound, setCutoffRound] = useState<number>();
  const [hoveredTerm, setHoveredTerm] = useState<string>();
  const [selectedTerms, setSelectedTerms] = useState<string[]>([]);

  const markers = useMemo(
    () =>
      (points ?? []).flatMap((point): Marker | [] => {
        const { term, count } = point;
        const termStatus = termStatuses.get(getTermKey(term));
        const typeIndex = types.findIndex(({ id }) => id === (termStatus?.typeId ?? point.typeId));
        if (typeIndex < 0) return [];
        const isAfterCutoff =
          cutoffRound !== undefined &&
          termStatus?.source !== 'seed' &&
          (termStatus?.round ?? Infinity) > cutoffRound;
        return {
          term,
          count,
          ...scaleToPlot(point),
          type: types[typeIndex],
          path: getMarkerPath(typeIndex),
          status: !termStatus || isAfterCutoff ? 'suggested' : termStatus.source,
        };
      }),
    [points, termStatuses, types, cutoffRound],
  );

  /** Selects the undecided terms of `hitMarkers`, or all if none is undecided. A seed is selected only if it is the only hit. */
  function selectMarkers(hitMarkers: Marker[]): void {
    const undecidedMarkers = hitMarkers.filter(({ term }) => !termStatuses.has(getTermKey(term)));
    const selectableMarkers = hitMarkers.filter(({ status }) => hitMarkers.length === 1 || status !== 'seed');
    setSelectedTerms(
      (undecidedMarkers.length > 0 ? undecidedMarkers : selectableMarkers).map(({ term }) => term),
    );
  }

  /** Starts at the most frequent seed if no term is hovered or selected. */
  function moveHover(direction: Point): void {
    const origin = markers.find(({ term }) => term === (hoveredTerm ?? selectedTerms.at(-1)));
    const target = origin
      ? (findNearestInDirection(markers, origin, direction) ?? origin)
      : topK(markers, 1, ({ count, status }) => (status === 'seed' ? count : 0)).at(0);
    setHoveredTerm(target?.term);
  }

  function toggleHoveredTerm(): void {
    if (!hoveredTerm) return;
    setSelectedTerms(
      selectedTerms.includes(hoveredTerm)
        ? selectedTerms.filter((term) => term !== hoveredTerm)
        : [...selectedTerms, hoveredTerm],
    );
  }

  useShortcuts({
    arrowleft: () => moveHover({ x: -1, y: 0 }),
    arrowright: () => moveHover({ x: 1, y: 0 }),
    arrowup: () => moveHover({ x: 0, y: -1 }),
    arrowdown: () => moveHover({ x: 0, y: 1 }),
    x: toggleHoveredTerm,
    escape: () => setSelectedTerms([]),
  });
  const activeTerms = selectedTerms.length > 0 ? selectedTerms : hoveredTerm ? [hoveredTerm] : [];
  return (
    <>
      <section className="card" aria-label="Map" aria-busy={isPending}>
        <div className="row space-between wrap">
          <h1>Map</h1>
          <label className="row">
            <span className="muted map-cutoff">
              {cutoffRound === undefined
                ? 'Now'
                : cutoffRound === 0
                  ? 'Seeds alone'
                  : `After round ${cutoffRound}`}
            </span>
            <input
              type="range"
              aria-label="Round shown"
              min={0}
              max={lastRound + 1}
              value={cutoffRound ?? lastRound + 1}
              onChange={({ target }) =>
                setCutoffRound(target.valueAsNumber > lastRound ? undefined : target.valueAsNumber)
              }
            />
          </label>
          <button disabled={isPending} onClick={refresh}>
            {isPending ? 'Drawing…' : 'Redraw with new suggestions'}
          </button>
        </div>
        {markers.length === 0 && !isPending ? (
          <p className="empty">There are no terms to draw. Give a type some seeds under Set up or Search.</p>
        ) : (
          <MapPlot
            markers={markers}
            highlightedTerms={hoveredTerm ? [...selectedTerms, hoveredTerm] : selectedTerms}
            onHover={(marker) => setHoveredTerm(marker?.term)}
            onSelect={selectMarkers}
          />
        )}
        <MapLegend markers={markers} />
        <p className="muted hint">
          Terms that are used alike lie close together. Filled: yours. Hollow: suggested. Small and grey:
          rejected.
        </p>
      </section>
      <TermPanel
        selection={markers
          .filter(({ term }) => activeTerms.includes(term))
          .map(({ term, type }) => ({ term, suggestedTypeId: type.id }))}
        placeholder="Point at a term for its contexts. Draw around several to decide them at once."
        onDecided={() => setSelectedTerms([])}
      />
    </>
  );
}
