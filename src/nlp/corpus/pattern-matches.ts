import { getSpanText } from '../../text/segment.ts';
import type { Context } from '../../text/document.ts';
import { matchPattern } from '../../text/patterns.ts';
import { sumBy, topK } from '../../lib/collections.ts';
import { yieldToEventLoop, shouldYield } from '../../lib/scheduling.ts';
import { CONFIG } from '../config.ts';
import { getContext, type Sentence } from './corpus-index.ts';

const { snippetWindowSize } = CONFIG.corpus.patternPreview;

export interface PatternMatches {
  /** The most frequent distinct matches, in descending order of `count`. */
  matches: { text: string; count: number; context: Context }[];
  /** Occurrences of all matches in the searched sentences. */
  count: number;
  distinctCount: number;
  /** Fraction of the sentences searched before the timeout. */
  searchedFraction: number;
}

/** Searches `sentences` for `patterns` until `timeoutMs` has elapsed, and returns up to `limit` distinct matches. */
export async function countPatternMatches(
  sentences: readonly Sentence[],
  patterns: readonly string[],
  limit: number,
  { timeoutMs = Infinity, signal }: { timeoutMs?: number; signal?: AbortSignal },
): Promise<PatternMatches> {
  const matchesByText = new Map<string, PatternMatches['matches'][number]>();
  const deadline = performance.now() + timeoutMs;
  let searchedCount = patterns.length > 0 ? 0 : sentences.length;
  for (; searchedCount < sentences.length && performance.now() < deadline; searchedCount++) {
    const { words, copyCount } = sentences[searchedCount];
    for (const range of patterns.flatMap((pattern) => matchPattern(pattern, words))) {
      const text = getSpanText(words, range);
      matchesByText.getOrInsertComputed(text, () => ({
        text,
        count: 0,
        context: getContext(words, range, snippetWindowSize),
      })).count += copyCount;
    }
    if (shouldYield()) await yieldToEventLoop(signal);
  }
  return {
    matches: topK([...matchesByText.values()], limit, ({ count }) => count),
    count: sumBy(matchesByText.values(), ({ count }) => count),
    distinctCount: matchesByText.size,
    searchedFraction: searchedCount / sentences.length,
  };
}
