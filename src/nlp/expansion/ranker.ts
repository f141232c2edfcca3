import { dot, mean } from '../../lib/vector.ts';
import type { TermFeatures, TermSet } from '../spans/features.ts';

export const RANKER_NAMES = ['nese', 'cosine'] as const;
export type RankerName = (typeof RANKER_NAMES)[number];

/** A set to expand. */
export interface Query extends TermSet {
  /** Unreviewed terms that earlier iterations of `expandSets` added. */
  pseudoLabeledTerms: TermFeatures[];
  /**
   * A term vector's dot product with this scores how well the type's name matches the term. Absent until
   * names are encoded.
   */
  nameVector?: Float32Array;
}

export interface Ranker {
  readonly candidates: readonly TermFeatures[];
  /**
   * Returns scores of shape [queries, candidates], with -Infinity for a candidate that was not scored. The `queries`
   * compete with each other. For each, at least `depth` undecided candidates are scored, if there are that many.
   */
  scoreCandidates: (queries: readonly Query[], depth: number) => Float32Array[];
}

/**
 * Ranks by SEType's equation 2: the mean cosine to the set, in which pseudo-labeled terms have the weight of
 * members.
 */
export function createCosineRanker(candidates: readonly TermFeatures[]): Ranker {
  return {
    candidates,
    scoreCandidates: (queries) =>
      queries.map(({ members, pseudoLabeledTerms }) => {
        const meanVector = mean([...members, ...pseudoLabeledTerms].map(({ vector }) => vector));
        return Float32Array.from(candidates, ({ vector }) => dot(vector, meanVector));
      }),
  };
}
