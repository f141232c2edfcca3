import { expect, it } from 'vitest';
import { CANDIDATE_FEATURE_NAMES } from '../expansion/candidate-features.ts';
import { PAIR_FEATURE_NAMES } from '../expansion/pair-features.ts';
import storedRanker from './fast-ranker.json' with { type: 'json' };
import storedSpanWeights from './other.json' with { type: 'json' };
import {
  loadWeights,
  WEIGHT_SET_NAMES,
  deserializeSpanWeights,
  deserializeRanker,
  serializeSpanWeights,
  serializeRanker,
} from './weight-files.ts';

it('round-trips a Mahalanobis matrix to within its quantization step, including negative values', () => {
  const matrix = Float32Array.of(1.5, -0.2, 0.05, -0.2, 0.9, 0.11, 0.05, 0.11, 1.1);
  const stored = JSON.parse(
    JSON.stringify(
      serializeSpanWeights({ mahalanobisMatrix: matrix, boundaryWeights: Float32Array.of(-1.25) }),
    ),
  );
  const restored = deserializeSpanWeights(stored);
  matrix.forEach((value, i) => expect(restored.mahalanobisMatrix[i]).toBeCloseTo(value, 2));
  expect([...restored.boundaryWeights]).toEqual([-1.25]);
});

it('serializes deserialized weights to the shipped JSON, with the same keys in the same order', () => {
  expect(JSON.stringify(serializeSpanWeights(deserializeSpanWeights(storedSpanWeights)))).toBe(
    JSON.stringify(storedSpanWeights),
  );
  expect(JSON.stringify(serializeRanker(deserializeRanker(storedRanker)))).toBe(JSON.stringify(storedRanker));
});

it('loads only dimension-independent weights for a custom model', async () => {
  const [custom, builtIn] = [await loadWeights('models/accurate'), await loadWeights('accurate')];
  expect(custom.mahalanobisMatrix).toBeUndefined();
  expect(custom.boundaryWeights.length).toBeLessThan(20);
  expect(builtIn.mahalanobisMatrix).toHaveLength(896 ** 2);
});

it.each(WEIGHT_SET_NAMES)('ships a %s ranker whose feature names match the extractors', async (name) => {
  const { ranker } = await loadWeights(name);
  expect(ranker.pairFeatureNames).toEqual(PAIR_FEATURE_NAMES);
  expect(ranker.candidateFeatureNames).toEqual(CANDIDATE_FEATURE_NAMES);
});
