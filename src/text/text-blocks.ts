import type { Doc, Range } from './document.ts';
import { WORD_PATTERN } from './words.ts';

/** In characters. A text of up to twice this length is a single block. */
const MIN_BLOCK_LENGTH = 3000;
/** Block boundaries, in order of preference. If none matches, the block ends at a grapheme boundary. */
const BREAK_PATTERNS = [/\n/, /[.!?] (?=\S)|。/, / (?=\S)/];
/** Characters on each side of a range that are searched for words. */
const WORD_WINDOW_LENGTH = 400;

const blockCache = new WeakMap<Doc, Range[]>();
const wordSegmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

/** Returns the consecutive blocks of `document`, which are the units of tagging and rendering. */
export function getTextBlocks(document: Doc): Range[] {
  return blockCache.getOrInsertComputed(document, () => {
    const { text } = document;
    const ranges: Range[] = [];
    let start = 0;
    while (text.length - start > 2 * MIN_BLOCK_LENGTH) {
      const windowStart = start + MIN_BLOCK_LENGTH;
      const window = text.slice(windowStart, windowStart + MIN_BLOCK_LENGTH);
      const match = BREAK_PATTERNS.reduce<RegExpExecArray | null>(
        (firstMatch, pattern) => firstMatch ?? pattern.exec(window),
        null,
      );
      const end = match
        ? windowStart + match.index + match[0].length
        : windowStart + new Intl.Segmenter().segment(window).containing(MIN_BLOCK_LENGTH / 2)!.index;
      ranges.push({ start, end });
      start = end;
    }
    return [...ranges, { start, end: text.length }];
  });
}

/**
 * Returns the words and symbols in and near a range, split at the boundaries of both `Intl.Segmenter` and
 * `WORD_PATTERN`.
 */
function findWordsAround(text: string, { start, end }: Range): Range[] {
  const windowStart = Math.max(0, start - WORD_WINDOW_LENGTH);
  return [...wordSegmenter.segment(text.slice(windowStart, end + WORD_WINDOW_LENGTH))].flatMap(
    ({ index, segment, isWordLike }) =>
      [...segment.matchAll(isWordLike ? WORD_PATTERN : /\S+/g)].map((word) => ({
        start: windowStart + index + word.index,
        end: windowStart + index + word.index + word[0].length,
      })),
  );
}

/** Returns the range of the words that overlap `range`, or undefined if there are none. */
export function snapToWords(text: string, range: Range): Range | undefined {
  const words = findWordsAround(text, range).filter(
    ({ start, end }) => start < range.end && end > range.start,
  );
  return words[0] && { start: words[0].start, end: words.at(-1)!.end };
}

/** Returns the word after `range` if `direction` is 1, or the word before it if `direction` is -1. */
export function findAdjacentWord(text: string, range: Range, direction: 1 | -1): Range | undefined {
  const words = findWordsAround(text, range);
  return direction > 0
    ? words.find(({ start }) => start >= range.end)
    : words.findLast(({ end }) => end <= range.start);
}

/**
 * Moves `boundary` of `range` by one word in `direction`. Undefined if there is no such word or the range
 * becomes empty.
 */
export function moveBoundary(
  text: string,
  range: Range,
  boundary: keyof Range,
  direction: 1 | -1,
): Range | undefined {
  const offsets = findWordsAround(text, range).map((word) => word[boundary]);
  const newOffset =
    direction > 0
      ? offsets.find((offset) => offset > range[boundary])
      : offsets.findLast((offset) => offset < range[boundary]);
  const movedRange = { start: range.start, end: range.end, [boundary]: newOffset };
  return newOffset !== undefined && movedRange.start < movedRange.end ? movedRange : undefined;
}
