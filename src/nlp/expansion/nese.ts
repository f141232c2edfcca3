import { findTopIndexes, sumBy, topK } from '../../lib/collections.ts';
import { GramMatrixCache } from '../../lib/ridge.ts';
import { shouldYield, yieldToEventLoop } from '../../lib/scheduling.ts';
import { dot } from '../../lib/vector.ts';
import { CONFIG } from '../config.ts';
import type { Lexicon } from '../corpus/lexicon.ts';
import type { TermFeatures } from '../spans/features.ts';
import { fitFeedbackWeights } from '../spans/feedback-weights.ts';
import { MahalanobisSimilarity } from '../spans/mahalanobis-similarity.ts';
import type { TermEmbeddingIndex } from '../spans/term-embedding-index.ts';
import type { PretrainedWeights, RankerWeights } from '../weights/pretrained-weights.ts';
import {
  createFeatureExtractor,
  createRankingContext,
  setMarginFeatures,
  CANDIDATE_FEATURE_NAMES,
  type RankingContext,
} from './candidate-features.ts';
import { DeepSets, type RankerInput } from './deep-sets.ts';
import { PairFeatureExtractor } from './pair-features.ts';
import type { Query, Ranker } from './ranker.ts';
import { computePrototypeDirection, computeSimilarities, Shortlister } from './shortlist.ts';

const { maxMemberCount, nearestMemberCount, normSampleSize, centroidWeight, feedbackWeight } =
  CONFIG.expansion.nese;

const CENTROID_FEATURE_INDEX = CANDIDATE_FEATURE_NAMES.indexOf('centre');

/** The network's input for one shortlisted candidate. */
export interface ShortlistEntry extends RankerInput {
  /** Index into the ranker's `candidates`. */
  index: number;
  /** The query's member in each row of `pairFeatures`. */
  members: TermFeatures[];
  /** The network's last output, and the `bestCompetingScore` for which it is valid. */
  cachedOutput?: { bestCompetingScore: number; score: number };
}

interface PreparedQuery {
  /** Identifies the inputs of `direction` and `similarities`. A rejection does not change it. */
  prototypeKey: string;
  direction: Float32Array;
  /** Every candidate's similarity to the query's prototype. */
  similarities: Float32Array;
  entries: ShortlistEntry[];
}

/**
 * In a provisional index, one term can have features from different numbers of contexts. Its quality
 * distinguishes them.
 */
const getTermCacheKeys = (terms: readonly TermFeatures[]): string[] =>
  terms.map((term) => `${term.key} ${term.phraseQuality}`);

const getPrototypeCacheKey = (query: Query): string =>
  JSON.stringify([query.members, query.pseudoLabeledTerms].map(getTermCacheKeys));

function getQueryCacheKey(
  { members, variants, rejected, pseudoLabeledTerms, nameVector }: Query,
  depth: number,
): string {
  return JSON.stringify([
    ...[members, variants, rejected, pseudoLabeledTerms].map(getTermCacheKeys),
    nameVector && dot(nameVector, members[0].vector),
    depth,
  ]);
}

/**
 * NESE: shortlists candidates by prototype similarity, and re-ranks them with a Deep Sets network. Scores are
 * logits.
 */
export class Nese implements Ranker {
  readonly candidates: readonly TermFeatures[];
  readonly mahalanobis: MahalanobisSimilarity;
  private readonly rankerWeights: RankerWeights;
  private rankingContext?: RankingContext;
  private readonly shortlister: Shortlister;
  private readonly pairExtractor: PairFeatureExtractor;
  private readonly gramCache = new GramMatrixCache();
  /** The queries of the last call, by cache key. A decision changes one query, so the others are reused. */
  private preparedQueries = new Map<string, PreparedQuery>();

  constructor(candidates: readonly TermFeatures[], lexicon: Lexicon, weights: PretrainedWeights) {
    this.candidates = candidates;
    this.rankerWeights = weights.ranker;
    const stride = Math.ceil(candidates.length / normSampleSize);
    const sample = candidates.filter((_, i) => i % stride === 0).map(({ vector }) => vector);
    this.mahalanobis = new MahalanobisSimilarity(weights.mahalanobisMatrix, sample);
    this.shortlister = new Shortlister(candidates);
    this.pairExtractor = new PairFeatureExtractor(lexicon, this.mahalanobis);
  }

  scoreCandidates(queries: readonly Query[], depth: number): Float32Array[] {
    const network = new DeepSets(this.rankerWeights);
    const preparedQueries = this.prepareQueries(queries, depth);
    const feedbackWeights = fitFeedbackWeights(queries, this.gramCache);
    return preparedQueries.map(({ similarities, entries }, queryIndex) => {
      const scores = new Float32Array(this.candidates.length).fill(-Infinity);
      const competitors = preparedQueries.toSpliced(queryIndex, 1);
      const meanCentroidCosine =
        sumBy(entries, ({ candidateFeatures }) => candidateFeatures[CENTROID_FEATURE_INDEX]) / entries.length;
      for (const entry of entries) {
        const { index, candidateFeatures } = entry;
        let bestCompetingScore = -Infinity;
        for (const competitor of competitors)
          bestCompetingScore = Math.max(bestCompetingScore, competitor.similarities[index]);
        if (entry.cachedOutput?.bestCompetingScore !== bestCompetingScore) {
          setMarginFeatures(candidateFeatures, similarities[index], bestCompetingScore);
          entry.cachedOutput = { bestCompetingScore, score: network.score(entry) };
        }
        scores[index] =
          entry.cachedOutput.score +
          centroidWeight * (candidateFeatures[CENTROID_FEATURE_INDEX] - meanCentroidCosine);
        if (feedbackWeights)
          scores[index] += feedbackWeight * dot(this.candidates[index].vector, feedbackWeights);
      }
      return scores;
    });
  }

  /**
   * Returns the network's inputs for the shortlist of `query`, for training. `competitors` holds other types'
   * members.
   */
  buildShortlistEntries(query: Query, competitors: readonly TermFeatures[][] = []): ShortlistEntry[] {
    const { similarities, entries } = this.prepareQuery(query, 0);
    const directions = competitors.map((members) => computePrototypeDirection(this.mahalanobis, members));
    for (const { index, candidateFeatures } of entries) {
      const competingScores = directions.map((direction) => dot(this.candidates[index].vector, direction));
      setMarginFeatures(candidateFeatures, similarities[index], Math.max(...competingScores));
    }
    return entries;
  }

  /** Precomputes the features that `scoreCandidates` needs, and yields to the event loop between `queries`. */
  async warmUp(queries: readonly Query[], depth: number, signal?: AbortSignal): Promise<void> {
    for (const query of queries) {
      this.preparedQueries.getOrInsertComputed(getQueryCacheKey(query, depth), () =>
        this.prepareQuery(query, depth),
      );
      if (shouldYield()) await yieldToEventLoop(signal);
    }
  }

  /**
   * Returns the vector whose dot product with a term's vector is that term's similarity to the prototype of
   * `query`.
   */
  getPrototypeDirection(query: Query): Float32Array {
    return (
      this.findCachedPrototype(query)?.direction ??
      computePrototypeDirection(this.mahalanobis, query.members, query.pseudoLabeledTerms)
    );
  }

  /** Returns a prepared query with the same prototype as `query`, if there is one. */
  private findCachedPrototype(query: Query): PreparedQuery | undefined {
    const key = getPrototypeCacheKey(query);
    return this.preparedQueries.values().find(({ prototypeKey }) => prototypeKey === key);
  }

  private prepareQueries(queries: readonly Query[], depth: number): PreparedQuery[] {
    const keys = queries.map((query) => getQueryCacheKey(query, depth));
    const preparedQueries = queries.map(
      (query, i) => this.preparedQueries.get(keys[i]) ?? this.prepareQuery(query, depth),
    );
    this.preparedQueries = new Map(keys.map((key, i) => [key, preparedQueries[i]]));
    return preparedQueries;
  }

  private prepareQuery(query: Query, depth: number): PreparedQuery {
    const { candidates, pairExtractor, shortlister } = this;
    const direction = this.getPrototypeDirection(query);
    const similarities =
      this.findCachedPrototype(query)?.similarities ?? computeSimilarities(candidates, direction);
    const prototype = { prototypeKey: getPrototypeCacheKey(query), direction, similarities };
    const shortlist = shortlister.selectCandidates(similarities, query, depth);
    if (shortlist.length === 0) return { ...prototype, entries: [] };
    const members = topK(query.members, maxMemberCount, (member) => member.dedupedCount);
    const context = (this.rankingContext ??= createRankingContext(
      candidates,
      this.mahalanobis,
      pairExtractor,
    ));
    const extractFeatures = createFeatureExtractor(
      context,
      query,
      members.map(pairExtractor.getOperand),
      similarities,
      shortlist,
    );
    const entries = shortlist.map((index): ShortlistEntry => {
      const term = candidates[index];
      const cosines = members.map((member) => pairExtractor.getCosine(term, member));
      const nearestIndexes = findTopIndexes(cosines, nearestMemberCount);
      return {
        index,
        members: nearestIndexes.map((i) => members[i]),
        pairFeatures: nearestIndexes.map((i) => pairExtractor.getFeatures(term, members[i])),
        candidateFeatures: extractFeatures(index, pairExtractor.getOperand(term), cosines[nearestIndexes[0]]),
      };
    });
    return { ...prototype, entries };
  }
}

const rankersByIndex = new WeakMap<TermEmbeddingIndex, Nese>();

/** Returns the NESE ranker over the candidates of `index`. It is created once per index, so its caches are shared. */
export function getRanker(index: TermEmbeddingIndex): Nese {
  return rankersByIndex.getOrInsertComputed(
    index,
    () => new Nese(index.candidates, index.corpus.lexicon, index.weights),
  );
}
