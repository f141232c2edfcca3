import { throwIfErrors } from '../lib/errors.ts';
import { measureCorpusSize, validateCorpusSize } from '../project/limits.ts';
import { validateCorpus } from '../project/validation.ts';
import { CONFIG } from './config.ts';
import { collectDistinctSentences, countPrefixSentences, type Sentence } from './corpus/corpus-index.ts';
import { Corpus } from './corpus/corpus.ts';
import { VectorCache } from './encoder/vector-cache.ts';
import { NO_STORE } from './encoder/vector-store.ts';
import type { PipelineOptions } from './pipeline-types.ts';
import { TermEmbeddingIndex } from './spans/term-embedding-index.ts';
import { Stage } from './stage.ts';
import { reportProgress, type TaskContext } from './task.ts';
import { Trainer } from './typing/trainer.ts';
import type { PretrainedWeights } from './weights/pretrained-weights.ts';

interface IndexedCorpus {
  corpus: Corpus;
  cache: VectorCache;
  weights: PretrainedWeights;
}

/** Returns how many leading `sentences` a provisional index is fitted on. */
function countProvisionalSentences(sentences: readonly Sentence[]): number {
  const { provisionalWords } = CONFIG.pipeline;
  const isSmall = countPrefixSentences(sentences, 2 * provisionalWords) === sentences.length;
  return isSmall ? sentences.length : countPrefixSentences(sentences, provisionalWords);
}

/** Indexes the documents while the model loads and encodes the first sentences. */
async function indexCorpus(
  { documents, model, store = NO_STORE, sampleWords = CONFIG.pipeline.sampleWords }: PipelineOptions,
  task: TaskContext,
): Promise<IndexedCorpus> {
  await reportProgress(task, 'index');
  throwIfErrors([...validateCorpus(documents), ...validateCorpusSize(await measureCorpusSize(documents))]);
  const sentences = await collectDistinctSentences(documents);
  async function openCache(): Promise<VectorCache> {
    const cache = new VectorCache((await model).encoder, await store);
    const prefetched = sentences.slice(0, countProvisionalSentences(sentences)).map(({ words }) => words);
    // The first stage that needs these vectors joins this request, and reports its failure.
    cache.get('encodeWords', prefetched).catch(() => undefined);
    return cache;
  }
  async function openCorpus(): Promise<Corpus> {
    const corpus = await Corpus.open(sentences, sampleWords);
    await reportProgress(task, 'model');
    return corpus;
  }
  const [cache, corpus] = await Promise.all([openCache(), openCorpus()]);
  return { corpus, cache, weights: (await model).weights };
}

/**
 * The stages of the pipeline that do not depend on supervision: corpus, term embeddings, trainer. Each getter runs the
 * earlier stages that it needs, so they can be called in any order and concurrently.
 */
export class Preparation {
  private readonly options: PipelineOptions;
  private readonly corpusStage = new Stage<IndexedCorpus>();
  private provisionalStage = new Stage<TermEmbeddingIndex>();
  private readonly indexStage = new Stage<TermEmbeddingIndex>();
  private readonly trainerStage = new Stage<Trainer>();

  constructor(options: PipelineOptions) {
    this.options = options;
  }

  /** Undefined until `getTrainer` has completed. */
  get trainer(): Trainer | undefined {
    return this.trainerStage.value;
  }

  /** Ignores the signal: indexing cannot be resumed, and every later call needs it. */
  getCorpus({ onProgress }: TaskContext = {}): Promise<IndexedCorpus> {
    return this.corpusStage.get({ onProgress }, (task) => indexCorpus(this.options, task));
  }

  /**
   * Returns the full index if it exists, and otherwise one of the first few thousand words. The first contexts of `seeds`
   * are encoded at the same time.
   */
  async getProvisionalIndex(seeds: readonly string[], task: TaskContext = {}): Promise<TermEmbeddingIndex> {
    const existing = this.indexStage.value ?? this.provisionalStage.value;
    if (existing) return existing;
    const { corpus, cache, weights } = await this.getCorpus(task);
    const seedSentences = seeds
      .flatMap((seed) =>
        corpus.locate(seed).occurrences.slice(0, CONFIG.spans.termIndex.provisionalContextCount),
      )
      .map(({ sentence }) => corpus.sentences[sentence].words);
    const sentenceCount = countProvisionalSentences(corpus.sample);
    const [, index] = await Promise.all([
      cache.get('encodeWords', seedSentences),
      sentenceCount === corpus.sample.length
        ? this.getIndex(task)
        : this.provisionalStage.get(task, async (stageTask) => {
            const fitted = await TermEmbeddingIndex.fit(corpus, cache, weights, sentenceCount, stageTask);
            if (!this.indexStage.value) this.publishStatus(fitted, false);
            return fitted;
          }),
    ]);
    return this.indexStage.value ?? index;
  }

  /** Returns the term embeddings of the whole sample. */
  async getIndex(task: TaskContext = {}): Promise<TermEmbeddingIndex> {
    const { corpus, cache, weights } = await this.getCorpus(task);
    return this.indexStage.get(task, async (stageTask) => {
      const index = await TermEmbeddingIndex.fit(corpus, cache, weights, corpus.sample.length, stageTask);
      // Releases the provisional index.
      this.provisionalStage = new Stage();
      this.publishStatus(index, false);
      return index;
    });
  }

  async getTrainer(task: TaskContext = {}): Promise<Trainer> {
    const index = await this.getIndex(task);
    return this.trainerStage.get(task, async (stageTask) => {
      const trainer = await Trainer.create(index, stageTask);
      this.publishStatus(index, true);
      return trainer;
    });
  }

  private publishStatus({ groups }: TermEmbeddingIndex, isPrepared: boolean): void {
    this.options.onStatus?.({ variantGroups: groups, isPrepared });
  }
}
