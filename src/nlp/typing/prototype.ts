import { sumBy } from '../../lib/collections.ts';
import { addScaled, normalize } from '../../lib/vector.ts';
import { CONFIG } from '../config.ts';
import type { TermFeatures } from '../spans/features.ts';
import type { MahalanobisSimilarity } from '../spans/mahalanobis-similarity.ts';

const {
  pseudoLabelWeight,
  pseudoLabelDecayMemberCount,
  priorCoherence,
  priorCoherenceWeight,
  frequencyOffset,
} = CONFIG.typing.prototype;

export interface WeightedTerm {
  term: TermFeatures;
  weight: number;
}

/** A summary of the vectors of a type's terms. */
export interface Prototype {
  /** The weighted mean of the term vectors, at unit length. */
  centroid: Float32Array;
  /**
   * A mention's dot product with it is the prototype similarity: roughly the Mahalanobis cosine to
   * `centroid`.
   */
  direction: Float32Array;
  /** The mean cosine between two members. It is low for a broad type. */
  coherence: number;
}

/** Returns copies of `terms` whose weights are scaled to sum to `totalWeight`. */
export function normalizeWeights<T extends WeightedTerm>(terms: readonly T[], totalWeight: number): T[] {
  const sum = sumBy(terms, ({ weight }) => weight) || 1;
  return terms.map((term) => ({ ...term, weight: (totalWeight * term.weight) / sum }));
}

/**
 * Returns the total weight of the pseudo-labeled terms relative to the members. It falls as `memberCount`
 * grows.
 */
export function computePseudoLabelWeight(memberCount: number): number {
  return pseudoLabelWeight * Math.min(1, pseudoLabelDecayMemberCount / memberCount);
}

/**
 * Weights a term by its log count: a frequent term covers more of the text, and its vector has less variance.
 */
export function computeFrequencyWeight({ dedupedCount }: TermFeatures): number {
  return Math.log(frequencyOffset + dedupedCount);
}

/**
 * Builds a prototype from at least one member and any number of `pseudoLabeledTerms`, whose total weight
 * relative to `members` is `pseudoLabeledWeight`. The coherence depends on `members` only.
 */
export function buildPrototype(
  similarity: MahalanobisSimilarity,
  members: readonly TermFeatures[],
  pseudoLabeledTerms: readonly WeightedTerm[] = [],
  pseudoLabeledWeight = computePseudoLabelWeight(members.length),
): Prototype {
  const dimensions = members[0].vector.length;
  const weightedMembers = normalizeWeights(
    members.map((term) => ({ term, weight: computeFrequencyWeight(term) })),
    1,
  );
  const memberMean = new Float32Array(dimensions);
  for (const { term, weight } of weightedMembers)
    addScaled(memberMean, term.vector, weight / similarity.computeNorm(term.vector));
  // For unit vectors, |Σ w_i x_i|² = Σ w_i² + Σ_{i≠j} w_i w_j cos(x_i, x_j).
  const diagonalSum = sumBy(weightedMembers, ({ weight }) => weight ** 2);
  const offDiagonalSum = similarity.computeNorm(memberMean) ** 2 - diagonalSum;
  const coherence = Math.max(
    0,
    (offDiagonalSum + priorCoherenceWeight * priorCoherence) / (1 - diagonalSum + priorCoherenceWeight),
  );

  const pseudoLabeledSum = new Float32Array(dimensions);
  for (const { term, weight } of pseudoLabeledTerms) addScaled(pseudoLabeledSum, term.vector, weight);
  const centroid = new Float32Array(dimensions);
  addScaled(centroid, memberMean, 1 / similarity.computeNorm(memberMean));
  normalize(
    addScaled(centroid, pseudoLabeledSum, pseudoLabeledWeight / similarity.computeNorm(pseudoLabeledSum)),
  );
  return { centroid, direction: similarity.computeDirection(centroid), coherence };
}
