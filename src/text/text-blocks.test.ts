import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { splitAtRangeBoundaries } from '../web/ui/text-segments.ts';
import type { Range } from './document.ts';
import { getTextBlocks, snapToWords, moveBoundary, findAdjacentWord } from './text-blocks.ts';

it('partitions any text into blocks and segments, and never splits a grapheme or a CRLF', () => {
  const texts = fc.array(fc.constantFrom('word ', '👩‍💻', 'e\u0301', 'שלום ', '\r\n', '漢'), {
    minLength: 1,
    maxLength: 4,
  });
  const spans = fc.array(
    fc
      .tuple(fc.nat(20_000), fc.integer({ min: 1, max: 5000 }))
      .map(([start, length]) => ({ start, end: start + length })),
  );
  const property = fc.property(texts, spans, (units, ranges) => {
    const text = units.join('').repeat(20_000 / units.join('').length);
    const blocks = getTextBlocks({ id: 'a', text, meta: {}, spans: [] });
    expect(blocks.length).toBeGreaterThan(2);
    for (const { end } of blocks)
      expect(text.slice(end - 1, end + 1)).not.toMatch(/^(\r\n|[\ud800-\udbff]|.\u0301|.\u200d|\u200d)/);
    const segments = blocks.flatMap((block) => splitAtRangeBoundaries(block, ranges));
    expect(segments.map(({ start, end }) => text.slice(start, end)).join('')).toBe(text);
    for (const segment of segments)
      expect(new Set(segment.coveringRanges)).toEqual(
        new Set(ranges.filter(({ start, end }) => start < segment.end && end > segment.start)),
      );
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

it('moves range boundaries by words and symbols, in any script', () => {
  const text = 'use 👩‍💻 C++\r\nשלום';
  const getText = (range?: Range) => range && text.slice(range.start, range.end);
  const firstWord = snapToWords(text, { start: 1, end: 4 })!;
  expect(getText(firstWord)).toBe('use');
  expect(getText(findAdjacentWord(text, firstWord, 1))).toBe('👩‍💻');
  expect(moveBoundary(text, firstWord, 'end', -1)).toBeUndefined();
  const letterRange = snapToWords(text, { start: 10, end: 11 })!;
  expect(getText(moveBoundary(text, letterRange, 'end', 1))).toBe('C+');
  expect(getText(findAdjacentWord(text, { start: 10, end: 13 }, 1))).toBe('שלום');
  expect(snapToWords("Anna's Java-based", { start: 1, end: 3 })).toEqual({ start: 0, end: 4 });
  expect(snapToWords("Anna's Java-based", { start: 8, end: 9 })).toEqual({ start: 7, end: 11 });
  expect(snapToWords(text, { start: 13, end: 15 })).toBeUndefined();
});
