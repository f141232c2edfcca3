// Adapts the shipped rankers and other scoring functions to `RankingMethod`.
import { assignCandidates, expandSets, type RankedCandidate } from '../../src/nlp/expansion/co-expansion.ts';
import { DeepSets, type RankerInput } from '../../src/nlp/expansion/deep-sets.ts';
import { getRanker, type ShortlistEntry } from '../../src/nlp/expansion/nese.ts';
import { createCosineRanker, type Query, type Ranker } from '../../src/nlp/expansion/ranker.ts';
import type { EntryAugmenterFactory } from '../../training/ranker/examples.ts';
import type { ExpansionExperiment } from './experiment.ts';
import { RANKING_DEPTH, type RankingMethod } from './ranking.ts';

/** Returns the score of one entry of NESE's shortlist. */
export type Reranker = (input: RankerInput) => number;

/** Returns a method that ranks by `scoreCandidates`, which returns one score for each candidate of the experiment. */
export function createScoringMethod(
  { context, variantIndex }: ExpansionExperiment,
  scoreCandidates: (query: Query) => Float32Array,
): RankingMethod {
  const ranker: Ranker = {
    candidates: context.termIndex.candidates,
    scoreCandidates: (queries) => queries.map(scoreCandidates),
  };
  return (query) => assignCandidates(ranker, [query], variantIndex.getGroup, RANKING_DEPTH)[0];
}

/** Returns a method for each of `rerankers`, under the same title. They share one cache of NESE's shortlists. */
export function createRerankingMethods(
  experiment: ExpansionExperiment,
  rerankers: Record<string, Reranker>,
  createAugmenter?: EntryAugmenterFactory,
): Record<string, RankingMethod> {
  const { termIndex } = experiment.context;
  const augmentEntry = createAugmenter?.(termIndex);
  const shortlistCache = new Map<string, ShortlistEntry[]>();
  function getShortlist(query: Query): ShortlistEntry[] {
    return shortlistCache.getOrInsertComputed(query.members.map(({ key }) => key).join('\n'), () => {
      const entries = getRanker(termIndex).buildShortlistEntries(query);
      return augmentEntry ? entries.map(augmentEntry) : entries;
    });
  }
  const createMethod = (scoreEntry: Reranker): RankingMethod =>
    createScoringMethod(experiment, (query) => {
      const scores = new Float32Array(termIndex.candidates.length).fill(-Infinity);
      for (const entry of getShortlist(query)) scores[entry.index] = scoreEntry(entry);
      return scores;
    });
  return Object.fromEntries(
    Object.entries(rerankers).map(([title, reranker]) => [title, createMethod(reranker)]),
  );
}

/** Returns the configurations of the shipped rankers, by row title. */
export function createDefaultMethods(experiment: ExpansionExperiment): Record<string, RankingMethod> {
  const { termIndex, nameScorer } = experiment.context;
  const { getGroup } = experiment.variantIndex;
  const rankOnce = (ranker: Ranker, query: Query): RankedCandidate[] =>
    assignCandidates(ranker, [query], getGroup, RANKING_DEPTH)[0];
  const rankIteratively = async (ranker: Ranker, query: Query): Promise<RankedCandidate[]> =>
    (await expandSets(ranker, [query], getGroup, RANKING_DEPTH))[0];
  const neseRanker = getRanker(termIndex);
  const cosineRanker = createCosineRanker(termIndex.candidates);
  const network = new DeepSets(termIndex.weights.ranker);
  return {
    'NESE (the default)': (query) => rankOnce(neseRanker, query),
    'The same, told the name of the type': async (query, name) =>
      rankOnce(neseRanker, {
        ...query,
        nameVector: await nameScorer.getWeightedNameVector({ name, description: '' }, query.members),
      }),
    'The same, in the loop of `expand`': (query) => rankIteratively(neseRanker, query),
    ...createRerankingMethods(experiment, {
      'Its network alone, without the added cosine': (input) => network.score(input),
    }),
    'Mean cosine': (query) => rankOnce(cosineRanker, query),
    'Mean cosine, in the loop': (query) => rankIteratively(cosineRanker, query),
  };
}
