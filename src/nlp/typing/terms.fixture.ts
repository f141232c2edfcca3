import { createSeededRandom } from '../../lib/random.ts';
import { mean, normalize } from '../../lib/vector.ts';
import type { TermFeatures } from '../spans/features.ts';

export const DIMENSIONS = 800;
export const random = createSeededRandom(3);
export const createNoiseVector = (length) => Float32Array.from({ length }, () => random() - 0.5);
export const createUnitVector = (length = DIMENSIONS) => normalize(createNoiseVector(length));
export const mixVectors = (...vectors) => normalize(mean(vectors));

/** Returns a term whose vector is the normalized mean of `directions` and one random unit vector. */
export function createTerm(key, ...directions): TermFeatures {
  const vector = mixVectors(...directions, createUnitVector());
  return { key, text: key, count: 3, dedupedCount: 3, boundarySimilarity: 0, phraseQuality: 1, vector };
}
