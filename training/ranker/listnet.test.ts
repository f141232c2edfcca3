import { expect, it } from 'vitest';
import { range, topK } from '../../src/lib/collections.ts';
import { createSeededRandom } from '../../src/lib/random.ts';
import { CANDIDATE_FEATURE_NAMES } from '../../src/nlp/expansion/candidate-features.ts';
import { countWeights, createLayerViews, DeepSets } from '../../src/nlp/expansion/deep-sets.ts';
import { computeListLoss, trainRanker } from './listnet.ts';

const random = createSeededRandom(5);
const createRandomVector = (length) => Float32Array.from({ length }, () => random() - 0.5);
const createEntry = (pairCount, candidateFeatureCount = 2) => ({
  pairFeatures: range(pairCount).map(() => createRandomVector(3)),
  candidateFeatures: createRandomVector(candidateFeatureCount),
});
const weights = {
  pairFeatureNames: ['a', 'b', 'c'],
  candidateFeatureNames: ['d', 'e'],
  mean: createRandomVector(5),
  inverseStd: new Float32Array(5).fill(2),
  values: createRandomVector(countWeights(3, 2)),
};

it('returns a score that is invariant to reordering or duplicating the pairs, but not to removing one', () => {
  const network = new DeepSets(weights);
  const { pairFeatures, candidateFeatures } = createEntry(4);
  const scorePairs = (pairs) => network.score({ pairFeatures: pairs, candidateFeatures });
  const expectedScore = scorePairs(pairFeatures);
  expect(scorePairs(pairFeatures.toReversed())).toBeCloseTo(expectedScore, 5);
  expect(scorePairs([...pairFeatures, ...pairFeatures])).toBeCloseTo(expectedScore, 5);
  expect(scorePairs(pairFeatures.slice(1))).not.toBeCloseTo(expectedScore, 3);
});

it('computes a gradient that matches finite differences under dropout', () => {
  const network = new DeepSets(weights);
  const list = { entries: range(5).map(() => createEntry(3)), isRelevant: [true, false, true, false, false] };
  const dropoutMask = network.input.map((_, i) => (i % 4 === 0 ? 0 : 1.25));
  const computeLoss = (gradient = new Float32Array(weights.values.length)) =>
    computeListLoss(network, list, () => dropoutMask, createLayerViews(gradient, 3, 2));
  const gradient = new Float32Array(weights.values.length);
  computeLoss(gradient);
  const epsilon = 1e-3;
  weights.values.forEach((value, i) => {
    weights.values[i] = value + epsilon;
    const upperLoss = computeLoss();
    weights.values[i] = value - epsilon;
    const lowerLoss = computeLoss();
    weights.values[i] = value;
    expect(Math.abs(gradient[i] - (upperLoss - lowerLoss) / (2 * epsilon))).toBeLessThan(0.01);
  });
});

it('learns to rank by the maximum of a pair feature, unless that feature is disabled', () => {
  const createList = () => {
    const entries = range(20).map(() => createEntry(3, CANDIDATE_FEATURE_NAMES.length));
    const isRelevant = entries.map(({ pairFeatures }) => Math.max(...pairFeatures.map(([a]) => a)) > 0.38);
    return { entries, isRelevant };
  };
  const trainingLists = range(400).map(createList);
  const testLists = range(50).map(createList);
  const countTopOneHits = (enabledFeatures) => {
    const network = new DeepSets(trainRanker(trainingLists, weights.pairFeatureNames, enabledFeatures));
    return testLists.filter(
      ({ entries, isRelevant }) => isRelevant[topK(range(20), 1, (i) => network.score(entries[i]))[0]],
    ).length;
  };
  expect(countTopOneHits(['a', 'b', 'c'])).toBeGreaterThan(44);
  expect(countTopOneHits(['b', 'c'])).toBeLessThan(30);
});
