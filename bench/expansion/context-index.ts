import { range } from '../../src/lib/collections.ts';
import { countFrequencies, type SparseVector } from '../../src/lib/sparse.ts';
import { getContextWord, type Lexicon } from '../../src/nlp/corpus/lexicon.ts';
import type { TermFeatures } from '../../src/nlp/spans/features.ts';
import type { WordSpan } from '../../src/text/words.ts';

/**
 * [words before the span, words after it]. The windows of a single word are an addition to those of SetExpan: without
 * them, the terms of a small corpus share few features.
 */
const SKIP_GRAM_WINDOWS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [2, 0],
  [0, 2],
  [2, 1],
  [1, 2],
];

export type Posting = [candidateIndex: number, weight: number];

export function getContextSkipGrams({ words, start, end }: WordSpan): string[] {
  return SKIP_GRAM_WINDOWS.map(([leftSize, rightSize]) =>
    [
      ...range(leftSize).map((i) => getContextWord(words, start - leftSize + i)),
      '__',
      ...range(rightSize).map((i) => getContextWord(words, end + i)),
    ].join(' '),
  );
}

/**
 * An inverted index from context features to candidates, with tf-idf weights: the bipartite graph of SetExpan
 * and CaSE.
 */
export class ContextIndex {
  readonly candidates: readonly TermFeatures[];
  private readonly lexicon: Lexicon;
  private readonly extractFeatures: (span: WordSpan) => string[];
  private readonly postingsByFeature = new Map<string, Posting[]>();
  private readonly idfByFeature = new Map<string, number>();
  private readonly vectorsByTermKey = new Map<string, SparseVector>();

  constructor(
    candidates: readonly TermFeatures[],
    lexicon: Lexicon,
    extractFeatures: (span: WordSpan) => string[],
  ) {
    this.candidates = candidates;
    this.lexicon = lexicon;
    this.extractFeatures = extractFeatures;
    const candidateCounts = new Map<string, number>();
    for (const term of candidates) countFrequencies(new Set(this.collectFeatures(term)), candidateCounts);
    for (const [feature, count] of candidateCounts)
      this.idfByFeature.set(feature, Math.log(candidates.length / count));
    candidates.forEach((term, candidateIndex) => {
      for (const [feature, weight] of this.getVector(term))
        this.postingsByFeature.getOrInsertComputed(feature, () => []).push([candidateIndex, weight]);
    });
  }

  /** Returns the tf-idf weight of each context feature of `term`, which need not be a candidate. */
  getVector(term: TermFeatures): SparseVector {
    return this.vectorsByTermKey.getOrInsertComputed(term.key, () => {
      const vector = countFrequencies(this.collectFeatures(term));
      vector.forEach((count, feature) =>
        vector.set(feature, Math.log1p(count) * (this.idfByFeature.get(feature) ?? 0)),
      );
      return vector;
    });
  }

  getPostings(feature: string): Posting[] {
    return this.postingsByFeature.get(feature) ?? [];
  }

  /**
   * Returns the features that any of `terms` shares with another candidate, each with its total weight over
   * `terms`.
   */
  sumSharedFeatures(terms: readonly TermFeatures[]): [feature: string, weight: number][] {
    const totalWeights = new Map<string, number>();
    for (const term of terms)
      for (const [feature, weight] of this.getVector(term))
        totalWeights.set(feature, (totalWeights.get(feature) ?? 0) + weight);
    const termCounts = countFrequencies(terms.flatMap((term) => [...this.getVector(term).keys()]));
    return [...totalWeights].filter(
      ([feature]) => this.getPostings(feature).length > termCounts.get(feature)!,
    );
  }

  /** Returns the features of all occurrences of `term`, with repetitions. */
  private collectFeatures(term: TermFeatures): string[] {
    return this.lexicon.getOccurrenceSpans(term).flatMap(this.extractFeatures);
  }
}
