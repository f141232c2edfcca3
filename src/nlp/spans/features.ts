import type { Range } from '../../text/document.ts';
import type { Words } from '../../text/words.ts';
import { CONFIG } from '../config.ts';

const { logSmoothing } = CONFIG.spans.phraseQuality;

/** A sentence and its word vectors. */
export interface EmbeddedSentence {
  words: Words;
  /** Returns the standardized unit vector of `words[index]`. It is cached, and must not be mutated. */
  getWordVector: (index: number) => Float32Array;
}

/** The features of a sentence's spans. Ranges are in words. */
export interface SentenceFeatures extends EmbeddedSentence {
  /** Returns the unit vector of `range` as a mention in this sentence. */
  embedSpan: (range: Range) => Float32Array;
  /**
   * Returns the sum of the cosines across the two boundaries of `range`: 0 for a complete phrase, up to 2 for
   * a fragment.
   */
  getBoundarySimilarity: (range: Range) => number;
  /** Returns the log-probability that `range` has exact mention boundaries. */
  getBoundaryLogProbability: (range: Range) => number;
}

/** The corpus-level features of a term. */
export interface TermFeatures {
  key: string;
  text: string;
  /** Occurrences in the entire corpus, including those in duplicate sentences. */
  count: number;
  /** Occurrences in distinct sentences. */
  dedupedCount: number;
  /** The mean of the mentions' vectors, normalized to unit length. */
  vector: Float32Array;
  /** The mean of the mentions' boundary similarities. */
  boundarySimilarity: number;
  /** The mean probability that an occurrence is a complete phrase, rather than part of one or of several. */
  phraseQuality: number;
}

/** The terms of a seen type. */
export interface TermSet {
  members: TermFeatures[];
  /** Alternative spellings and names of `members`. They are matched in text, but not used for training. */
  variants: TermFeatures[];
  rejected: TermFeatures[];
}

export function indexByKey(terms: readonly TermFeatures[]): Map<string, TermFeatures> {
  return new Map(terms.map((term) => [term.key, term]));
}

/** Returns the members and variants of all `sets`. */
export function getListedTerms(sets: readonly TermSet[]): TermFeatures[] {
  return sets.flatMap(({ members, variants }) => [...members, ...variants]);
}

export function getLogPhraseQuality(term: TermFeatures): number {
  return Math.log(term.phraseQuality + logSmoothing);
}
