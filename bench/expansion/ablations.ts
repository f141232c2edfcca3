// NESE as its authors' slides describe it, its feature ablations, and AdaRank. All train on the shipped
// ranker's examples.
import { normalizeSparse, sparseDot, type SparseVector } from '../../src/lib/sparse.ts';
import { DeepSets } from '../../src/nlp/expansion/deep-sets.ts';
import type { ShortlistEntry } from '../../src/nlp/expansion/nese.ts';
import { PAIR_FEATURE_NAMES } from '../../src/nlp/expansion/pair-features.ts';
import type { TermFeatures } from '../../src/nlp/spans/features.ts';
import { getWeightSetName } from '../../src/nlp/weights/weight-files.ts';
import {
  collectRankingExamples,
  type EntryAugmenterFactory,
  type RankingExample,
} from '../../training/ranker/examples.ts';
import { trainRanker } from '../../training/ranker/listnet.ts';
import { QUERY_SIZES } from '../../training/sets/entity-sets.ts';
import { BENCHMARK_SOURCES } from '../../training/sources.ts';
import type { DataOptions } from '../options.ts';
import { trainAdaRank } from './ada-rank.ts';
import { ContextIndex, getContextSkipGrams } from './context-index.ts';
import type { Reranker } from './methods.ts';

const AUGMENTED_PAIR_FEATURE_NAMES = [...PAIR_FEATURE_NAMES, 'skipGrams'];

/** The enabled features of each ablation, by row title. */
const ABLATIONS = {
  'NESE as on the slides': ['mapped', 'unigrams'],
  'NESE-nt: no linear map': ['embedding', 'unigrams'],
  'NESE-emb: embeddings only': ['mapped'],
  'NESE-emb-nt': ['embedding'],
  'NESE-uni: unigrams only': ['unigrams'],
  'NESE-skip: skip-grams only': ['skipGrams'],
};

/** Appends the pair feature `skipGrams`: the square root of the cosine between the two terms' skip-gram vectors. */
export const createSkipGramAugmenter: EntryAugmenterFactory = ({ candidates, corpus }) => {
  const index = new ContextIndex(candidates, corpus.lexicon, getContextSkipGrams);
  const unitVectors = new Map<string, SparseVector>();
  const getUnitVector = (term: TermFeatures): SparseVector =>
    unitVectors.getOrInsertComputed(term.key, () =>
      normalizeSparse(new Map([...index.getVector(term)].filter(([, weight]) => weight > 0))),
    );
  return (entry): ShortlistEntry => ({
    ...entry,
    pairFeatures: entry.pairFeatures.map((pair, i) => {
      const cosine = sparseDot(getUnitVector(candidates[entry.index]), getUnitVector(entry.members[i]));
      return Float32Array.of(...pair, Math.sqrt(cosine));
    }),
  });
};

function trainRerankers(examples: readonly RankingExample[]): Record<string, Reranker> {
  const rerankers: Record<string, Reranker> = {};
  for (const [title, enabledFeatures] of Object.entries(ABLATIONS)) {
    const network = new DeepSets(trainRanker(examples, AUGMENTED_PAIR_FEATURE_NAMES, enabledFeatures));
    rerankers[title] = (input) => network.score(input);
  }
  const adaRankByQuerySize = new Map(
    QUERY_SIZES.map((querySize) => [
      querySize,
      trainAdaRank(examples.filter(({ entries }) => entries[0].pairFeatures.length === querySize)),
    ]),
  );
  return { ...rerankers, AdaRank: (input) => adaRankByQuerySize.get(input.pairFeatures.length)!(input) };
}

/**
 * Collects the training examples. The returned function trains the rerankers with `domainName` held out, and
 * caches them.
 */
export async function prepareAblations(
  modelName: string,
  options: DataOptions,
): Promise<(domainName: string) => Record<string, Reranker>> {
  const allExamples = await collectRankingExamples(getWeightSetName(modelName), options, {
    createAugmenter: createSkipGramAugmenter,
  });
  // None of these rerankers has features for decisions.
  const examples = allExamples.filter(({ hasDecisions }) => !hasDecisions);
  const rerankerCache = new Map<string | undefined, Record<string, Reranker>>();
  return (domainName) => {
    const heldOutSource = BENCHMARK_SOURCES.includes(domainName) ? domainName : undefined;
    return rerankerCache.getOrInsertComputed(heldOutSource, () =>
      trainRerankers(examples.filter(({ sourceName }) => sourceName !== heldOutSource)),
    );
  };
}
