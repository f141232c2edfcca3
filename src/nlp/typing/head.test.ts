import { expect, it } from 'vitest';
import { range } from '../../lib/collections.ts';
import { dot } from '../../lib/vector.ts';
import { MahalanobisSimilarity } from '../spans/mahalanobis-similarity.ts';
import {
  applyHead,
  computeContrastiveLoss,
  computeEntailmentLogit,
  createDetectionHypothesis,
  createUntrainedHead,
  NO_TYPE,
  createTypingHypothesis,
} from './head.ts';
import { buildPrototype } from './prototype.ts';
import { createNoiseVector, createTerm, createUnitVector, DIMENSIONS, random } from './terms.fixture.ts';
import { trainDetectionHead, trainTypingHead } from './train-head.ts';

const createRandomHypothesis = (dimensions) => ({
  anchor: createUnitVector(dimensions),
  weights: createNoiseVector(dimensions),
  bias: random(),
});

it("gives the paper's loss on the hypotheses' logits when the head is untrained", () => {
  const premise = createUnitVector(6);
  const hypotheses = [createRandomHypothesis(6), createRandomHypothesis(6)];
  const [positive, negative] = hypotheses.map(({ weights, bias }) => Math.exp(dot(premise, weights) + bias));
  const examples = [{ premise, entailedIndex: 0, negativeIndexes: [1], weight: 1 }];
  expect(computeContrastiveLoss(createUntrainedHead(hypotheses), hypotheses, examples)).toBeCloseTo(
    -Math.log(positive / (positive + negative)),
    5,
  );
});

it('computes a gradient that matches finite differences', () => {
  const hypotheses = range(3).map(() => createRandomHypothesis(5));
  const head = {
    ...createUntrainedHead(hypotheses),
    shifts: createNoiseVector(15).map((value) => value / 5),
  };
  const pairs = [
    [0, [1, 2]],
    [2, [NO_TYPE, 0]],
    [NO_TYPE, [0, 1, 2]],
    [1, [NO_TYPE]],
  ];
  const examples = pairs.map(([entailedIndex, negativeIndexes]) => ({
    premise: createUnitVector(5),
    entailedIndex,
    negativeIndexes,
    weight: 0.5 + random(),
  }));
  const gradient = new Float32Array(15);
  computeContrastiveLoss(head, hypotheses, examples, gradient);
  const computePerturbedLoss = (i, step) =>
    computeContrastiveLoss(
      { ...head, shifts: head.shifts.with(i, head.shifts[i] + step) },
      hypotheses,
      examples,
    );
  for (const i of range(15))
    expect(gradient[i]).toBeCloseTo(
      (computePerturbedLoss(i, 1e-3) - computePerturbedLoss(i, -1e-3)) / 2e-3,
      2,
    );
});

// All types share the first direction. Types 1 and 2 each add the direction at their index.
const directions = [createUnitVector(), createUnitVector(), createUnitVector()];
const createTypedTerm = (key, typeIndex) => createTerm(key, directions[0], directions[typeIndex]);
const createTypeData = (typeIndex) => ({
  members: range(8)
    .map((i) => createTypedTerm(`${typeIndex} ${i}`, typeIndex))
    .map((term) => ({ term, mentionVectors: [term.vector] })),
  pseudoLabeledTerms: [],
  rejectedTerms: [],
});
const buildTypePrototype = ({ members }) =>
  buildPrototype(
    new MahalanobisSimilarity(),
    members.map(({ term }) => term),
  );
const createHypothesis = (typeData) =>
  createTypingHypothesis(buildTypePrototype(typeData), new Float32Array(DIMENSIONS));

it('reduces the loss, stops at the minimum held-out loss, and is deterministic', async () => {
  const trainingData = [createTypeData(1), createTypeData(2)];
  const { head, curve } = await trainTypingHead(trainingData, createHypothesis, {});
  expect(curve.training.at(-1)).toBeLessThan(curve.training[0] / 2);
  expect(curve.heldOut[curve.training.length - 1]).toBe(Math.min(...curve.heldOut));
  expect((await trainTypingHead(trainingData, createHypothesis, {})).head).toEqual(head);
});

it('generalizes to a hypothesis that it was not trained on', async () => {
  const { head } = await trainTypingHead([createTypeData(1), createTypeData(2)], createHypothesis, {});
  const unseenHypothesis = createHypothesis(createTypeData(1));
  const computeMargin = (hypothesis) =>
    computeEntailmentLogit(directions[1], hypothesis) - computeEntailmentLogit(directions[2], hypothesis);
  expect(computeMargin(applyHead(head, unseenHypothesis))).toBeGreaterThan(
    computeMargin(unseenHypothesis) + 0.3,
  );
});

it('lowers the detection logit of a mention that is similar to rejected terms', async () => {
  const typeData = createTypeData(1);
  const hypothesis = createDetectionHypothesis(buildTypePrototype(typeData));
  const rejectedTerms = range(8).map((i) => createTypedTerm(`wrong ${i}`, 2));
  const premise = createTypedTerm('new', 2).vector;
  async function computeTrainedLogit(trainingData) {
    const { head } = await trainDetectionHead(trainingData, [hypothesis], [], {});
    return computeEntailmentLogit(premise, applyHead(head, hypothesis));
  }
  expect(await computeTrainedLogit([{ ...typeData, rejectedTerms }])).toBeLessThan(
    (await computeTrainedLogit([typeData])) - 1,
  );
});
