// The inputs of NESE's network that describe a candidate and its entire query. They extend the NESE of the slides.
import { sumBy } from '../../lib/collections.ts';
import { dot, mean, normalize } from '../../lib/vector.ts';
import { CONFIG } from '../config.ts';
import { getLogPhraseQuality, type TermFeatures } from '../spans/features.ts';
import type { MahalanobisSimilarity } from '../spans/mahalanobis-similarity.ts';
import type { PairFeatureExtractor, PairOperand } from './pair-features.ts';
import type { Query } from './ranker.ts';
import { computePrototypeDirection } from './shortlist.ts';

const {
  feedbackTermCount,
  tailTermCount,
  backgroundTermCount,
  maxRejectedTerms,
  defaultSubphraseMargin,
  capitalizationOffset,
} = CONFIG.expansion.candidateFeatures;

/** The query-independent data of a corpus. */
export interface RankingContext {
  candidates: readonly TermFeatures[];
  mahalanobis: MahalanobisSimilarity;
  pairExtractor: PairFeatureExtractor;
  /** The unit centroid of the most frequent candidates. */
  backgroundCentroid: Float32Array;
  /** For each candidate index, the indexes of the candidates that it contains. */
  subphrases: number[][];
  /** For each candidate index, the indexes of the candidates that contain it, if there are any. */
  superphrases: Map<number, number[]>;
}

const computeCentroid = (terms: readonly TermFeatures[]): Float32Array =>
  normalize(mean(terms.map(({ vector }) => vector)));

/** `candidates` must not be empty. */
export function createRankingContext(
  candidates: readonly TermFeatures[],
  mahalanobis: MahalanobisSimilarity,
  pairExtractor: PairFeatureExtractor,
): RankingContext {
  const indexesByKey = new Map(candidates.map(({ key }, i) => [key, i]));
  const superphrases = new Map<number, number[]>();
  const subphrases = candidates.map(({ key }, candidateIndex) => {
    const words = key.split(' ');
    const subphraseIndexes: number[] = [];
    for (let length = 1; length < words.length; length++) {
      for (let start = 0; start + length <= words.length; start++) {
        const subphraseIndex = indexesByKey.get(words.slice(start, start + length).join(' '));
        if (subphraseIndex === undefined) continue;
        subphraseIndexes.push(subphraseIndex);
        superphrases.getOrInsertComputed(subphraseIndex, () => []).push(candidateIndex);
      }
    }
    return subphraseIndexes;
  });
  return {
    candidates,
    mahalanobis,
    pairExtractor,
    backgroundCentroid: computeCentroid(candidates.slice(0, backgroundTermCount)),
    subphrases,
    superphrases,
  };
}

/** The features in input order. The shipped rankers store these strings, so they must not change. */
export const CANDIDATE_FEATURE_NAMES = [
  ...['whole', 'cut', 'spread', 'once', 'length', 'several', 'capital', 'code', 'digit', 'linked'],
  ...['size', 'queryLength', 'queryCapital', 'queryWhole'],
  ...['tooLong', 'lengthByQuery', 'capitalByQuery', 'wholeByQuery', 'lessWhole'],
  ...['fit', 'standing', 'centre', 'feedback', 'tail', 'background', 'name'],
  ...['bestPart', 'betterPart', 'worstPart', 'betterWhole'],
  ...['rejections', 'rejected', 'nearerRejected'],
  ...['rivalLead', 'ownLead'],
] as const;

type CandidateFeatures = Record<(typeof CANDIDATE_FEATURE_NAMES)[number], number>;

/**
 * Returns a function that extracts the features of `candidates[index]` for `query`. It leaves the two margin
 * features at zero, for `setMarginFeatures`. `similarities` holds every candidate's similarity to the query's
 * prototype, and `shortlist` holds candidate indexes, best first.
 */
export function createFeatureExtractor(
  { candidates, mahalanobis, pairExtractor, backgroundCentroid, subphrases, superphrases }: RankingContext,
  query: Query,
  members: readonly PairOperand[],
  similarities: Float32Array,
  shortlist: readonly number[],
): (index: number, candidate: PairOperand, nearestMemberCosine: number) => Float32Array {
  const getCandidates = (indexes: readonly number[]): TermFeatures[] => indexes.map((i) => candidates[i]);
  const computeMemberMean = (getValue: (member: PairOperand) => number): number =>
    sumBy(members, getValue) / members.length;
  const meanLogLength = computeMemberMean(({ lexical }) => lexical.logLength);
  const meanCapitalizedFraction = computeMemberMean(({ lexical }) => lexical.capitalizedFraction);
  const meanQuality = computeMemberMean(({ term }) => term.phraseQuality);
  const meanLogQuality = computeMemberMean(({ term }) => getLogPhraseQuality(term));
  const maxLogLength = Math.max(...members.map(({ lexical }) => lexical.logLength));
  const meanSimilarity = sumBy(shortlist, (i) => similarities[i]) / shortlist.length;
  const similarityStd =
    Math.sqrt(sumBy(shortlist, (i) => (similarities[i] - meanSimilarity) ** 2) / shortlist.length) || 1;
  const memberCentroid = computeCentroid(query.members);
  const feedbackDirection = computePrototypeDirection(
    mahalanobis,
    getCandidates(shortlist.slice(0, feedbackTermCount)),
  );
  const tailCentroid = computeCentroid(
    getCandidates(shortlist.slice(-2 * tailTermCount).slice(0, tailTermCount)),
  );
  const rejectedStride = Math.ceil(query.rejected.length / maxRejectedTerms);
  const rejectedSample = query.rejected.filter((_, i) => i % rejectedStride === 0);
  const rejectedCentroid = rejectedSample.length > 0 ? computeCentroid(query.rejected) : undefined;

  return (index, { term, lexical, digitFlag }, nearestMemberCosine) => {
    const { vector } = term;
    const similarity = similarities[index];
    const subphraseMargins = subphrases[index].map((i) => similarities[i] - similarity);
    const maxSubphraseMargin =
      subphraseMargins.length > 0 ? Math.max(...subphraseMargins) : defaultSubphraseMargin;
    const nearestRejectedCosine = Math.max(
      0,
      ...rejectedSample.map((rejectedTerm) => pairExtractor.getCosine(term, rejectedTerm)),
    );
    const centroidCosine = dot(vector, memberCentroid);
    const features: CandidateFeatures = {
      // The candidate's phrase quality, frequency and surface form.
      whole: getLogPhraseQuality(term),
      cut: term.boundarySimilarity,
      spread: Math.log(term.dedupedCount),
      once: Number(term.dedupedCount === 1),
      length: lexical.logLength,
      several: Number(lexical.logLength > 0),
      capital: lexical.capitalizedFraction,
      code: Number(/\S\p{Lu}|\p{L}[._]\p{L}/u.test(term.text)),
      digit: digitFlag,
      linked: Number(lexical.hasConnector),
      // The members' surface form, and the candidate's agreement with it. The seeds show whether the expected term is
      // "string array" or only "array".
      size: Math.log(members.length),
      queryLength: meanLogLength,
      queryCapital: meanCapitalizedFraction,
      queryWhole: meanQuality,
      tooLong: Math.max(0, lexical.logLength - maxLogLength),
      lengthByQuery: lexical.logLength * meanLogLength,
      capitalByQuery:
        (lexical.capitalizedFraction - capitalizationOffset) *
        (meanCapitalizedFraction - capitalizationOffset),
      wholeByQuery: getLogPhraseQuality(term) * meanQuality,
      lessWhole: Math.min(0, getLogPhraseQuality(term) - meanLogQuality),
      // Embedding similarities. `standing` is the z-score of the prototype similarity within the shortlist.
      fit: similarity,
      standing: (similarity - meanSimilarity) / similarityStd,
      centre: centroidCosine,
      feedback: dot(vector, feedbackDirection),
      tail: dot(vector, tailCentroid),
      background: dot(vector, backgroundCentroid),
      name: query.nameVector ? dot(vector, query.nameVector) : 0,
      // The margins by which subphrases and superphrases are more similar to the prototype than the candidate is.
      bestPart: maxSubphraseMargin,
      betterPart: Math.max(0, maxSubphraseMargin),
      worstPart: subphraseMargins.length > 0 ? Math.min(...subphraseMargins) : 0,
      betterWhole: (superphrases.get(index) ?? []).reduce(
        (margin, i) => Math.max(margin, similarities[i] - similarity),
        0,
      ),
      // The number of rejected terms, and the margins by which they are nearer to the candidate than the members are.
      rejections: Math.log1p(query.rejected.length),
      rejected: rejectedCentroid ? dot(vector, rejectedCentroid) - centroidCosine : 0,
      nearerRejected: rejectedCentroid ? nearestRejectedCosine - nearestMemberCosine : 0,
      // The margins against competing types.
      rivalLead: 0,
      ownLead: 0,
    };
    return new Float32Array(CANDIDATE_FEATURE_NAMES.map((name) => features[name]));
  };
}

/**
 * Sets the last two `features`, which change whenever another type does: the margins by which `similarity` is below and
 * above `bestCompetingScore`. That is the candidate's best similarity to another type, or -Infinity if there is none.
 */
export function setMarginFeatures(
  features: Float32Array,
  similarity: number,
  bestCompetingScore: number,
): void {
  features[features.length - 2] = Math.max(0, bestCompetingScore - similarity);
  features[features.length - 1] =
    bestCompetingScore === -Infinity ? 0 : Math.max(0, similarity - bestCompetingScore);
}
