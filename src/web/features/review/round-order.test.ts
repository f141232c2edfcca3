import { expect, it } from 'vitest';
import { countFixedRows, sortByType } from './round-order.ts';

it('sorts rows by type, starting at the given type and wrapping around', () => {
  const rows = ['a', 'c', 'b', 'a'].map((typeId) => ({ typeId }));
  expect(sortByType(rows, ['a', 'b', 'c'], 'b').map(({ typeId }) => typeId)).toEqual(['b', 'c', 'a', 'a']);
});

it('fixes the rows up to the one after the last decided, selected or hovered row', () => {
  const isDecided = [true, false, true, false, false, false, false, false];
  expect([
    countFixedRows(isDecided, 0, -1),
    countFixedRows(isDecided, 0, 5),
    countFixedRows(isDecided, 7, -1),
  ]).toEqual([4, 7, 8]);
});
