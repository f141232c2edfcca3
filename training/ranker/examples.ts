// The ranker's training examples: queries on entity sets at random stages of review, each with its labeled shortlist.
import { extractLabeledSentences } from '../../bench/data.ts';
import type { DataOptions } from '../../bench/options.ts';
import { logMessage } from '../../src/cli/io/progress-line.ts';
import { range, topK } from '../../src/lib/collections.ts';
import { createSeededRandom, pickRandom, toShuffled, type Random } from '../../src/lib/random.ts';
import { getRanker, type ShortlistEntry } from '../../src/nlp/expansion/nese.ts';
import type { Query } from '../../src/nlp/expansion/ranker.ts';
import { computePrototypeDirection, computeSimilarities } from '../../src/nlp/expansion/shortlist.ts';
import { getLogPhraseQuality, type TermFeatures } from '../../src/nlp/spans/features.ts';
import type { TermEmbeddingIndex } from '../../src/nlp/spans/term-embedding-index.ts';
import type { TrainingContext } from '../../src/nlp/typing/training-context.ts';
import type { Doc } from '../../src/text/document.ts';
import {
  collectSets,
  collectTermKeys,
  DEFAULT_FILTER,
  deriveTypeName,
  filterSets,
  sampleSeeds,
  type EntitySet,
  type Membership,
  type SetFilter,
} from '../sets/entity-sets.ts';
import { collectLabeledTerms, reduceToHeadWords, removeMultiwordSpans } from '../sets/term-labels.ts';
import { encodeSources } from '../sources.ts';

const EXAMPLES_PER_SOURCE = 300;
/**
 * The additional examples from each of the two single-word versions of a source's labels, relative to
 * `EXAMPLES_PER_SOURCE`. They train the ranker to infer the expected length of a term from the seeds.
 */
const SINGLE_WORD_EXAMPLE_RATIO = 0.3;

// An example samples uniformly from each of these lists.
const SEED_COUNTS = [1, 2, 3, 3, 4, 4, 5, 5, 5, 7];
const SEED_COUNT_EXPONENTS = [0, 1];
const DECISION_COUNTS = [0, 0, 0, 0, 0, 0, 5, 15, 30, 70];
const COMPETITOR_COUNTS = [0, 0, 0, 2, 5, 9];

const SEEDS_PER_COMPETITOR = 5;
/** The probability that a query includes the name of its type. */
const TYPE_NAME_PROBABILITY = 0.5;
/**
 * The weight of a term's log phrase quality and log count in the simulated review order, where its similarity
 * has weight 1.
 */
const SALIENCE_WEIGHT = 0.05;

export interface RankingExample {
  sourceName: string;
  /** Whether the query has accepted or rejected terms in addition to its seeds. */
  hasDecisions: boolean;
  entries: ShortlistEntry[];
  /** One for each of `entries`. */
  isRelevant: boolean[];
}

/** A labeled corpus, with the parameters for building its entity sets. */
export interface SetSource {
  name: string;
  documents: Doc[];
  memberships?: Membership[];
  filter: SetFilter;
}

/** Returns a function that adds features to a shortlist entry from the corpus of `termIndex`. */
export type EntryAugmenterFactory = (
  termIndex: TermEmbeddingIndex,
) => (entry: ShortlistEntry) => ShortlistEntry;

/** Approximates review rounds: accepts or rejects about `decisionCount` frequent terms that are similar to `seeds`. */
function buildReviewedQuery(
  termIndex: TermEmbeddingIndex,
  seeds: TermFeatures[],
  relevantKeys: ReadonlySet<string>,
  decisionCount: number,
): Query {
  const query: Query = { members: [...seeds], variants: [], rejected: [], pseudoLabeledTerms: [] };
  if (decisionCount === 0) return query;
  const { candidates } = termIndex;
  const direction = computePrototypeDirection(getRanker(termIndex).mahalanobis, seeds);
  const similarities = computeSimilarities(candidates, direction);
  const computeAcquisitionScore = (i: number): number =>
    similarities[i] +
    SALIENCE_WEIGHT * (getLogPhraseQuality(candidates[i]) + Math.log(candidates[i].dedupedCount));
  for (const i of topK(range(candidates.length), decisionCount + seeds.length, computeAcquisitionScore)) {
    const term = candidates[i];
    if (!seeds.some(({ key }) => key === term.key))
      (relevantKeys.has(term.key) ? query.members : query.rejected).push(term);
  }
  return query;
}

/** Samples a query on `targetSet`. A random subset of `otherSets` competes with it. */
async function sampleExample(
  { termIndex, nameScorer }: TrainingContext,
  targetSet: EntitySet,
  otherSets: readonly EntitySet[],
  filter: SetFilter,
  random: Random,
): Promise<Omit<RankingExample, 'sourceName'>> {
  const sampleSeedTerms = (set: EntitySet, seedCount: number): Promise<TermFeatures[]> =>
    termIndex.getTermFeatures(
      sampleSeeds(set, filter, seedCount, random, pickRandom(SEED_COUNT_EXPONENTS, random)),
    );
  const relevantKeys = collectTermKeys(targetSet);
  const decisionCount = pickRandom(DECISION_COUNTS, random);
  const seeds = await sampleSeedTerms(targetSet, pickRandom(SEED_COUNTS, random));
  const query = buildReviewedQuery(termIndex, seeds, relevantKeys, decisionCount);
  if (random() < TYPE_NAME_PROBABILITY)
    query.nameVector = await nameScorer.getWeightedNameVector(
      { name: deriveTypeName(targetSet.name), description: '' },
      query.members,
    );
  const competitors: TermFeatures[][] = [];
  for (const set of toShuffled(otherSets, random).slice(0, pickRandom(COMPETITOR_COUNTS, random)))
    competitors.push(await sampleSeedTerms(set, SEEDS_PER_COMPETITOR));
  const entries = getRanker(termIndex).buildShortlistEntries(query, competitors);
  return {
    hasDecisions: decisionCount > 0,
    entries,
    isRelevant: entries.map(({ index }) => relevantKeys.has(termIndex.candidates[index].key)),
  };
}

/** Samples `exampleFraction` of the examples for one source, cycling through its sets in a random order. */
async function sampleSourceExamples(
  context: TrainingContext,
  { name: sourceName, documents, memberships, filter }: SetSource,
  exampleFraction: number,
): Promise<RankingExample[]> {
  const originalSentences = extractLabeledSentences(documents);
  const random = createSeededRandom(1);
  const examples: RankingExample[] = [];
  for (const [sentences, exampleRatio] of [
    [originalSentences, 1],
    [reduceToHeadWords(originalSentences), SINGLE_WORD_EXAMPLE_RATIO],
    [removeMultiwordSpans(originalSentences), SINGLE_WORD_EXAMPLE_RATIO],
  ] as const) {
    const sets = toShuffled(
      filterSets(collectSets(collectLabeledTerms(sentences), memberships), filter),
      random,
    );
    if (sets.length === 0 && sentences === originalSentences)
      throw new Error(`No set of ${sourceName} passes the filter.`);
    const exampleCount =
      sets.length > 0 ? Math.round(exampleFraction * exampleRatio * EXAMPLES_PER_SOURCE) : 0;
    for (let i = 0; i < exampleCount; i++) {
      const setIndex = i % sets.length;
      const example = await sampleExample(
        context,
        sets[setIndex],
        sets.toSpliced(setIndex, 1),
        filter,
        random,
      );
      examples.push({ ...example, sourceName });
    }
  }
  return examples;
}

/** Samples examples from all built-in sources, and then from `customSource`. */
export async function collectRankingExamples(
  weightSetName: string,
  options: DataOptions,
  { customSource, createAugmenter }: { customSource?: SetSource; createAugmenter?: EntryAugmenterFactory },
): Promise<RankingExample[]> {
  const examples: RankingExample[] = [];
  for await (const { modelName, sources, exampleFraction, createPipeline } of encodeSources(
    weightSetName,
    options,
  )) {
    const setSources = sources.map(({ name, documents }): SetSource => ({
      name,
      documents,
      filter: DEFAULT_FILTER,
    }));
    if (customSource) setSources.push(customSource);
    for (const source of setSources) {
      logMessage(`${modelName}: drawing queries on ${source.name}`);
      const { context } = await createPipeline(source.documents).preparation.getTrainer();
      const augmentEntry = createAugmenter?.(context.termIndex);
      for (const example of await sampleSourceExamples(context, source, exampleFraction))
        examples.push(augmentEntry ? { ...example, entries: example.entries.map(augmentEntry) } : example);
    }
  }
  return examples;
}
