import { runWithPriority } from '../lib/scheduling.ts';
import type { Expansion, Supervision } from '../project/project.ts';
import { addVariants, buildTermLists, hasTerms } from '../project/term-lists.ts';
import { createVariantIndex } from '../project/variants.ts';
import { CONFIG } from './config.ts';
import { getContext } from './corpus/corpus-index.ts';
import type { Corpus } from './corpus/corpus.ts';
import { Expander } from './expansion/expander.ts';
import { mapTerms, type MapPoint } from './expansion/term-map.ts';
import type { ExpansionOptions, RankingOptions, Round, RoundOptions, TermUsage } from './pipeline-types.ts';
import type { Preparation } from './preparation.ts';
import type { TermEmbeddingIndex } from './spans/term-embedding-index.ts';
import type { TaskContext } from './task.ts';

export function getTermUsage(corpus: Corpus, text: string): TermUsage {
  const { snippetCount, snippetWindowSize } = CONFIG.pipeline;
  const { count, occurrences } = corpus.locate(text);
  const contexts = occurrences
    .slice(0, snippetCount)
    .map((occurrence) =>
      getContext(corpus.sentences[occurrence.sentence].words, occurrence, snippetWindowSize),
    );
  return { text, count, contexts };
}

/** The set-expansion calls of the pipeline, on the term embeddings that `preparation` provides. */
export class TermReview {
  private readonly preparation: Preparation;
  /** The supervision of the latest call to `suggest` or `warmUp`. */
  private latestSupervision?: Supervision;

  constructor(preparation: Preparation) {
    this.preparation = preparation;
  }

  /** Runs all preparation, and caches the ranker's shortlists. Rounds that are ranked meanwhile supersede `supervision`. */
  async warmUp(supervision: Supervision, task: TaskContext): Promise<void> {
    this.latestSupervision = supervision;
    // The full index and the name scorer each invalidate the cached shortlists.
    const index = await this.preparation.getIndex(task);
    await (await this.openExpander(index, this.latestSupervision)).warmUp(task);
    await this.preparation.getTrainer(task);
    await (await this.openExpander(index, this.latestSupervision)).warmUp(task);
  }

  suggest(supervision: Supervision, options: RoundOptions, task: TaskContext): Promise<Round> {
    this.latestSupervision = supervision;
    return this.rankWithPriority(supervision, options, task, (expander, index) => ({
      rows: expander.suggest(options.count, options.excludedTerms ?? []).map((row) => ({
        ...row,
        spellings: [row.term, ...row.variants].map((text) => getTermUsage(index.corpus, text)),
      })),
      isProvisional: index.isProvisional,
      candidateCount: index.candidates.length,
    }));
  }

  async expand(
    supervision: Supervision,
    { count, ranker }: ExpansionOptions,
    task: TaskContext,
  ): Promise<Expansion[]> {
    // Only NESE reads the types' names.
    if (ranker === 'nese') await this.preparation.getTrainer(task);
    const index = await this.preparation.getIndex(task);
    return (await this.openExpander(index, supervision)).expand(count, ranker, task);
  }

  discover(supervision: Supervision, options: RankingOptions, task: TaskContext): Promise<string[][]> {
    return this.rankWithPriority(supervision, options, task, (expander) =>
      expander.discover(options.excludedTerms ?? []),
    );
  }

  mapTerms(supervision: Supervision, options: RankingOptions, task: TaskContext): Promise<MapPoint[]> {
    return this.rankWithPriority(supervision, options, task, (expander, index) => {
      const lists = addVariants(
        buildTermLists(supervision),
        createVariantIndex(index.groups, supervision.groups),
      );
      return mapTerms(
        index,
        lists,
        expander.suggest(CONFIG.pipeline.mapSuggestionCount, options.excludedTerms ?? []),
      );
    });
  }

  private async rankWithPriority<T>(
    supervision: Supervision,
    { allowProvisional }: RankingOptions,
    task: TaskContext,
    rank: (expander: Expander, index: TermEmbeddingIndex) => T | Promise<T>,
  ): Promise<T> {
    // Awaited outside `runWithPriority`, which would suspend the preparation.
    const index = allowProvisional
      ? await this.preparation.getProvisionalIndex(
          supervision.types.flatMap(({ seeds }) => seeds),
          task,
        )
      : (await this.preparation.getTrainer(task)).termIndex;
    return runWithPriority(async () => rank(await this.openExpander(index, supervision), index));
  }

  private openExpander(index: TermEmbeddingIndex, supervision: Supervision): Promise<Expander> {
    const variants = createVariantIndex(index.groups, supervision.groups);
    const lists = addVariants(buildTermLists(supervision), variants).filter(hasTerms);
    return Expander.open(index, variants, lists, this.preparation.trainer?.context.nameScorer);
  }
}
