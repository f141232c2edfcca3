// The public API of nlp/. The page runs it in a worker, and the command line in its own process.
import { throwIfErrors } from '../lib/errors.ts';
import { runWithPriority } from '../lib/scheduling.ts';
import { applyCorrections } from '../project/corrections.ts';
import type { ModelChoice } from '../project/model.ts';
import type { Expansion, Supervision } from '../project/project.ts';
import type { CheckedSentence } from '../project/spot-check.ts';
import { validateTypes } from '../project/validation.ts';
import type { VariantGroup } from '../project/variants.ts';
import type { Doc, Mention, Range, Span } from '../text/document.ts';
import { CONFIG } from './config.ts';
import { CorpusMentions } from './corpus-mentions.ts';
import type { Corpus } from './corpus/corpus.ts';
import { countPatternMatches, type PatternMatches } from './corpus/pattern-matches.ts';
import { evaluateTagger } from './evaluation/evaluate-tagger.ts';
import type { QualityReport } from './evaluation/report-types.ts';
import { drawSpotCheck } from './evaluation/spot-check-sample.ts';
import type { MapPoint } from './expansion/term-map.ts';
import type { MentionCounts, SearchPage } from './inventory/search-types.ts';
import { SearchPager, type SearchRequest } from './inventory/search-pager.ts';
import type {
  Completion,
  ExpansionOptions,
  PipelineOptions,
  PipelineTask,
  PredictionSettings,
  RankingOptions,
  Round,
  RoundOptions,
  TermUsage,
} from './pipeline-types.ts';
import { Preparation } from './preparation.ts';
import { STEP_LABELS, type TaskContext } from './task.ts';
import { getTermUsage, TermReview } from './term-review.ts';
import { detachTagger, type PortableTagger } from './typing/portable-tagger.ts';
import { predictTypeProbabilities, type TypeProbability } from './typing/range-predictions.ts';
import { TaggerCache } from './typing/tagger-cache.ts';
import type { TrainedTagger } from './typing/tagger.ts';
import { previewText, type TextPreview } from './typing/text-preview.ts';

export type { PatternMatches } from './corpus/pattern-matches.ts';
export type * from './evaluation/report-types.ts';
export { RANKER_NAMES, type RankerName } from './expansion/ranker.ts';
export type { MapPoint } from './expansion/term-map.ts';
export type { SearchRequest } from './inventory/search-pager.ts';
export type * from './inventory/search-types.ts';
export type * from './pipeline-types.ts';
export { chooseLayer, type ChosenLayer, type LayerEncoder } from './spans/choose-layer.ts';
export type { Progress } from './task.ts';
export { attachTagger, type PortableTagger } from './typing/portable-tagger.ts';
export type { TypeProbability } from './typing/range-predictions.ts';
export type { TextPreview } from './typing/text-preview.ts';
export type * from './typing/training-report.ts';
export { loadWeights } from './weights/weight-files.ts';

function createTaskContext({ signal, onEvent }: PipelineTask): TaskContext {
  return {
    signal,
    onProgress: (progress) => onEvent?.({ kind: 'progress', label: STEP_LABELS[progress.step], ...progress }),
  };
}

/**
 * The pipeline for one corpus and one model. There is one method for each user action, and each runs the preparation that
 * it needs, so calls may come in any order and may overlap. A result depends only on the arguments, with two exceptions:
 * `allowProvisional`, and the methods that read the active tagger, which return undefined until one is trained.
 */
export class Pipeline {
  /** Public for benchmarks and training, which inspect its stages. */
  readonly preparation: Preparation;
  protected readonly documents: readonly Doc[];
  private readonly taggers: TaggerCache;
  private readonly review: TermReview;
  private readonly pager: SearchPager;

  constructor(options: PipelineOptions) {
    this.documents = options.documents;
    this.preparation = new Preparation(options);
    this.review = new TermReview(this.preparation);
    this.pager = new SearchPager(options.documents);
    this.taggers = new TaggerCache(options.documents);
  }

  /** Encodes everything that training reads, ahead of the calls that need it. */
  async prepare(task: PipelineTask = {}): Promise<void> {
    await this.preparation.getTrainer(createTaskContext(task));
  }

  /** Stores the vectors of the sentences outside the sample, so that tagging need not wait for the encoder. */
  async encodeRemaining(task: PipelineTask = {}): Promise<void> {
    const context = createTaskContext(task);
    const { corpus, cache } = await this.preparation.getCorpus(context);
    const sentences = corpus.sentences.slice(corpus.sample.length).map(({ words }) => words);
    await cache.precomputeWordVectors(sentences, context);
  }

  // Corpus lookups

  async getTermUsage(term: string, task: PipelineTask = {}): Promise<TermUsage> {
    return getTermUsage(await this.getCorpus(task), term);
  }

  /** Returns the `count` most frequent phrases that have a word starting with `prefix`. */
  async findCompletions(prefix: string, count: number, task: PipelineTask = {}): Promise<Completion[]> {
    const terms = (await this.getCorpus(task)).findCompletions(prefix, count);
    return terms.map((term) => ({ text: term.text, count: term.count }));
  }

  async previewPattern(pattern: string, task: PipelineTask = {}): Promise<PatternMatches> {
    const { sentences } = await this.getCorpus(task);
    const { previewMatchCount, previewTimeoutMs } = CONFIG.pipeline;
    return countPatternMatches(sentences, [pattern], previewMatchCount, { timeoutMs: previewTimeoutMs });
  }

  async getVariantGroups(task: PipelineTask = {}): Promise<VariantGroup[]> {
    return (await this.preparation.getIndex(createTaskContext(task))).groups;
  }

  // Set expansion

  /**
   * Emits a `round` event as early as possible, unless `firstRound` is undefined. It then encodes the sample and warms up the
   * ranker, while `suggest` keeps answering.
   */
  async startReview(
    supervision: Supervision,
    firstRound: RoundOptions | undefined,
    task: PipelineTask = {},
  ): Promise<void> {
    const context = await this.checkSupervision(supervision, task);
    if (firstRound) {
      const round = await this.review.suggest(
        supervision,
        { ...firstRound, allowProvisional: true },
        context,
      );
      task.onEvent?.({ kind: 'round', round });
    }
    await this.review.warmUp(supervision, context);
  }

  /** Returns the next round of suggestions for the types that have terms. */
  async suggest(supervision: Supervision, options: RoundOptions, task: PipelineTask = {}): Promise<Round> {
    return this.review.suggest(supervision, options, await this.checkSupervision(supervision, task));
  }

  /** Returns up to `count` unreviewed terms for each type that has terms, by type and then by descending score. */
  async expand(
    supervision: Supervision,
    options: ExpansionOptions,
    task: PipelineTask = {},
  ): Promise<Expansion[]> {
    return this.review.expand(supervision, options, await this.checkSupervision(supervision, task));
  }

  /** Returns clusters of frequent terms that belong to no type, the most likely new type first. */
  async discover(
    supervision: Supervision,
    options: RankingOptions,
    task: PipelineTask = {},
  ): Promise<string[][]> {
    return this.review.discover(supervision, options, await this.checkSupervision(supervision, task));
  }

  /** Projects the listed terms and the best suggestions onto a plane. */
  async mapTerms(
    supervision: Supervision,
    options: RankingOptions,
    task: PipelineTask = {},
  ): Promise<MapPoint[]> {
    return this.review.mapTerms(supervision, options, await this.checkSupervision(supervision, task));
  }

  // Tagging. Each of these makes the tagger for its supervision the active one, and emits a `trained` event.

  async train(supervision: Supervision, task: PipelineTask = {}): Promise<void> {
    await this.activateTagger(supervision, task);
  }

  /** Returns the visible mentions of each document of the corpus. It reuses the results of `precomputeMentions`. */
  async tagCorpus(settings: PredictionSettings, task: PipelineTask = {}): Promise<Mention[][]> {
    const tagger = await this.activateTagger(settings, task);
    await tagger.tagCorpus(createTaskContext(task));
    const mentions = new CorpusMentions(tagger, this.documents);
    return this.documents.map((_, documentIndex) => mentions.getVisible(settings, documentIndex));
  }

  /** Returns the visible mentions of each of `documents`, which need not belong to the corpus. */
  async tagDocuments(
    settings: PredictionSettings,
    documents: readonly Doc[],
    task: PipelineTask = {},
  ): Promise<Mention[][]> {
    const tagger = await this.activateTagger(settings, task);
    const predicted = await tagger.findMentions(documents, settings.threshold, createTaskContext(task));
    return predicted.map((mentions, i) => applyCorrections(settings, documents[i], mentions));
  }

  /** Returns a type for each span of each of `documents`, in order. The spans' labels are ignored. */
  async classifySpans(
    supervision: Supervision,
    documents: readonly Doc[],
    task: PipelineTask = {},
  ): Promise<Mention[][]> {
    return (await this.activateTagger(supervision, task)).classifySpans(documents, createTaskContext(task));
  }

  /** `model` is recorded as the encoder that the tagger needs. */
  async exportTagger(
    settings: PredictionSettings,
    model: ModelChoice,
    task: PipelineTask = {},
  ): Promise<PortableTagger> {
    const { threshold, groups = [] } = settings;
    return detachTagger(await this.activateTagger(settings, task), { model, threshold, groups });
  }

  async drawSpotCheck(
    settings: PredictionSettings,
    sentenceCount: number,
    task: PipelineTask = {},
  ): Promise<CheckedSentence[]> {
    const mentions = new CorpusMentions(await this.activateTagger(settings, task), this.documents);
    return drawSpotCheck(this.documents, sentenceCount, (documentIndex, range) =>
      mentions.getVisibleInRange(settings, documentIndex, range),
    );
  }

  // Reading. These use the active tagger as it is, so that a correction does not move other highlights.

  /** Tags the corpus ahead of the calls that read it. */
  async precomputeMentions(task: PipelineTask = {}): Promise<void> {
    await this.taggers.activeTagger?.tagCorpus(createTaskContext(task));
  }

  /** Returns the uncorrected predictions from `MIN_SCORE` up that overlap `range`. */
  async predictRange(documentIndex: number, range: Range): Promise<Mention[] | undefined> {
    return this.getActiveMentions()?.predictRange(documentIndex, range);
  }

  /** Returns the uncorrected predictions from `MIN_SCORE` up for a whole document. */
  async predictDocument(documentIndex: number, task: PipelineTask = {}): Promise<Mention[] | undefined> {
    return this.getActiveMentions()?.predictDocument(documentIndex, createTaskContext(task));
  }

  /** Returns each type's probability for `range`, in descending order. */
  async predictTypes(documentIndex: number, range: Range): Promise<TypeProbability[] | undefined> {
    const tagger = this.taggers.activeTagger;
    return (
      tagger && runWithPriority(() => predictTypeProbabilities(tagger, this.documents[documentIndex], range))
    );
  }

  /** Filters on mentions see only the documents that are tagged so far. */
  async search(settings: PredictionSettings, request: SearchRequest): Promise<SearchPage | undefined> {
    const mentions = this.getActiveMentions();
    return (
      mentions &&
      runWithPriority(() => this.pager.getPage(request, (index) => mentions.getVisible(settings, index)))
    );
  }

  /** Counts the visible mentions of the documents that are tagged so far. */
  async countMentions(settings: PredictionSettings): Promise<MentionCounts | undefined> {
    return this.getActiveMentions()?.countVisible(settings);
  }

  // Experiments. These leave the active tagger unchanged.

  async previewText(
    settings: PredictionSettings,
    text: string,
    task: PipelineTask = {},
  ): Promise<TextPreview> {
    const trainer = await this.preparation.getTrainer(await this.checkSupervision(settings, task));
    return runWithPriority(() => previewText(this.taggers, trainer, settings, text));
  }

  /** Scores a tagger against `goldSpans`, one list for each document, or without them against the test documents. */
  async evaluate(
    settings: PredictionSettings,
    goldSpans: readonly Span[][] | undefined,
    task: PipelineTask = {},
  ): Promise<QualityReport> {
    const context = await this.checkSupervision(settings, task);
    const trainer = await this.preparation.getTrainer(context);
    return evaluateTagger(trainer, this.documents, settings, goldSpans, context);
  }

  private async getCorpus(task: PipelineTask): Promise<Corpus> {
    return (await this.preparation.getCorpus(createTaskContext(task))).corpus;
  }

  /** Throws if the types are invalid, emits `absentSeeds`, and returns the context for the rest of the call. */
  private async checkSupervision({ types }: Supervision, task: PipelineTask): Promise<TaskContext> {
    throwIfErrors(validateTypes(types));
    const corpus = await this.getCorpus(task);
    task.onEvent?.({
      kind: 'absentSeeds',
      seeds: types.flatMap(({ seeds }) => seeds.filter((seed) => corpus.locate(seed).count === 0)),
    });
    return createTaskContext(task);
  }

  private async activateTagger(supervision: Supervision, task: PipelineTask): Promise<TrainedTagger> {
    const context = await this.checkSupervision(supervision, task);
    const tagger = await this.taggers.activate(
      await this.preparation.getTrainer(context),
      supervision,
      context,
    );
    task.onEvent?.({ kind: 'trained', report: tagger.report });
    return tagger;
  }

  private getActiveMentions(): CorpusMentions | undefined {
    const tagger = this.taggers.activeTagger;
    return tagger && new CorpusMentions(tagger, this.documents);
  }
}
