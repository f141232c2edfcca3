import { sumBy, topK } from '../../lib/collections.ts';
import { createRidgeSolver, type GramMatrixCache } from '../../lib/ridge.ts';
import { CONFIG } from '../config.ts';
import type { TermFeatures, TermSet } from './features.ts';

const { ridgePenalty, maxTermsPerClass } = CONFIG.spans.feedback;

/**
 * Fits ridge weights that separate the accepted from the rejected terms of all `sets`. They capture type-independent
 * preferences, such as that the user rejects verbs. A term vector's dot product with them approximates its probability
 * of acceptance minus the mean acceptance rate. Returns undefined if no term is rejected.
 */
export function fitFeedbackWeights(
  sets: readonly TermSet[],
  gramCache?: GramMatrixCache,
): Float32Array | undefined {
  const selectMostFrequent = (terms: TermFeatures[]): TermFeatures[] =>
    topK([...new Set(terms)], maxTermsPerClass, (term) => term.dedupedCount);
  const accepted = selectMostFrequent(sets.flatMap(({ members }) => members));
  const acceptedKeys = new Set(accepted.map(({ key }) => key));
  const rejected = selectMostFrequent(
    sets.flatMap((set) => set.rejected).filter(({ key }) => !acceptedKeys.has(key)),
  );
  if (rejected.length === 0) return undefined;
  const targets = [...accepted.map(() => 1), ...rejected.map(() => 0)];
  const meanTarget = sumBy(targets, (target) => target) / targets.length;
  return createRidgeSolver(
    [...accepted, ...rejected].map(({ vector }) => vector),
    ridgePenalty,
    gramCache,
  )(targets.map((target) => target - meanTarget));
}
