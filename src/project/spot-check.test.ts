import { expect, it } from 'vitest';
import { range } from '../lib/collections.ts';
import { createSeededRandom } from '../lib/random.ts';
import { computeSpotCheckResult } from './spot-check.ts';

const createSentence = (wrongFlags: boolean[], missed = 0, checked = true) => ({
  document: '0:a',
  start: 0,
  end: 1,
  mentions: wrongFlags.map((wrong) => ({ start: 0, end: 1, label: 'tool', wrong })),
  missed,
  checked,
});

it('returns the Wilson interval for independent mentions, using only checked sentences', () => {
  const { wrong, missed } = computeSpotCheckResult([
    ...range(10).map((i) => createSentence([i < 2], Number(i > 5))),
    createSentence([true], 9, false),
  ]);
  expect(wrong).toMatchObject({
    count: 2,
    total: 10,
    low: expect.closeTo(0.057, 3),
    high: expect.closeTo(0.51, 2),
  });
  expect(missed).toMatchObject({ count: 4, total: 12 });
  expect(computeSpotCheckResult([createSentence([])])).toEqual({});
});

it('covers the true proportion in about 95% of trials when errors are correlated within sentences', () => {
  const random = createSeededRandom(1);
  const coveringTrials = range(1000).filter(() => {
    const { wrong } = computeSpotCheckResult(
      range(30).map(() => createSentence(Array(1 + Math.floor(5 * random())).fill(random() < 0.3))),
    );
    return wrong!.low <= 0.3 && wrong!.high >= 0.3;
  });
  expect(coveringTrials.length).toBeGreaterThan(915);
  expect(coveringTrials.length).toBeLessThan(985);
});
