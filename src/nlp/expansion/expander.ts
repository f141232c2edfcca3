import { range, sumBy, topK } from '../../lib/collections.ts';
import { dot, sigmoid } from '../../lib/vector.ts';
import type { Expansion, Suggestion } from '../../project/project.ts';
import type { TermList } from '../../project/term-lists.ts';
import type { VariantIndex } from '../../project/variants.ts';
import { getTermKey, lookUpTerm } from '../../text/term.ts';
import { CONFIG } from '../config.ts';
import { getListedTerms, indexByKey, type TermFeatures } from '../spans/features.ts';
import type { TermEmbeddingIndex } from '../spans/term-embedding-index.ts';
import type { TaskContext } from '../task.ts';
import { computeRankingDepth, expandSets, assignCandidates, type RankedCandidate } from './co-expansion.ts';
import { discoverClusters } from './discovery.ts';
import { collectEvidence } from './evidence.ts';
import { getRanker } from './nese.ts';
import { createCosineRanker, type Query, type RankerName } from './ranker.ts';
import { chooseRound } from './rounds.ts';
import { createUnblockedRatioEstimator } from './unblocked-ratio.ts';

const { maxTypeProbability } = CONFIG.expansion.discovery;
const { depthStep } = CONFIG.expansion.rounds;
const { logitWeight: unblockedRatioWeight } = CONFIG.expansion.unblockedRatio;

export interface NameVectorProvider {
  /** Returns the vector of the name of `type`, scaled by how well it matches `members`. */
  getWeightedNameVector: (type: TermList, members: readonly TermFeatures[]) => Promise<Float32Array>;
}

/** Finds new terms for a snapshot of the seen types. */
export class Expander {
  private readonly termIndex: TermEmbeddingIndex;
  private readonly variantIndex: VariantIndex;
  private readonly lists: readonly TermList[];
  /** One for each of `lists`. */
  private readonly queries: readonly Query[];

  private constructor(
    termIndex: TermEmbeddingIndex,
    variantIndex: VariantIndex,
    lists: readonly TermList[],
    queries: readonly Query[],
  ) {
    this.termIndex = termIndex;
    this.variantIndex = variantIndex;
    this.lists = lists;
    this.queries = queries;
  }

  /** `lists` are the seen types' term lists, including variants. Without `nameScorer`, type names are ignored. */
  static async open(
    termIndex: TermEmbeddingIndex,
    variantIndex: VariantIndex,
    lists: readonly TermList[],
    nameScorer?: NameVectorProvider,
  ): Promise<Expander> {
    const queries: Query[] = [];
    for (const [i, set] of (await termIndex.getTermSets(lists)).entries())
      queries.push({
        ...set,
        pseudoLabeledTerms: [],
        nameVector: await nameScorer?.getWeightedNameVector(lists[i], set.members),
      });
    return new Expander(termIndex, variantIndex, lists, queries);
  }

  /** Precomputes the shortlists, so that the first call of `suggest` is as fast as later ones. */
  warmUp(task: TaskContext): Promise<void> {
    return getRanker(this.termIndex).warmUp(this.queries, computeRankingDepth(depthStep), task.signal);
  }

  /** Returns a review round of up to `count` suggestions over all types, without `skippedTerms` and their variants. */
  suggest(count: number, skippedTerms: readonly string[]): Suggestion[] {
    const ranker = getRanker(this.termIndex);
    const { lexicon } = this.termIndex.corpus;
    const excludedKeys = this.collectVariantKeys(skippedTerms);
    const estimateUnblockedRatio = createUnblockedRatioEstimator(getListedTerms(this.queries), lexicon);
    const rankings = this.rankCandidates(count + skippedTerms.length).map((ranking) =>
      ranking
        .filter(({ term }) => !excludedKeys.has(term.key))
        .map((candidate) => {
          const ratio = estimateUnblockedRatio(candidate.term);
          return ratio === 1
            ? candidate
            : { ...candidate, score: candidate.score + unblockedRatioWeight * Math.log(ratio) };
        }),
    );
    const countDistinctContexts = (candidate: RankedCandidate): number => {
      const occurrenceCount = sumBy(this.getGroupTerms(candidate), (term) => term.dedupedCount);
      return 1 + (occurrenceCount - 1) * lexicon.getFeatures(candidate.term).contextDiversity;
    };
    const directions = this.queries.map((query) => ranker.getPrototypeDirection(query));
    return chooseRound(rankings, count, countDistinctContexts).flatMap((candidates, typeIndex) =>
      candidates.map((candidate) => {
        const { term } = candidate;
        const competingIndexes = range(this.lists.length).filter(
          (i) => i !== typeIndex && !lookUpTerm(this.lists[i].rejected, term.key),
        );
        const [runnerUpIndex] = topK(competingIndexes, 1, (i) => dot(term.vector, directions[i]));
        return {
          ...this.createExpansion(candidate, typeIndex, sigmoid(candidate.score)),
          ...collectEvidence(term, this.queries[typeIndex].members, lexicon),
          runnerUpId: this.lists[runnerUpIndex]?.id,
        };
      }),
    );
  }

  /**
   * Returns up to `countPerType` unreviewed terms for each type. Scores are probabilities for NESE, and else
   * cosines.
   */
  async expand(countPerType: number, rankerName: RankerName, task: TaskContext): Promise<Expansion[]> {
    const isNese = rankerName === 'nese';
    const ranker = isNese ? getRanker(this.termIndex) : createCosineRanker(this.termIndex.candidates);
    const rankings = await expandSets(ranker, this.queries, this.variantIndex.getGroup, countPerType, task);
    return rankings.flatMap((ranking, typeIndex) =>
      ranking.map((candidate) =>
        this.createExpansion(candidate, typeIndex, isNese ? sigmoid(candidate.score) : candidate.score),
      ),
    );
  }

  /**
   * Returns clusters of the repeated terms that are not listed, not likely to belong to a type, and not in
   * `ignoredTerms`.
   */
  discover(ignoredTerms: readonly string[]): string[][] {
    const { candidates, corpus } = this.termIndex;
    const listedTerms = indexByKey(getListedTerms(this.queries));
    const likelyMembers = this.rankCandidates(1)
      .flat()
      .filter(({ score }) => sigmoid(score) > maxTypeProbability);
    const excludedKeys = this.collectVariantKeys([
      ...ignoredTerms,
      ...likelyMembers.map(({ term }) => term.text),
    ]);
    const unassignedTerms = candidates.filter(
      ({ key, text, dedupedCount }) =>
        dedupedCount > 1 &&
        !excludedKeys.has(key) &&
        !lookUpTerm(listedTerms, key) &&
        getTermKey(this.variantIndex.getGroup(text)[0]) === key,
    );
    return discoverClusters(unassignedTerms, corpus.lexicon).map((cluster) =>
      cluster.map(({ text }) => text),
    );
  }

  private rankCandidates(count: number): RankedCandidate[][] {
    return assignCandidates(
      getRanker(this.termIndex),
      this.queries,
      this.variantIndex.getGroup,
      depthStep * Math.ceil(count / depthStep),
    );
  }

  /** Returns the keys of `terms` and of all their variants. */
  private collectVariantKeys(terms: readonly string[]): Set<string> {
    return new Set(terms.flatMap(this.variantIndex.getGroup).map(getTermKey));
  }

  private getGroupTerms({ group, term }: RankedCandidate): TermFeatures[] {
    return group.length === 1
      ? [term]
      : group.flatMap((text) => this.termIndex.byKey.get(getTermKey(text)) ?? []);
  }

  private createExpansion(candidate: RankedCandidate, typeIndex: number, score: number): Expansion {
    const [term, ...variants] = candidate.group;
    return {
      typeId: this.lists[typeIndex].id,
      term,
      variants,
      score,
      count: sumBy(this.getGroupTerms(candidate), ({ count }) => count),
    };
  }
}
