import { compareText } from '../../lib/collections.ts';
import { computeHash32 } from '../../lib/hash.ts';
import { forEachWithYield } from '../../lib/scheduling.ts';
import type { Context, Doc, Range } from '../../text/document.ts';
import { iterateSegments } from '../../text/segment.ts';
import type { Words } from '../../text/words.ts';
import { CONFIG } from '../config.ts';

const { maxStoredOccurrences } = CONFIG.corpus;

export interface Sentence {
  words: Words;
  /** Occurrences of this sentence in the corpus. */
  copyCount: number;
}

/** A range of words in one sentence of the corpus. */
export interface Occurrence extends Range {
  /** Index into the corpus's distinct sentences. */
  sentence: number;
}

/** A term and its occurrences. */
export interface CorpusTerm {
  key: string;
  /** The most frequent spelling. */
  text: string;
  /** Occurrences in the entire corpus, including those in duplicate sentences. */
  count: number;
  /** Occurrences in the distinct sentences of the training sample, so that boilerplate counts once. */
  dedupedCount: number;
  /** The first `maxStoredOccurrences` of the occurrences that `dedupedCount` counts. */
  occurrences: Occurrence[];
}

/**
 * Returns the distinct sentences of `documents`, sorted by content hash. Any prefix is therefore an unbiased sample,
 * and the result does not depend on the order of `documents`.
 */
export async function collectDistinctSentences(
  documents: readonly Doc[],
  signal?: AbortSignal,
): Promise<Sentence[]> {
  function* iterateSentences(): Generator<Words> {
    for (const { text } of documents) for (const { words } of iterateSegments(text)) yield words;
  }
  // Interned words take a fraction of the memory, and are faster as map keys.
  const internedWords = new Map<string, string>();
  const internWord = (word: string): string => internedWords.getOrInsert(word, word);
  const sentencesByText = new Map<string, Sentence & { text: string; hash: number }>();
  function addSentence(words: Words): void {
    const text = words.join('\n');
    sentencesByText.getOrInsertComputed(text, () => ({
      words: words.map(internWord),
      copyCount: 0,
      text,
      hash: computeHash32(text),
    })).copyCount++;
  }
  await forEachWithYield(iterateSentences(), addSentence, signal);
  return [...sentencesByText.values()]
    .sort((a, b) => a.hash - b.hash || compareText(a.text, b.text))
    .map(({ words, copyCount }) => ({ words, copyCount }));
}

/** Returns the length of the shortest prefix of `sentences` with `minWordCount` words, or else `sentences.length`. */
export function countPrefixSentences(sentences: readonly Sentence[], minWordCount: number): number {
  let length = 0;
  for (let wordCount = 0; length < sentences.length && wordCount < minWordCount; length++)
    wordCount += sentences[length].words.length;
  return length;
}

/** Records an occurrence of `term` in a sentence that the corpus contains `copyCount` times. */
export function addOccurrence(term: CorpusTerm, occurrence: Occurrence, copyCount: number): void {
  term.count += copyCount;
  term.dedupedCount++;
  if (term.occurrences.length < maxStoredOccurrences) term.occurrences.push(occurrence);
}

/** Returns the text of a range of `words`, and of up to `windowSize` words on each side of it. */
export function getContext(words: Words, { start, end }: Range, windowSize: number): Context {
  const mention = words.slice(start, end).join('');
  const separator = mention.startsWith(' ') ? ' ' : '';
  const before =
    (start > windowSize ? '…' : '') +
    words.slice(Math.max(0, start - windowSize), start).join('') +
    separator;
  const after = words.slice(end, end + windowSize).join('') + (end + windowSize < words.length ? ' …' : '');
  return { before: before.trimStart(), mention: mention.trimStart(), after };
}
