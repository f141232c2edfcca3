// Measures MAP@100 and P@20. Every ranking method gets the same candidates and the same queries.
import { range, sumBy } from '../../src/lib/collections.ts';
import { createSeededRandom } from '../../src/lib/random.ts';
import { computeAveragePrecision } from '../../src/nlp/evaluation/metrics.ts';
import type { RankedCandidate } from '../../src/nlp/expansion/co-expansion.ts';
import type { Query } from '../../src/nlp/expansion/ranker.ts';
import { getTermKey } from '../../src/text/term.ts';
import {
  collectSets,
  collectTermKeys,
  DEFAULT_FILTER,
  filterSets,
  QUERY_SIZES,
  sampleSeeds,
} from '../../training/sets/entity-sets.ts';
import { averageRows } from '../statistics.ts';
import type { Column } from '../table.ts';
import { buildListsWithVariants } from '../term-lists.ts';
import type { ExpansionExperiment } from './experiment.ts';

/** The length of a ranking, and the cutoff of average precision. */
export const RANKING_DEPTH = 100;
const PRECISION_CUTOFF = 20;
/** `queryCount` queries are sampled for each entity set and each of `QUERY_SIZES`. */
const QUERY_SPLITS = { tuning: { queryCount: 2, randomSeed: 1 }, report: { queryCount: 5, randomSeed: 2 } };

type QuerySplit = keyof typeof QUERY_SPLITS;

/** Returns up to `RANKING_DEPTH` candidates for `query`, in descending order of score. */
export type RankingMethod = (
  query: Query,
  typeName: string,
) => RankedCandidate[] | Promise<RankedCandidate[]>;

interface LabeledQuery {
  query: Query;
  typeName: string;
  relevantKeys: Set<string>;
  /** The variant groups of the set that contain no seed, including those that were not mined as candidates. */
  relevantGroupCount: number;
}

async function sampleQueries(
  { context: { termIndex }, variantIndex, goldTerms }: ExpansionExperiment,
  querySize: number,
  split: QuerySplit,
): Promise<LabeledQuery[]> {
  const { queryCount, randomSeed } = QUERY_SPLITS[split];
  const random = createSeededRandom(10 * randomSeed + querySize);
  const countGroups = (keys: Iterable<string>): number =>
    new Set(Iterator.from(keys).map((key) => getTermKey(variantIndex.getGroup(key)[0]))).size;
  const queries: LabeledQuery[] = [];
  for (const set of filterSets(collectSets(goldTerms), DEFAULT_FILTER)) {
    const relevantKeys = collectTermKeys(set);
    for (const seeds of range(queryCount).map(() => sampleSeeds(set, DEFAULT_FILTER, querySize, random))) {
      const lists = buildListsWithVariants(termIndex, {
        types: [{ id: set.name, name: set.name, description: '', seeds }],
        decisions: [],
      });
      const [termSet] = await termIndex.getTermSets(lists);
      queries.push({
        query: { ...termSet, pseudoLabeledTerms: [] },
        typeName: set.name,
        relevantKeys,
        relevantGroupCount: countGroups(relevantKeys) - countGroups(seeds),
      });
    }
  }
  return queries;
}

/** Returns [MAP@100, P@20] of `method` for each of `QUERY_SIZES`. */
export async function evaluateMethod(
  experiment: ExpansionExperiment,
  method: RankingMethod,
  split: QuerySplit,
): Promise<number[][]> {
  const scoresBySize: number[][] = [];
  for (const querySize of QUERY_SIZES) {
    const queries = await sampleQueries(experiment, querySize, split);
    const queryScores: number[][] = [];
    for (const { query, typeName, relevantKeys, relevantGroupCount } of queries) {
      const ranking = await method(query, typeName);
      const isRelevant = ranking.map(({ group }) => relevantKeys.has(getTermKey(group[0])));
      queryScores.push([
        computeAveragePrecision(isRelevant, relevantGroupCount, RANKING_DEPTH),
        sumBy(isRelevant.slice(0, PRECISION_CUTOFF), Number) / PRECISION_CUTOFF,
      ]);
    }
    scoresBySize.push(averageRows(queryScores));
  }
  return scoresBySize;
}

/** Returns two columns with a row for each of `methods`. A cell has a value for each of `QUERY_SIZES`. */
export async function measureRanking(
  experiment: ExpansionExperiment,
  methods: Record<string, RankingMethod>,
  split: QuerySplit,
): Promise<[mapColumn: Column, precisionColumn: Column]> {
  const mapColumn: Column = {};
  const precisionColumn: Column = {};
  for (const [title, method] of Object.entries(methods)) {
    const scoresBySize = await evaluateMethod(experiment, method, split);
    mapColumn[title] = scoresBySize.map(([map]) => map);
    precisionColumn[title] = scoresBySize.map(([, precision]) => precision);
  }
  return [mapColumn, precisionColumn];
}
