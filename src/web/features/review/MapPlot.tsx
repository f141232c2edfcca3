import { useMemo, useState, type PointerEvent, type ReactElement } from 'react';
import { topK } from '../../../lib/collections.ts';
import type { TermStatus } from '../../../project/term-status.ts';
import type { TypeDisplay } from '../../session/type-displays.ts';
import { getTypeColorStyle } from '../../ui/type-color.ts';
import { computeDistance, isInsidePolygon, selectLabeledPoints, type Point } from './map-geometry.ts';

// All lengths are in viewBox units.
const [PLOT_WIDTH, PLOT_HEIGHT] = [760, 600];
const MARGIN = { left: 14, right: 50, vertical: 14 };
/** The maximum distance from the pointer to a marker that it hovers over or clicks. */
const HIT_RADIUS = 14;
/** A drag that stays within this distance of its start is a click. */
const CLICK_TOLERANCE = HIT_RADIUS / 2;
/** Multiplies the count of a seed or an accepted term, when terms compete for label space. */
const LISTED_LABEL_WEIGHT = 100;

/** A term on the map. */
export interface Marker extends Point {
  term: string;
  count: number;
  type: TypeDisplay;
  /** SVG path data. */
  path: string;
  status: TermStatus['source'] | 'suggested';
}

interface Props {
  markers: readonly Marker[];
  highlightedTerms: readonly string[];
  onHover: (marker: Marker | undefined) => void;
  /** Receives the clicked marker, or the markers inside the lasso. It may receive none. */
  onSelect: (markers: Marker[]) => void;
}

export const isListed = ({ status }: Marker): boolean => status === 'seed' || status === 'accepted';

/** Converts a point in the unit square to viewBox coordinates. */
export function scaleToPlot({ x, y }: Point): Point {
  return {
    x: MARGIN.left + x * (PLOT_WIDTH - MARGIN.left - MARGIN.right),
    y: MARGIN.vertical + y * (PLOT_HEIGHT - 2 * MARGIN.vertical),
  };
}

/** Returns viewBox coordinates. */
function getPointerPosition({ currentTarget, clientX, clientY }: PointerEvent<SVGSVGElement>): Point {
  return new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
}

export function MapPlot({ markers, highlightedTerms, onHover, onSelect }: Props): ReactElement {
  const [lasso, setLasso] = useState<Point[]>();
  const markerLayer = useMemo(() => {
    const labelCandidates = topK(
      markers.filter(({ status }) => status !== 'rejected'),
      markers.length,
      (marker) => marker.count * (isListed(marker) ? LISTED_LABEL_WEIGHT : 1),
    );
    return (
      <>
        {markers.map(({ term, status, path, type, x, y }) => (
          <path
            key={term}
            className={`dot ${status}`}
            d={path}
            style={{ ...getTypeColorStyle(type), translate: `${x}px ${y}px` }}
          />
        ))}
        {selectLabeledPoints(labelCandidates, markers.filter(isListed), PLOT_WIDTH).map(
          ({ term, x, y, status }) => (
            <text key={term} x={x + 8} y={y + 4} className={status}>
              {term}
            </text>
          ),
        )}
      </>
    );
  }, [markers]);

  /** Returns the marker nearest to `point`, or no marker if none is within `HIT_RADIUS`. */
  function hitTest(point: Point): Marker[] {
    return topK(markers, 1, (marker) => -computeDistance(marker, point)).filter(
      (marker) => computeDistance(marker, point) < HIT_RADIUS,
    );
  }

  function handlePointerUp(): void {
    if (!lasso) return;
    const isClick = lasso.every((point) => computeDistance(point, lasso[0]) < CLICK_TOLERANCE);
    onSelect(isClick ? hitTest(lasso[0]) : markers.filter((marker) => isInsidePolygon(marker, lasso)));
    setLasso(undefined);
  }

  return (
    <svg
      className="map"
      viewBox={`0 0 ${PLOT_WIDTH} ${PLOT_HEIGHT}`}
      role="img"
      aria-label="Map of terms. The arrow keys go from term to term."
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        setLasso([getPointerPosition(event)]);
      }}
      onPointerMove={(event) => {
        const position = getPointerPosition(event);
        if (lasso) setLasso([...lasso, position]);
        else onHover(hitTest(position)[0]);
      }}
      onPointerUp={handlePointerUp}
      onPointerCancel={() => setLasso(undefined)}
      onPointerLeave={() => onHover(undefined)}
    >
      {markerLayer}
      {markers.map(
        ({ term, x, y }) =>
          highlightedTerms.includes(term) && (
            <circle key={term} className="highlight-ring" cx={x} cy={y} r={9} />
          ),
      )}
      {lasso && <polygon className="lasso" points={lasso.map(({ x, y }) => `${x},${y}`).join(' ')} />}
    </svg>
  );
}
