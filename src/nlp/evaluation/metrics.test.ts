import { expect, it } from 'vitest';
import {
  computeAveragePrecision,
  computeCalibrationError,
  computeTaggingScores,
  computeTypingScores,
} from './metrics.ts';

it('computes micro-F1 over mentions and macro-F1 over types', () => {
  const { micro, macro } = computeTypingScores(['a', 'a', 'a', 'b'], ['a', 'a', 'b', 'b']);
  expect(micro).toBe(0.75);
  expect(macro).toBeCloseTo((4 / 5 + 2 / 3) / 2);
});

it('counts a prediction as correct only if its document, boundaries and label all match', () => {
  const createSpan = (start, end, label) => ({ start, end, label });
  const gold = [[createSpan(0, 2, 'a'), createSpan(3, 5, 'a'), createSpan(6, 8, 'other')], []];
  const predicted = [
    [createSpan(0, 2, 'a'), createSpan(3, 4, 'a'), createSpan(3, 5, 'b')],
    [createSpan(3, 5, 'a')],
  ];
  expect(computeTaggingScores(gold, predicted, ['a', 'b'])).toEqual({
    precision: 1 / 4,
    recall: 1 / 2,
    f1: 1 / 3,
  });
});

it('weights each score bin by its size in the calibration error', () => {
  const createBin = (score, ...outcomes) => outcomes.map((isCorrect) => ({ score, isCorrect }));
  expect(computeCalibrationError(createBin(0.25, true, false, false, false))).toBe(0);
  // Two predictions are overconfident by 0.5, and one is underconfident by 0.75. The errors must not cancel
  // out.
  expect(computeCalibrationError([...createBin(1, true, false), ...createBin(0.25, true)])).toBeCloseTo(
    1.75 / 3,
  );
});

it('normalizes average precision by the smaller of the relevant count and the depth', () => {
  const relevance = [true, false, true, true];
  expect(computeAveragePrecision(relevance, 10)).toBeCloseTo((1 + 2 / 3 + 3 / 4) / 10);
  expect(computeAveragePrecision(relevance, 10, 3)).toBeCloseTo((1 + 2 / 3) / 3);
});
