import type { Doc, Range } from './document.ts';
import { findLowerBound } from '../lib/collections.ts';
import { yieldToEventLoop, shouldYield } from '../lib/scheduling.ts';
import type { WordSpan } from './words.ts';
import { alignSpanToWords } from './align-span.ts';
import { iterateSegments, segmentText, type Segment } from './segment.ts';

/** For each document, the sentences segmented so far and the generator of the remaining ones. */
const segmentationCache = new WeakMap<Doc, { sentences: Range[]; remainingSegments: Generator<Segment> }>();

/** Returns the sentences that overlap `range`. `document` is segmented once, and only up to `range.end`. */
export async function findSentences(document: Doc, range: Range): Promise<Range[]> {
  const { sentences, remainingSegments } = segmentationCache.getOrInsertComputed(document, () => ({
    sentences: [],
    remainingSegments: iterateSegments(document.text),
  }));
  while ((sentences.at(-1)?.end ?? 0) < range.end) {
    const next = remainingSegments.next();
    if (next.done) break;
    sentences.push({ start: next.value.starts[0], end: next.value.ends.at(-1)! });
    if (shouldYield()) await yieldToEventLoop();
  }
  return sentences.slice(
    findLowerBound(sentences, ({ end }) => end > range.start),
    findLowerBound(sentences, ({ start }) => start >= range.end),
  );
}

/** Returns `range` extended to sentence boundaries. */
export async function findPassage(document: Doc, range: Range): Promise<Range> {
  const sentences = await findSentences(document, range);
  return {
    start: Math.min(range.start, sentences[0]?.start ?? Infinity),
    end: Math.max(range.end, sentences.at(-1)?.end ?? 0),
  };
}

export async function findWordSpan(document: Doc, range: Range): Promise<WordSpan> {
  const { start, end } = await findPassage(document, range);
  const text = document.text.slice(start, end);
  return alignSpanToWords(text, segmentText(text), { start: range.start - start, end: range.end - start });
}
