import { findTopIndexes } from '../../lib/collections.ts';
import { computeDotProducts } from '../../lib/matrix.ts';
import { addScaled } from '../../lib/vector.ts';
import { lookUpTerm } from '../../text/term.ts';
import { CONFIG } from '../config.ts';
import { indexByKey, getLogPhraseQuality, type TermFeatures } from '../spans/features.ts';
import type { MahalanobisSimilarity } from '../spans/mahalanobis-similarity.ts';
import type { Query } from './ranker.ts';

const { mainSize, frequentSize, qualityWeight, mainCountWeight, frequentCountWeight, pseudoLabelWeight } =
  CONFIG.expansion.shortlist;

/**
 * Returns a vector whose dot product with a term's vector approximates that term's Mahalanobis similarity to the
 * prototype: the mean of `members`, plus `pseudoLabelWeight` times the mean of `pseudoLabeledTerms`.
 */
export function computePrototypeDirection(
  mahalanobis: MahalanobisSimilarity,
  members: readonly TermFeatures[],
  pseudoLabeledTerms: readonly TermFeatures[] = [],
): Float32Array {
  const prototype = new Float32Array(members[0].vector.length);
  for (const { vector } of members) addScaled(prototype, vector, 1 / members.length);
  for (const { vector } of pseudoLabeledTerms)
    addScaled(prototype, vector, pseudoLabelWeight / pseudoLabeledTerms.length);
  return mahalanobis.computeDirection(prototype);
}

/** Returns the dot product of `direction` with the vector of each of `candidates`. */
export function computeSimilarities(
  candidates: readonly TermFeatures[],
  direction: Float32Array,
): Float32Array {
  return computeDotProducts(
    candidates.map(({ vector }) => vector),
    [direction],
  );
}

/**
 * Selects the candidates that the network re-ranks: the union of a main shortlist and one that favors
 * frequent terms.
 */
export class Shortlister {
  private readonly candidates: readonly TermFeatures[];
  /** [shortlists, candidates]. The amount that a candidate's phrase quality and frequency add to its similarity. */
  private readonly scoreOffsets: Float64Array[];
  /** Candidate indexes by lowercase key, because a listed term can match candidates that differ from it in case. */
  private readonly indexesByLowerKey: Map<string, number[]>;

  constructor(candidates: readonly TermFeatures[]) {
    this.candidates = candidates;
    this.scoreOffsets = [mainCountWeight, frequentCountWeight].map((countWeight) =>
      Float64Array.from(
        candidates,
        (term) => qualityWeight * getLogPhraseQuality(term) + countWeight * Math.log(term.dedupedCount),
      ),
    );
    this.indexesByLowerKey = Map.groupBy(candidates.keys(), (i) => candidates[i].key.toLowerCase());
  }

  /**
   * Returns the indexes of undecided candidates: the best `max(mainSize, depth)` of the main shortlist, best first, and
   * then the rest of the second. `similarities` holds every candidate's similarity to the query's prototype.
   */
  selectCandidates(
    similarities: Float32Array,
    { members, variants, rejected }: Query,
    depth: number,
  ): number[] {
    const decidedTerms = indexByKey([...members, ...variants, ...rejected]);
    const decidedIndexes = [...decidedTerms.keys()]
      .flatMap((key) => this.indexesByLowerKey.get(key.toLowerCase()) ?? [])
      .filter((i) => lookUpTerm(decidedTerms, this.candidates[i].key));
    const indexes = [Math.max(mainSize, depth), frequentSize].flatMap((size, listIndex) => {
      const scores = this.scoreOffsets[listIndex].slice();
      for (let i = 0; i < scores.length; i++) scores[i] += similarities[i];
      for (const i of decidedIndexes) scores[i] = -Infinity;
      return findTopIndexes(scores, size).filter((i) => scores[i] > -Infinity);
    });
    return [...new Set(indexes)];
  }
}
