import type { UnreviewedTerm } from '../../../project/project.ts';

/** Sorts `rows` stably by type, in the order of `typeIds` rotated to start at `firstTypeId`. */
export function sortByType<R extends UnreviewedTerm>(
  rows: readonly R[],
  typeIds: readonly string[],
  firstTypeId?: string,
): R[] {
  const startIndex = Math.max(0, typeIds.indexOf(firstTypeId ?? ''));
  return [...typeIds.slice(startIndex), ...typeIds.slice(0, startIndex)].flatMap((id) =>
    rows.filter(({ typeId }) => typeId === id),
  );
}

/**
 * Returns the number of leading rows that re-ranking must not move: up to and including the row after the last one that is
 * decided or in `activeIndexes`, which are those of the selected and the hovered row.
 */
export function countFixedRows(isDecided: readonly boolean[], ...activeIndexes: number[]): number {
  return Math.min(isDecided.length, Math.max(isDecided.lastIndexOf(true), ...activeIndexes) + 2);
}
