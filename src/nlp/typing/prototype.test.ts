import { expect, it } from 'vitest';
import { range } from '../../lib/collections.ts';
import { dot } from '../../lib/vector.ts';
import { MahalanobisSimilarity } from '../spans/mahalanobis-similarity.ts';
import { buildPrototype } from './prototype.ts';
import { createTerm, createUnitVector } from './terms.fixture.ts';

const [memberDirection, otherDirection] = [createUnitVector(), createUnitVector()];
const createTerms = (count, direction) => range(count).map((i) => createTerm(`${i}`, direction));
const buildCosinePrototype = (memberCount, pseudoLabeledTerms = []) =>
  buildPrototype(new MahalanobisSimilarity(), createTerms(memberCount, memberDirection), pseudoLabeledTerms);

it('estimates coherence as the mean pairwise cosine, and uses the prior for a single member', () => {
  for (const memberCount of [3, 30]) expect(buildCosinePrototype(memberCount).coherence).toBeCloseTo(0.5, 1);
  expect(buildCosinePrototype(1).coherence).toBeCloseTo(0.25);
});

it('shifts the centroid toward pseudo-labeled terms, by less as the member count grows', () => {
  const pseudoLabeledTerms = createTerms(20, otherDirection).map((term) => ({ term, weight: 1 }));
  const computeShift = (memberCount) =>
    dot(buildCosinePrototype(memberCount, pseudoLabeledTerms).centroid, otherDirection);
  expect(computeShift(5)).toBeGreaterThan(0.3);
  expect(computeShift(50)).toBeLessThan(0.15);
});

it('ignores a dimension that has weight 0 in the similarity matrix', () => {
  const direction = new MahalanobisSimilarity(Float32Array.of(1, 0, 0, 0)).computeDirection(
    Float32Array.of(0.6, 0.8),
  );
  expect([...direction]).toEqual([1, 0]);
});
