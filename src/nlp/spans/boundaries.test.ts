import { expect, it } from 'vitest';
import { range } from '../../lib/collections.ts';
import { createSeededRandom } from '../../lib/random.ts';
import { dot, logSigmoid, normalize } from '../../lib/vector.ts';
import {
  createBoundaryScorer,
  extractBoundaryFeatures,
  PORTABLE_BOUNDARY_FEATURE_COUNT,
} from './boundaries.ts';
import type { EmbeddedSentence } from './features.ts';

it.each([0, 3 * 8])(
  'computes the same gap logit as the training features do, with %i encoder-specific features',
  (extraFeatureCount) => {
    const random = createSeededRandom(1);
    const createRandomVector = (length) => Float32Array.from(range(length), () => random() - 0.5);
    const vectors = [normalize(createRandomVector(8)), normalize(createRandomVector(8))];
    const sentence: EmbeddedSentence = {
      words: [' Visual', ' Studio'],
      getWordVector: (index) => vectors[index],
    };
    const weights = createRandomVector(PORTABLE_BOUNDARY_FEATURE_COUNT + extraFeatureCount);
    const logit = dot(weights, extractBoundaryFeatures(sentence, 1, new Float32Array(weights.length)));
    const expected = 2 * logSigmoid(8) + logSigmoid(logit);
    expect(createBoundaryScorer(sentence, weights)({ start: 0, end: 2 })).toBeCloseTo(expected, 5);
  },
);
