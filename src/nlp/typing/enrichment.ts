import { sumBy, topK } from '../../lib/collections.ts';
import { computeDotProducts } from '../../lib/matrix.ts';
import { argMax, sigmoid, softmax } from '../../lib/vector.ts';
import { lookUpTerm } from '../../text/term.ts';
import { CONFIG } from '../config.ts';
import {
  indexByKey,
  getListedTerms,
  getLogPhraseQuality,
  type TermFeatures,
  type TermSet,
} from '../spans/features.ts';
import { computeFrequencyWeight, type WeightedTerm } from './prototype.ts';

const {
  similarityMidpoint,
  similarityLogitScale,
  uppercaseBonus,
  minEntityProbability,
  countExponent,
  priorIterations,
  priorSmoothing,
  priorWeight,
} = CONFIG.typing.enrichment;

/** A seen type's terms, with its linear scorers before enrichment. */
export interface EnrichmentInput extends TermSet {
  /** A term vector's dot product with it is the prototype similarity. */
  direction: Float32Array;
  /** A term vector's dot product with it is the typing logit. */
  weights: Float32Array;
}

export interface Enrichment {
  /** Unreviewed terms, by descending weight. */
  pseudoLabeledTerms: WeightedTerm[];
  /** The type's weighted log prior among the types, in logits. */
  bias: number;
}

interface ScoredCandidate {
  term: TermFeatures;
  /** The probability that the term belongs to any of the types. */
  entityProbability: number;
  /** [types] */
  logits: number[];
}

/** Scores the unlisted `candidates`, and drops those with a negligible entity probability. */
function scoreCandidates(
  candidates: readonly TermFeatures[],
  types: readonly EnrichmentInput[],
): ScoredCandidate[] {
  const listedTerms = indexByKey(getListedTerms(types));
  const rejectedByType = types.map((type) => indexByKey(type.rejected));
  /**
   * Returns a function from an index in `terms` to that term's score for each type: -Infinity if it was
   * rejected.
   */
  function createScorer(
    terms: readonly TermFeatures[],
    field: 'direction' | 'weights',
  ): (row: number) => number[] {
    const scores = computeDotProducts(
      terms.map(({ vector }) => vector),
      types.map((type) => type[field]),
    );
    return (row) =>
      rejectedByType.map((rejectedTerms, i) =>
        lookUpTerm(rejectedTerms, terms[row].key) ? -Infinity : scores[row * types.length + i],
      );
  }
  const getSimilarities = createScorer(candidates, 'direction');
  const probableCandidates = candidates.flatMap((term, row) => {
    if (lookUpTerm(listedTerms, term.key)) return [];
    const surfaceLogit = getLogPhraseQuality(term) + (/\p{Lu}/u.test(term.text) ? uppercaseBonus : 0);
    const entityProbability = sigmoid(
      similarityLogitScale * (Math.max(...getSimilarities(row)) - similarityMidpoint) + surfaceLogit,
    );
    return entityProbability > minEntityProbability ? [{ term, entityProbability }] : [];
  });
  const getLogits = createScorer(
    probableCandidates.map(({ term }) => term),
    'weights',
  );
  return probableCandidates.map((candidate, row) => ({ ...candidate, logits: getLogits(row) }));
}

function computePosterior({ logits }: ScoredCandidate, biases: readonly number[]): number[] {
  return softmax(logits.map((logit, typeIndex) => logit + biases[typeIndex]));
}

/** Estimates the logarithm of each type's fraction of all mentions, by expectation-maximization. */
function estimateLogPriors(
  candidates: readonly ScoredCandidate[],
  types: readonly EnrichmentInput[],
): number[] {
  const listedMasses = types.map(({ members }) =>
    sumBy(members, ({ dedupedCount }) => dedupedCount ** countExponent),
  );
  let logPriors = types.map(() => 0);
  for (let iteration = 0; iteration < priorIterations; iteration++) {
    const masses = [...listedMasses];
    for (const candidate of candidates) {
      const mass = candidate.entityProbability * candidate.term.dedupedCount ** countExponent;
      computePosterior(candidate, logPriors).forEach(
        (probability, typeIndex) => (masses[typeIndex] += mass * probability),
      );
    }
    const totalMass = sumBy(masses, (mass) => mass) || 1;
    logPriors = masses.map((mass) => Math.log(mass / totalMass + priorSmoothing));
  }
  return logPriors;
}

/**
 * SEType's entity enrichment, with soft labels. Assigns each candidate to its most probable type, weighted by
 * that probability, and returns up to `termCount` terms for each type. The same probabilities give the type
 * priors.
 */
export function enrichTypes(
  candidates: readonly TermFeatures[],
  types: readonly EnrichmentInput[],
  termCount: number,
): Enrichment[] {
  const scoredCandidates = scoreCandidates(candidates, types);
  const biases = estimateLogPriors(scoredCandidates, types).map((logPrior) => priorWeight * logPrior);
  const termsByType = types.map((): WeightedTerm[] => []);
  for (const candidate of scoredCandidates) {
    const { term, entityProbability } = candidate;
    const posterior = computePosterior(candidate, biases);
    const typeIndex = argMax(posterior);
    const weight = entityProbability * posterior[typeIndex] * computeFrequencyWeight(term);
    termsByType[typeIndex].push({ term, weight });
  }
  return termsByType.map((terms, typeIndex) => ({
    pseudoLabeledTerms: topK(terms, termCount, ({ weight }) => weight),
    bias: biases[typeIndex],
  }));
}
