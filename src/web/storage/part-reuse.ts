/** Consecutive items of a list, and the key of the record that stores them. */
export interface Part {
  key: IDBValidKey;
  items: readonly unknown[];
}

/**
 * Partitions `items` into the `storedParts` that it still contains, and segments of other items, which have no key.
 * Items are compared by identity. The last stored part is never reused, so that appended items extend it instead of
 * creating one part each.
 */
export function partitionByStoredParts(
  storedParts: readonly Part[],
  items: readonly unknown[],
): (Pick<Part, 'items'> & Partial<Part>)[] {
  const partByFirstItem = new Map(storedParts.slice(0, -1).map((part) => [part.items[0], part]));
  const segments: ReturnType<typeof partitionByStoredParts> = [];
  let coveredCount = 0;
  for (let i = 0; i < items.length; i = Math.max(i + 1, coveredCount)) {
    const part = partByFirstItem.get(items[i]);
    if (!part?.items.every((item, k) => item === items[i + k])) continue;
    if (i > coveredCount) segments.push({ items: items.slice(coveredCount, i) });
    segments.push(part);
    coveredCount = i + part.items.length;
  }
  if (coveredCount < items.length) segments.push({ items: items.slice(coveredCount) });
  return segments;
}
