import type { Range } from './document.ts';
import { WORD_PATTERN, type Words } from './words.ts';

/** A sentence of a document. Word `i` covers `starts[i]` to `ends[i]` of the document's text. */
export interface Segment {
  words: Words;
  starts: number[];
  ends: number[];
}

/** A sentence of this many words is split at the next punctuation mark, or unconditionally at twice this length. */
const SOFT_MAX_SENTENCE_WORDS = 1000;
const LINE_BREAK = /[\n\r\u2028\u2029]/;
const ABBREVIATION =
  /^(?:\p{L}|(?:\p{L}\.)+\p{L}|figs?|eq|no|vs|cf|al|approx|dr|mrs?|ms|prof|st|mt|jr|sr|corp|inc|ltd|cat)$/iu;

/**
 * Applies NFC, straightens quotes and removes soft hyphens, so that encoder input does not depend on the word
 * processor.
 */
export function normalizeWord(word: string): string {
  if (!/[^!-~]/.test(word)) return word;
  return word.normalize('NFC').replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replaceAll('\u00ad', '');
}

/** Whether `word` starts a new sentence, given the current sentence's `words` and the text `gap` before `word`. */
function startsSentence(words: Words, gap: string, word: string): boolean {
  if (gap.length > 0 && gap !== ' ' && LINE_BREAK.test(gap)) return true;
  const lastWord = words[words.length - 1];
  if ('。！？'.includes(lastWord) || words.length >= 2 * SOFT_MAX_SENTENCE_WORDS) return true;
  if (words.length >= SOFT_MAX_SENTENCE_WORDS && gap && /^ ?[,;:.!?]$/.test(lastWord)) return true;
  if (!gap || !/^ ?[.!?]$/.test(lastWord) || !/^\p{Lu}/u.test(word)) return false;
  return lastWord.trim() !== '.' || !ABBREVIATION.test(words[words.length - 2]?.trim() ?? '');
}

/** Yields the sentences of `text` lazily. A line break always ends a sentence. */
export function* iterateSegments(text: string): Generator<Segment> {
  let segment: (Segment & { words: string[] }) | undefined;
  let offset = 0;
  for (const { 0: word, index } of text.matchAll(WORD_PATTERN)) {
    const gap = text.slice(offset, index);
    if (!segment || startsSentence(segment.words, gap, word)) {
      if (segment) yield segment;
      segment = { words: [], starts: [], ends: [] };
    }
    const hasLeadingSpace = segment.words.length === 0 || gap === ' ' || /\s/.test(gap);
    offset = index + word.length;
    segment.words.push((hasLeadingSpace ? ' ' : '') + normalizeWord(word));
    segment.starts.push(index);
    segment.ends.push(offset);
  }
  if (segment) yield segment;
}

export function segmentText(text: string): Segment[] {
  return [...iterateSegments(text)];
}

/** Tokenizes a short `text`, such as a term or a prompt, ignoring sentence boundaries. */
export function splitWords(text: string): string[] {
  return segmentText(text).flatMap(({ words }) => words);
}

export function getSpanText(words: Words, { start, end }: Range = { start: 0, end: words.length }): string {
  return words.slice(start, end).join('').trim();
}
