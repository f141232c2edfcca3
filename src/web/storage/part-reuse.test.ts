import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { createBatches, range } from '../../lib/collections.ts';
import { partitionByStoredParts } from './part-reuse.ts';

const storedParts = createBatches(range(12), 3).map((items, key) => ({ key: `part ${key}`, items }));
const getUnstoredItems = (items: number[]) =>
  partitionByStoredParts(storedParts, items).flatMap((segment) => (segment.key ? [] : segment.items));

it('reuses all parts except the changed part and the last part', () => {
  expect(getUnstoredItems(range(13))).toEqual([9, 10, 11, 12]);
  expect(getUnstoredItems(range(12).filter((item) => item !== 4))).toEqual([3, 5, 9, 10, 11]);
});

it('partitions any list without losing or reordering items', () => {
  const segment = fc
    .tuple(fc.nat(12), fc.nat(8))
    .map(([start, length]) => range(length).map((i) => start + i));
  fc.assert(
    fc.property(fc.array(segment), (segments) => {
      expect(partitionByStoredParts(storedParts, segments.flat()).flatMap(({ items }) => items)).toEqual(
        segments.flat(),
      );
    }),
    { seed: 8 },
  );
});
