// Keyboard navigation through the hits of one page.
import type { SearchHit } from '../../../nlp/pipeline.ts';
import { compareRanges } from '../../../project/corrections.ts';
import { findTypeByName } from '../../../project/project-edits.ts';
import { findAdjacentWord } from '../../../text/text-blocks.ts';
import { findViewportPosition, type TextPosition } from './dom-positions.ts';
import type { ReadStore } from './read-store.ts';

/** 1 is forward, and -1 is backward. */
export type Direction = 1 | -1;

/** Returns the position at which keyboard commands apply: the start of the selection, or else the top of the viewport. */
export function getCursorPosition(readStore: ReadStore): TextPosition {
  const { selection } = readStore.store.getState();
  return selection ? { cardIndex: selection.cardIndex, offset: selection.start } : findViewportPosition();
}

/**
 * Selects the adjacent mention of a visible type or, in the uncertainty queue, the adjacent hit's match. Returns false
 * only if `hits` has no further one in `direction`. It selects nothing if the selection changes during a fetch.
 */
export async function selectAdjacentMention(
  readStore: ReadStore,
  hits: readonly SearchHit[],
  direction: Direction,
): Promise<boolean> {
  const { selection, hiddenTypeIds } = readStore.store.getState();
  const cursor = getCursorPosition(readStore);
  const cursorRange = selection ?? { start: cursor.offset, end: Infinity };
  const orderByDirection = <T>(items: T[]): T[] => (direction > 0 ? items : items.toReversed());
  for (let cardIndex = cursor.cardIndex; hits[cardIndex]; cardIndex += direction) {
    const hit = hits[cardIndex];
    const isCursorCard = cardIndex === cursor.cardIndex;
    if (hit.passage) {
      if (selection && isCursorCard) continue;
      readStore.selectRange(hit, cardIndex, hit.match!);
      return true;
    }
    for (const block of orderByDirection(readStore.getBlocks(hit))) {
      if (isCursorCard && (direction > 0 ? block.end <= cursor.offset : block.start > cursor.offset))
        continue;
      const mentions = await readStore.fetchMentions(hit.index, block);
      if (!mentions || readStore.store.getState().selection !== selection) return true;
      const adjacentMention = orderByDirection(mentions).find(
        (mention) =>
          (!isCursorCard || direction * compareRanges(mention, cursorRange) > 0) &&
          !hiddenTypeIds.includes(findTypeByName(readStore.project, mention.label)?.id ?? ''),
      );
      if (!adjacentMention) continue;
      readStore.selectRange(hit, cardIndex, adjacentMention);
      return true;
    }
  }
  return false;
}

/** Selects the adjacent word, so that a new mention can be marked without a pointer. */
export function selectAdjacentWord(
  readStore: ReadStore,
  hits: readonly SearchHit[],
  direction: Direction,
): void {
  const { selection } = readStore.store.getState();
  const cursor = getCursorPosition(readStore);
  for (let cardIndex = cursor.cardIndex; hits[cardIndex]; cardIndex += direction) {
    const hit = hits[cardIndex];
    const isCursorCard = cardIndex === cursor.cardIndex;
    const { text } = readStore.project.documents[hit.index];
    const bounds = hit.passage ?? { start: 0, end: text.length };
    const offset = isCursorCard ? cursor.offset : direction > 0 ? bounds.start : bounds.end;
    const origin = selection && isCursorCard ? selection : { start: offset, end: offset };
    const word = findAdjacentWord(text, origin, direction);
    if (word && word.start >= bounds.start && word.end <= bounds.end)
      return readStore.selectRange(hit, cardIndex, word);
  }
}
