import { expect, it } from 'vitest';
import { range, sumBy } from '../../lib/collections.ts';
import { createSeededRandom } from '../../lib/random.ts';
import { splitIntoWindows } from './windows.ts';

it('outputs every word exactly once, from windows of at most maxTokens tokens', () => {
  const random = createSeededRandom(1);
  for (let iteration = 0; iteration < 200; iteration++) {
    const tokenCounts = range(1 + Math.floor(random() * 300)).map(() => 1 + Math.floor(random() ** 4 * 24));
    const outputIndexes = splitIntoWindows(tokenCounts, 64).flatMap(({ inputRange, outputRange }) => {
      expect(
        sumBy(tokenCounts.slice(inputRange.start, inputRange.end), (tokenCount) => tokenCount),
      ).toBeLessThanOrEqual(64);
      expect(inputRange.start <= outputRange.start && outputRange.end <= inputRange.end).toBe(true);
      return range(outputRange.end).slice(outputRange.start);
    });
    expect(outputIndexes).toEqual(range(tokenCounts.length));
  }
});
