import { useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useEffect, useRef, type ReactElement } from 'react';
import type { SearchHit } from '../../../nlp/pipeline.ts';
import type { Range } from '../../../text/document.ts';
import { useRead } from './read-store.ts';
import { repeatDuringLayout } from './repeat-during-layout.ts';
import { TextBlock } from './TextBlock.tsx';

/** Estimates the height of a block until it is measured. */
const PIXELS_PER_CHARACTER = 0.45;

interface Props {
  hit: SearchHit;
  cardIndex: number;
  blocks: Range[];
  /** The accessible name of the scroll container. */
  label: string;
}

/** A scroll container for a long document. Only the `blocks` near its viewport are rendered and tagged. */
export function VirtualizedText({ hit, cardIndex, blocks, label }: Props): ReactElement {
  const containerRef = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: blocks.length,
    getScrollElement: () => containerRef.current,
    estimateSize: (i) => PIXELS_PER_CHARACTER * (blocks[i].end - blocks[i].start),
    overscan: 1,
  });
  const selectionStart = useRead(({ selection }) =>
    selection?.cardIndex === cardIndex ? selection.start : undefined,
  );
  const matchStart = hit.match?.start;

  /** Scrolls to the block that contains the character `offset`, unless that block is rendered. */
  const revealBlock = useCallback(
    (offset: number): void => {
      const blockIndex = blocks.findLastIndex(({ start }) => start <= offset);
      if (!containerRef.current?.querySelector(`[data-index="${blockIndex}"]`))
        containerRef.current?.scrollTo(0, virtualizer.measurementsCache[blockIndex].start);
    },
    [blocks, virtualizer],
  );
  // Positions the match a third of the way down the container. `scrollIntoView` would scroll the window too.
  useEffect(() => {
    const container = containerRef.current;
    if (matchStart === undefined || !container) return;
    return repeatDuringLayout(() => {
      revealBlock(matchStart);
      const matchTop = container.querySelector('.hit-match')?.getBoundingClientRect().top;
      if (matchTop !== undefined)
        container.scrollBy(0, matchTop - container.getBoundingClientRect().top - container.clientHeight / 3);
    });
  }, [matchStart, revealBlock]);
  useEffect(
    () => (selectionStart === undefined ? undefined : repeatDuringLayout(() => revealBlock(selectionStart))),
    [selectionStart, revealBlock],
  );

  return (
    <div ref={containerRef} className="virtualized-text" role="group" aria-label={label} tabIndex={0}>
      <div style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => (
          <div key={index} ref={virtualizer.measureElement} data-index={index} style={{ top: start }}>
            <TextBlock hit={hit} cardIndex={cardIndex} block={blocks[index]} />
          </div>
        ))}
      </div>
    </div>
  );
}
