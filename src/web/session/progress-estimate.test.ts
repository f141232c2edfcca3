import { expect, it } from 'vitest';
import { createProgressEstimator } from './progress-estimate.ts';

it('extrapolates the rate after the first unit of work, and restarts with each step', () => {
  const estimateProgress = createProgressEstimator();
  const samples = [
    [0, 0],
    [10, 9000],
    [20, 10_000],
    [60, 14_000],
    [70, 15_000, 'tag'],
  ];
  const estimates = samples.map(([done, now, step = 'encode']) =>
    estimateProgress({ step, done, total: 100 }, now),
  );
  expect(estimates.map(({ secondsLeft }) => secondsLeft)).toEqual([undefined, undefined, 8, 4, undefined]);
  expect(estimates.map(({ fraction }) => fraction)).toEqual([0, 0.1, 0.2, 0.6, 0.7]);
});
