import { topK } from '../../lib/collections.ts';
import type { VariantGroup } from '../../project/variants.ts';
import { getTermKey, lookUpTerm } from '../../text/term.ts';
import { CONFIG } from '../config.ts';
import { getListedTerms, indexByKey, type TermFeatures } from '../spans/features.ts';
import { reportProgress, type TaskContext } from '../task.ts';
import type { Query, Ranker } from './ranker.ts';

const { initialTermCount, depthPerTerm, extraCandidateCount } = CONFIG.expansion.coExpansion;

/** A group of variants, scored and assigned to one query. */
export interface RankedCandidate {
  group: VariantGroup;
  /** The variant with the highest score. */
  term: TermFeatures;
  score: number;
  /** The highest score of `term` for any other query that has not rejected it, or -Infinity. */
  runnerUpScore: number;
  /** The number of other queries that have rejected `term`. */
  rejectionCount: number;
}

/** Returns the variant group that contains `term`. */
export type GroupLookup = (term: string) => VariantGroup;

/** Returns the number of candidates that a ranker must score to yield `count` ranked candidates for a query. */
export const computeRankingDepth = (count: number): number => depthPerTerm * count;

/**
 * Returns the ranked candidates of each of `queries`, in descending order of score. A group is assigned only to the
 * query that scores it highest (SEType's equation 3), among those that have not rejected it. `count` sets the ranking
 * depth, and does not truncate the results to that length.
 */
export function assignCandidates(
  ranker: Ranker,
  queries: readonly Query[],
  getGroup: GroupLookup,
  count: number,
): RankedCandidate[][] {
  const depth = computeRankingDepth(count);
  const scores = ranker.scoreCandidates(queries, depth);
  const scoredMask = new Uint8Array(ranker.candidates.length);
  for (const queryScores of scores)
    for (let i = 0; i < queryScores.length; i++) if (queryScores[i] > -Infinity) scoredMask[i] = 1;
  const listedTerms = indexByKey(getListedTerms(queries));
  const rejectedTerms = queries.map((query) => indexByKey(query.rejected));
  const assignments: (Omit<RankedCandidate, 'group'> & { queryIndex: number })[] = [];
  ranker.candidates.forEach((term, index) => {
    if (!scoredMask[index] || lookUpTerm(listedTerms, term.key)) return;
    const assignment = {
      term,
      queryIndex: -1,
      score: -Infinity,
      runnerUpScore: -Infinity,
      rejectionCount: 0,
    };
    scores.forEach((queryScores, queryIndex) => {
      const score = queryScores[index];
      if (lookUpTerm(rejectedTerms[queryIndex], term.key)) assignment.rejectionCount++;
      else if (score > assignment.score)
        Object.assign(assignment, { queryIndex, score, runnerUpScore: assignment.score });
      else assignment.runnerUpScore = Math.max(assignment.runnerUpScore, score);
    });
    if (assignment.queryIndex >= 0) assignments.push(assignment);
  });
  const rankings = queries.map((): RankedCandidate[] => []);
  const assignedNames = new Set<string>();
  for (const assignment of topK(assignments, Infinity, ({ score }) => score)) {
    const ranking = rankings[assignment.queryIndex];
    if (ranking.length >= depth + extraCandidateCount) continue;
    const fullGroup = getGroup(assignment.term.text);
    const group =
      fullGroup.length > 1
        ? fullGroup.filter((text) => !lookUpTerm(listedTerms, getTermKey(text)))
        : fullGroup;
    if (!assignedNames.has(group[0])) ranking.push(Object.assign(assignment, { group }));
    assignedNames.add(group[0]);
  }
  return rankings;
}

/**
 * Expands `queries` without review, and returns up to `count` groups for each, in descending order of score. The terms
 * that one iteration adds are pseudo-labeled terms in the next.
 */
export async function expandSets(
  ranker: Ranker,
  queries: readonly Query[],
  getGroup: GroupLookup,
  count: number,
  task: TaskContext = {},
): Promise<RankedCandidate[][]> {
  let additions = queries.map((): RankedCandidate[] => []);
  for (let size = initialTermCount; ; size *= 2) {
    const targetCount = Math.min(size, count);
    await reportProgress(task, 'expand');
    const expandedQueries = queries.map((query, i): Query => ({
      ...query,
      pseudoLabeledTerms: additions[i].map(({ term }) => term),
    }));
    const rankings = assignCandidates(ranker, expandedQueries, getGroup, targetCount);
    const addedNames = new Set(additions.flat().map(({ group }) => group[0]));
    additions = additions.map((queryAdditions, i) => [
      ...queryAdditions,
      ...rankings[i]
        .filter(({ group }) => !addedNames.has(group[0]))
        .slice(0, targetCount - queryAdditions.length),
    ]);
    if (targetCount === count || additions.flat().length === addedNames.size)
      return additions.map((queryAdditions) => topK(queryAdditions, count, ({ score }) => score));
  }
}
