import { topK } from '../../lib/collections.ts';
import { logSigmoid, sigmoid } from '../../lib/vector.ts';
import { CONFIG } from '../config.ts';
import type { RankedCandidate } from './co-expansion.ts';

const {
  uncertainFraction,
  contextCountExponent,
  ambiguityExponent,
  ambiguitySmoothing,
  rejectionPenalty,
  rankPenalty,
} = CONFIG.expansion.rounds;

/**
 * Returns the `count` candidates of `rankings` with the highest acquisition scores, after penalties for their
 * rejections and for their rank within their type.
 */
function selectCandidates(
  rankings: readonly RankedCandidate[][],
  count: number,
  computeAcquisitionScore: (candidate: RankedCandidate) => number,
): RankedCandidate[] {
  const pool = rankings.flatMap((ranking) => {
    const scoredCandidates = ranking.map((candidate) => ({
      candidate,
      acquisitionScore: computeAcquisitionScore(candidate) - rejectionPenalty * candidate.rejectionCount,
    }));
    return topK(scoredCandidates, count, ({ acquisitionScore }) => acquisitionScore).map(
      ({ candidate, acquisitionScore }, rank) => ({
        candidate,
        acquisitionScore: acquisitionScore - rankPenalty * rank,
      }),
    );
  });
  return topK(pool, count, ({ acquisitionScore }) => acquisitionScore).map(({ candidate }) => candidate);
}

/**
 * Selects up to `count` candidates from `rankings` for review, and returns them by type, in descending order of score.
 * Most are probable and frequent terms, which grow the lists. The rest maximize p * (1 - p) * contexts, so that either
 * decision on them corrects the head on many mentions.
 */
export function chooseRound(
  rankings: readonly RankedCandidate[][],
  count: number,
  countDistinctContexts: (candidate: RankedCandidate) => number,
): RankedCandidate[][] {
  const logContextCounts = new Map(
    rankings.flat().map((candidate) => [candidate, Math.log(countDistinctContexts(candidate))]),
  );
  const uncertainCandidates = selectCandidates(
    rankings,
    Math.floor(uncertainFraction * count),
    (candidate) =>
      logSigmoid(candidate.score) + logSigmoid(-candidate.score) + logContextCounts.get(candidate)!,
  );
  const probableCandidates = selectCandidates(
    rankings.map((ranking) => ranking.filter((candidate) => !uncertainCandidates.includes(candidate))),
    count - uncertainCandidates.length,
    (candidate) =>
      logSigmoid(candidate.score) +
      contextCountExponent * logContextCounts.get(candidate)! +
      ambiguityExponent * Math.log(ambiguitySmoothing + sigmoid(candidate.runnerUpScore - candidate.score)),
  );
  const selected = new Set([...uncertainCandidates, ...probableCandidates]);
  return rankings.map((ranking) =>
    topK(
      ranking.filter((candidate) => selected.has(candidate)),
      count,
      ({ score }) => score,
    ),
  );
}
