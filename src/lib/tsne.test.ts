import { expect, it } from 'vitest';
import { range, topK } from './collections.ts';
import { createSeededRandom } from './random.ts';
import { computeTsne } from './tsne.ts';
import { normalize } from './vector.ts';

it('gives each point a nearest neighbor from the same cluster', async () => {
  const random = createSeededRandom(2);
  const vectors = range(120).map((i) =>
    normalize(Float32Array.from(range(40), (axis) => Number(axis === i % 4) + 0.5 * (random() - 0.5))),
  );
  const points = await computeTsne(vectors);
  const nearestIndexes = points.map(
    ([x, y], i) =>
      topK(range(120), 1, (j) => (j === i ? -Infinity : -Math.hypot(points[j][0] - x, points[j][1] - y)))[0],
  );
  expect(nearestIndexes.map((j) => j % 4)).toEqual(range(120).map((i) => i % 4));
});

it.each([0, 1, 2])('returns coordinates in [0, 1] for %i points', async (count) => {
  const points = await computeTsne(range(count).map((i) => Float32Array.of(i, 1 - i)));
  expect(points.flat().filter((value) => value >= 0 && value <= 1)).toHaveLength(2 * count);
});
