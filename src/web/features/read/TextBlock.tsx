import type { ReactElement } from 'react';
import type { SearchHit } from '../../../nlp/pipeline.ts';
import { isSameRange } from '../../../project/corrections.ts';
import { overlaps, type Range } from '../../../text/document.ts';
import { createSearchPattern } from '../../../text/search-pattern.ts';
import { useProject, useTypeDisplays } from '../../session/hooks.ts';
import { HighlightedText, type Highlight } from '../../ui/HighlightedText.tsx';
import { UNTYPED_HUE } from '../../ui/type-color.ts';
import { useRead, useReadStore } from './read-store.ts';
import { SOURCE_DESCRIPTIONS } from './source-descriptions.ts';
import { useMentions } from './use-mentions.ts';

interface Props {
  hit: SearchHit;
  cardIndex: number;
  block: Range;
}

/** Renders the text of `block` immediately, and highlights its mentions when the pipeline returns them. */
export function TextBlock({ hit, cardIndex, block }: Props): ReactElement {
  const readStore = useReadStore();
  const { text, spans } = useProject(({ project }) => project.documents[hit.index]);
  const { mentions, isPending } = useMentions(hit.index, block);
  const typesByName = new Map(useTypeDisplays().map((type) => [type.name.toLowerCase(), type]));
  const hiddenTypeIds = useRead((state) => state.hiddenTypeIds);
  const showsImportedSpans = useRead((state) => state.showsImportedSpans);
  const queryPattern = createSearchPattern(useRead(({ query }) => query));
  const blockSelection = useRead(({ selection }) =>
    selection?.cardIndex === cardIndex && overlaps(selection, block) ? selection : undefined,
  );

  const mentionHighlights = mentions.flatMap((mention): Highlight[] => {
    const { start, end, label, source, score } = mention;
    const type = typesByName.get(label.toLowerCase());
    if (!type || hiddenTypeIds.includes(type.id)) return [];
    const className =
      source === 'correction'
        ? 'confirmed'
        : hit.passage && !isSameRange(hit.match!, mention)
          ? 'dimmed'
          : '';
    return [
      {
        start,
        end,
        type,
        className,
        hint: `${label}: ${SOURCE_DESCRIPTIONS[source]}, score ${score.toFixed(2)}`,
        isCurrent: blockSelection && isSameRange(blockSelection, mention),
      },
    ];
  });
  const importedHighlights = (showsImportedSpans ? spans : [])
    .filter(
      (span) =>
        overlaps(span, block) &&
        !mentions.some((mention) => mention.source === 'correction' && isSameRange(mention, span)),
    )
    .map(({ start, end, label }) => ({
      start,
      end,
      type: { name: label || 'span', hue: typesByName.get(label.toLowerCase())?.hue ?? UNTYPED_HUE },
      className: 'imported',
      hint: `${label}: came with the file`,
    }));
  const selectionHighlights: Highlight[] =
    blockSelection && !mentionHighlights.some(({ isCurrent }) => isCurrent)
      ? [
          {
            start: blockSelection.start,
            end: blockSelection.end,
            className: 'selection-range',
            isCurrent: true,
          },
        ]
      : [];
  const queryHighlights = Array.from(
    queryPattern ? text.slice(block.start, block.end).matchAll(queryPattern) : [],
    ({ index, 0: matchedText }) => ({
      start: block.start + index,
      end: block.start + index + matchedText.length,
      className: 'query-match',
    }),
  );
  const matchHighlights =
    hit.match && overlaps(hit.match, block) ? [{ ...hit.match, className: 'hit-match' }] : [];

  function selectHighlight(highlight: Highlight): void {
    const label = highlight.className === 'imported' ? highlight.type?.name : undefined;
    readStore.selectRange(hit, cardIndex, highlight, label);
  }

  return (
    <div aria-busy={isPending}>
      <HighlightedText<Highlight>
        text={text}
        range={block}
        highlights={[
          ...importedHighlights,
          ...mentionHighlights,
          ...selectionHighlights,
          ...queryHighlights,
          ...matchHighlights,
        ]}
        onPick={selectHighlight}
      />
    </div>
  );
}
