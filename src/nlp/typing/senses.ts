import { range, topK } from '../../lib/collections.ts';
import { addScaled, dot, mean, normalize, sigmoid } from '../../lib/vector.ts';
import { CONFIG } from '../config.ts';
import type { TermFeatures } from '../spans/features.ts';

const {
  clusteringIterations,
  maxBetweenClusterRatio,
  maxDiscardedScoreRatio,
  minDiscardedScoreMargin,
  nameWeight,
  logitScale,
  mentionNoiseRatio,
} = CONFIG.typing.senses;

/** One of the user's terms, restricted to the sense that belongs to its type. */
export interface Member {
  term: TermFeatures;
  /** The vectors of a sample of the term's mentions. */
  mentionVectors: Float32Array[];
  /** The unit vector of another sense that the term has in the corpus. */
  otherSenseVector?: Float32Array;
}

/**
 * Returns the normalized sum of `mentionVector` and the vector of `term`, which stabilizes an uninformative
 * context.
 */
export function buildPremise(mentionVector: Float32Array, term?: TermFeatures): Float32Array {
  return term ? normalize(addScaled(mentionVector.slice(), term.vector)) : mentionVector;
}

const computeCentroid = (vectors: readonly Float32Array[]): Float32Array => normalize(mean(vectors));

/** Returns the mean pairwise cosine of `vectors`, which must be at least two unit vectors. */
function computeCohesion(vectors: readonly Float32Array[]): number {
  const meanVector = mean(vectors);
  return (vectors.length * dot(meanVector, meanVector) - 1) / (vectors.length - 1);
}

/**
 * Clusters `mentionVectors` by 2-means, initialized with the mention furthest from `term` and the mention
 * furthest from that one. Returns no clusters unless the two are distinct senses.
 */
function clusterSenses({ term, mentionVectors }: Member): Float32Array[][] {
  const findFurthest = (origin: Float32Array): Float32Array =>
    topK(mentionVectors, 1, (vector) => -dot(origin, vector))[0];
  const outlier = findFurthest(term.vector);
  let clusters = [[outlier], [findFurthest(outlier)]];
  for (let iteration = 0; iteration < clusteringIterations && clusters.length === 2; iteration++) {
    const [a, b] = clusters.map(computeCentroid);
    clusters = [...Map.groupBy(mentionVectors, (vector) => dot(vector, a) > dot(vector, b)).values()];
  }
  if (clusters.length < 2 || clusters.some((cluster) => cluster.length < 2)) return [];
  const betweenSimilarity = dot(mean(clusters[0]), mean(clusters[1]));
  return betweenSimilarity < maxBetweenClusterRatio * Math.min(...clusters.map(computeCohesion))
    ? clusters
    : [];
}

/**
 * Restricts each member that has two senses in the corpus to one, if that sense is clearly more similar to
 * the other `members` and to `nameVector`.
 */
export function disambiguateSenses(members: readonly Member[], nameVector: Float32Array): Member[] {
  if (members.length === 0) return [];
  const memberMean = mean(members.map(({ term }) => term.vector));
  return members.map((member): Member => {
    const clusters = clusterSenses(member);
    if (clusters.length === 0) return member;
    const leaveOneOutCentroid = normalize(
      addScaled(memberMean.slice(), member.term.vector, -1 / members.length),
    );
    const senses = clusters.map(computeCentroid);
    const scores = senses.map(
      (sense) => dot(sense, leaveOneOutCentroid) + nameWeight * dot(sense, nameVector),
    );
    const [bestIndex, otherIndex] = topK(range(2), 2, (index) => scores[index]);
    const bestScore = scores[bestIndex];
    if (
      scores[otherIndex] > Math.min(maxDiscardedScoreRatio * bestScore, bestScore - minDiscardedScoreMargin)
    )
      return member;
    return {
      term: { ...member.term, vector: senses[bestIndex] },
      mentionVectors: clusters[bestIndex],
      otherSenseVector: senses[otherIndex],
    };
  });
}

/**
 * Returns the cosine between `mentionVector` and a term's `vector`, corrected for the noise of a rare term's
 * vector.
 */
export function computeSenseSimilarity(
  mentionVector: Float32Array,
  { vector, dedupedCount }: Pick<TermFeatures, 'vector' | 'dedupedCount'>,
): number {
  return dot(mentionVector, vector) * Math.sqrt(1 + mentionNoiseRatio / dedupedCount);
}

/**
 * Returns the probability that `mentionVector` has the member's sense. It is 0.5 at `minSenseSimilarity`, or
 * at the cosine to the other sense if that is higher. A term that does not occur in the corpus has no known
 * sense, and gets 1.
 */
export function computeSenseProbability(
  mentionVector: Float32Array,
  { term, otherSenseVector }: Member,
  minSenseSimilarity: number,
): number {
  if (term.dedupedCount === 0) return 1;
  const otherSimilarity = otherSenseVector ? dot(mentionVector, otherSenseVector) : 0;
  return sigmoid(
    logitScale *
      (computeSenseSimilarity(mentionVector, term) - Math.max(minSenseSimilarity, otherSimilarity)),
  );
}
