// SetExpan (Shen et al. 2017): iterated context feature selection and rank ensembling.
import { memoize, range, sumBy, topK } from '../../src/lib/collections.ts';
import { createSeededRandom, toShuffled } from '../../src/lib/random.ts';
import { mean } from '../../src/lib/vector.ts';
import { computeSimilarities } from '../../src/nlp/expansion/shortlist.ts';
import type { TermFeatures } from '../../src/nlp/spans/features.ts';
import type { ContextIndex, Posting } from './context-index.ts';

const ENSEMBLE_SIZE = 10;
/** The fraction of the selected features that each ranking of the ensemble uses. */
const FEATURE_SAMPLE_FRACTION = 0.6;
const TERMS_PER_ITERATION = 40;
/** The expansion stops once the set has this many terms, including the seeds. */
const TARGET_SET_SIZE = 130;
const MAX_RANKING_LENGTH = 3 * TARGET_SET_SIZE;

export interface SetExpanSettings {
  /** The context features that each iteration selects. */
  featureCount: number;
  /**
   * Only this many candidates are ranked: those with the highest mean cosine to the seeds. This replaces the paper's
   * filter on coarse entity types. Without a filter, skip-grams find almost no members in a small corpus.
   */
  poolSize: number;
}

/**
 * Returns candidate indexes in descending order of mean weighted Jaccard similarity to `members`, restricted
 * to `features`.
 */
function rankByJaccard(
  index: ContextIndex,
  members: readonly TermFeatures[],
  features: readonly string[],
  getPostings: (feature: string) => Posting[],
): number[] {
  const memberVectors = members.map((member) => index.getVector(member));
  const memberTotals = memberVectors.map((vector) => sumBy(features, (feature) => vector.get(feature) ?? 0));
  // Each array holds a candidate's intersection with each member, and then its total weight at `totalIndex`.
  const sumsByCandidate = new Map<number, Float64Array>();
  const totalIndex = members.length;
  for (const feature of features) {
    const memberPostings = memberVectors.flatMap((vector, memberIndex) =>
      vector.has(feature) ? [[memberIndex, vector.get(feature)!]] : [],
    );
    for (const [candidateIndex, weight] of getPostings(feature)) {
      const sums = sumsByCandidate.getOrInsertComputed(
        candidateIndex,
        () => new Float64Array(totalIndex + 1),
      );
      sums[totalIndex] += weight;
      for (const [memberIndex, memberWeight] of memberPostings)
        sums[memberIndex] += Math.min(weight, memberWeight);
    }
  }
  return topK([...sumsByCandidate], MAX_RANKING_LENGTH, ([, sums]) =>
    memberTotals.reduce(
      (similarity, memberTotal, i) =>
        similarity + (sums[i] / (memberTotal + sums[totalIndex] - sums[i]) || 0),
      0,
    ),
  ).map(([candidateIndex]) => candidateIndex);
}

/**
 * Returns a score for each candidate of `index`: its negated position in the expanded set, or -Infinity if it
 * was not added.
 */
export function computeSetExpanScores(
  index: ContextIndex,
  seeds: readonly TermFeatures[],
  { featureCount, poolSize }: SetExpanSettings,
): Float32Array {
  const { candidates } = index;
  const random = createSeededRandom(1);
  const scores = new Float32Array(candidates.length).fill(-Infinity);
  const cosines = computeSimilarities(candidates, mean(seeds.map(({ vector }) => vector)));
  const pool = new Set(topK(range(candidates.length), poolSize, (i) => cosines[i]));
  const getPoolPostings = memoize(Infinity, (feature) =>
    index.getPostings(feature).filter(([i]) => pool.has(i)),
  );
  const members = [...seeds];
  while (members.length < TARGET_SET_SIZE) {
    const selectedFeatures = topK(index.sumSharedFeatures(members), featureCount, ([, weight]) => weight).map(
      ([feature]) => feature,
    );
    const sampleSize = Math.ceil(FEATURE_SAMPLE_FRACTION * selectedFeatures.length);
    const memberKeys = new Set(members.map(({ key }) => key));
    const reciprocalRankSums = new Map<number, number>();
    for (let run = 0; run < ENSEMBLE_SIZE; run++) {
      const sampledFeatures = toShuffled(selectedFeatures, random).slice(0, sampleSize);
      rankByJaccard(index, members, sampledFeatures, getPoolPostings)
        .filter((i) => !memberKeys.has(candidates[i].key))
        .forEach((i, rank) => reciprocalRankSums.set(i, (reciprocalRankSums.get(i) ?? 0) + 1 / (rank + 1)));
    }
    if (reciprocalRankSums.size === 0) break;
    for (const [i] of topK([...reciprocalRankSums], TERMS_PER_ITERATION, ([, sum]) => sum)) {
      members.push(candidates[i]);
      scores[i] = -members.length;
    }
  }
  return scores;
}
