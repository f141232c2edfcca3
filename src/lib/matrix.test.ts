import { expect, it } from 'vitest';
import { range, findTopIndexes } from './collections.ts';
import { computeDotProducts } from './matrix.ts';
import { createSeededRandom } from './random.ts';
import { GramMatrixCache } from './ridge.ts';
import { dot } from './vector.ts';

const random = createSeededRandom(1);
const createVectors = (count: number) =>
  range(count).map(() => Float32Array.from(range(9), () => Math.floor(9 * random())));

it.each([
  [0, 2],
  [3, 1],
  [4, 2],
  [9, 1],
  [10, 5],
])('computes the dot products of %i rows and %i columns', (rowCount, columnCount) => {
  const [rows, columns] = [createVectors(rowCount), createVectors(columnCount)];
  expect([...computeDotProducts(rows, columns)]).toEqual(
    rows.flatMap((row) => columns.map((column) => dot(row, column))),
  );
});

it('computes a Gram matrix that does not depend on the cached vectors', () => {
  const vectors = createVectors(6);
  const gramCache = new GramMatrixCache();
  gramCache.compute(vectors.slice(0, 4));
  const nextVectors = [vectors[5], vectors[2], vectors[0], vectors[4]];
  expect(gramCache.compute(nextVectors).map((row) => [...row])).toEqual(
    nextVectors.map((a) => nextVectors.map((b) => dot(a, b))),
  );
});

it.each([0, 1, 30, 999, Infinity])('returns the same top %d indexes as a stable sort', (count) => {
  const scores = range(500).map(() => Math.log(Math.floor(20 * random())));
  const sorted = range(500).sort((a, b) => scores[b] - scores[a] || a - b);
  expect(findTopIndexes(scores, count)).toEqual(sorted.slice(0, count));
});
