import { range, sumBy } from '../../lib/collections.ts';
import { countFrequencies, normalizeSparse, type SparseVector } from '../../lib/sparse.ts';
import { getLexeme } from '../../text/lexeme.ts';
import type { Words, WordSpan } from '../../text/words.ts';
import { CONFIG } from '../config.ts';
import type { CorpusTerm, Sentence } from './corpus-index.ts';

const { contextWindowSize, sentenceInitialCapitalWeight } = CONFIG.corpus.lexicon;

/** The context word for a position outside the sentence. */
const SENTENCE_BOUNDARY = '\n';

/** The fields that identify a term in the corpus. */
export interface TermReference {
  key: string;
  text: string;
}

export interface ContextStatistics {
  /** Fraction of the occurrences that start with a capital. A sentence-initial one has a lower weight. */
  capitalizedFraction: number;
  /** Fraction of the occurrences after the first whose context is new. It is 0 for boilerplate. */
  contextDiversity: number;
}

/** The features of a term that do not depend on the encoder. Sparse vectors have unit norm. */
export interface LexicalFeatures extends ContextStatistics {
  /** NESE's lexical features: the term's positive pointwise mutual information (PPMI) with each context word. */
  unigrams: SparseVector;
  /** PPMI with each adjacent word. The left and the right side are separate features. */
  neighbors: SparseVector;
  /** Counts of the character trigrams of the term's key. */
  trigrams: SparseVector;
  /** The term's key, split at spaces. */
  keyParts: string[];
  /** Natural logarithm of the term's length in words. */
  logLength: number;
  /** Whether the term contains a function word or punctuation. */
  hasConnector: boolean;
}

/** Returns the normalized form of `words[index]`, or `SENTENCE_BOUNDARY` if `index` is out of range. */
export function getContextWord(words: Words, index: number): string {
  return index < 0 || index >= words.length ? SENTENCE_BOUNDARY : getLexeme(words[index]).contextKey;
}

/** Returns the normalized forms of up to `contextWindowSize` words on each side of a span. */
export function getContextUnigrams({ words, start, end }: WordSpan): string[] {
  const unigrams: string[] = [];
  for (let i = Math.max(0, start - contextWindowSize); i < start; i++)
    unigrams.push(getContextWord(words, i));
  for (let i = end; i < Math.min(words.length, end + contextWindowSize); i++)
    unigrams.push(getContextWord(words, i));
  return unigrams;
}

/** Computes the statistics of a term's occurrences `spans`, without the memory cost of its `LexicalFeatures`. */
export function computeContextStatistics(
  { text }: TermReference,
  spans: readonly WordSpan[],
  contexts = spans.map(getContextUnigrams),
): ContextStatistics {
  const getCapitalWeight = ({ words, start }: WordSpan): number =>
    /^ ?\p{Lu}/u.test(words[start]) ? (start === 0 ? sentenceInitialCapitalWeight : 1) : 0;
  const distinctCount = new Set(contexts.map((unigrams) => unigrams.join(' '))).size;
  return {
    capitalizedFraction:
      spans.length > 0 ? sumBy(spans, getCapitalWeight) / spans.length : Number(/^\p{Lu}/u.test(text)),
    contextDiversity: spans.length > 1 ? (distinctCount - 1) / (spans.length - 1) : 1,
  };
}

/** Computes the lexical features of terms on demand, and caches them. */
export class Lexicon {
  private readonly sentences: readonly Sentence[];
  private readonly locateTerm: (term: TermReference) => CorpusTerm;
  private readonly wordFrequencies = new Map<string, number>();
  private readonly sampleWordCount: number;
  private readonly featuresByKey = new Map<string, LexicalFeatures>();

  /** Word frequencies are counted in the first `sampleLength` of `sentences`. */
  constructor(
    sentences: readonly Sentence[],
    sampleLength: number,
    locateTerm: (term: TermReference) => CorpusTerm,
  ) {
    this.sentences = sentences;
    this.locateTerm = locateTerm;
    const sample = sentences.slice(0, sampleLength);
    const spellingCounts = new Map<string, number>();
    for (const { words } of sample) countFrequencies(words, spellingCounts);
    for (const [spelling, count] of spellingCounts) {
      const word = getContextWord([spelling], 0);
      this.wordFrequencies.set(word, (this.wordFrequencies.get(word) ?? 0) + count);
    }
    this.wordFrequencies.set(SENTENCE_BOUNDARY, sample.length);
    this.sampleWordCount = sumBy(sample, ({ words }) => words.length);
  }

  /** Returns the first `limit` stored occurrences of `term`. */
  getOccurrenceSpans(term: TermReference, limit = Infinity): WordSpan[] {
    return this.locateTerm(term)
      .occurrences.slice(0, limit)
      .map(({ sentence, start, end }) => ({
        words: this.sentences[sentence].words,
        start,
        end,
      }));
  }

  getFeatures(term: TermReference): LexicalFeatures {
    return this.featuresByKey.getOrInsertComputed(term.key, () => this.extractFeatures(term));
  }

  private extractFeatures(term: TermReference): LexicalFeatures {
    const spans = this.getOccurrenceSpans(term);
    const contexts = spans.map(getContextUnigrams);
    const neighbors = spans.flatMap(({ words, start, end }) => [
      `<${getContextWord(words, start - 1)}`,
      `>${getContextWord(words, end)}`,
    ]);
    const keyParts = term.key.split(' ');
    const paddedKey = `^${term.key}$`;
    const termWords = spans[0]?.words.slice(spans[0].start, spans[0].end) ?? keyParts;
    return {
      unigrams: this.computePpmi(contexts.flat(), (word) => word),
      neighbors: this.computePpmi(neighbors, (neighbor) => neighbor.slice(1)),
      trigrams: normalizeSparse(
        countFrequencies(range(term.key.length).map((i) => paddedKey.slice(i, i + 3))),
      ),
      keyParts,
      logLength: Math.log(termWords.length),
      ...computeContextStatistics(term, spans, contexts),
      hasConnector: termWords.some((word) => ['function', 'mark'].includes(getLexeme(word).kind)),
    };
  }

  /** Each feature's PPMI is multiplied by 1 + log(count), because a context that occurs once is weak evidence. */
  private computePpmi(features: readonly string[], getWord: (feature: string) => string): SparseVector {
    const values = countFrequencies(features);
    for (const [feature, count] of values) {
      const wordProbability = (this.wordFrequencies.get(getWord(feature)) ?? count) / this.sampleWordCount;
      const pmi = Math.log(count / features.length / wordProbability);
      if (pmi > 0) values.set(feature, pmi * (1 + Math.log(count)));
      else values.delete(feature);
    }
    return normalizeSparse(values);
  }
}
