import { LRUCache } from 'lru-cache';
import { isSeen, type TermList } from '../../project/term-lists.ts';
import { CONFIG } from '../config.ts';
import type { TermEmbeddingIndex } from '../spans/term-embedding-index.ts';
import type { TaskContext } from '../task.ts';
import { NO_CORRECTION_EXAMPLES, type CorrectionExamples } from './correction-examples.ts';
import { MentionDetector } from './mention-detector.ts';
import { DEFAULT_PROMPT_TEMPLATE } from './names.ts';
import { trainSeenTypes, type SeenTypes } from './seen-types.ts';
import { createTrainingContext, type TrainingContext } from './training-context.ts';
import type { TrainingReport } from './training-report.ts';
import { TypeClassifier } from './type-classifier.ts';
import { buildZeroShotTypes } from './zero-shot-types.ts';

export interface TrainingResult {
  detector: MentionDetector;
  report: TrainingReport;
}

/** Builds the zero-shot types among `lists`, and returns a detector for those and `seenTypes`. */
export async function addZeroShotTypes(
  context: TrainingContext,
  lists: readonly TermList[],
  seenTypes: SeenTypes,
  corrections = NO_CORRECTION_EXAMPLES,
  task: TaskContext = {},
): Promise<TrainingResult> {
  const { byKey, weights } = context.termIndex;
  const zeroShotLists = lists.filter((list) => !isSeen(list));
  const zeroShotTypes = await buildZeroShotTypes(context, zeroShotLists, seenTypes, corrections, task);
  const pseudoSeedTexts = Object.fromEntries(
    zeroShotTypes.map(({ list, pseudoSeeds }) => [list.id, pseudoSeeds.map(({ text }) => text)]),
  );
  return {
    detector: new MentionDetector(
      new TypeClassifier([...seenTypes.types, ...zeroShotTypes], byKey, weights.minSenseSimilarity),
      weights.detectorWeights,
    ),
    report: {
      ...seenTypes.report,
      unreviewedTerms: { ...seenTypes.report.unreviewedTerms, ...pseudoSeedTexts },
    },
  };
}

/**
 * Trains types on a fully encoded corpus. It caches the most recent heads, by their seen types and
 * corrections.
 */
export class Trainer {
  readonly context: TrainingContext;
  private readonly cache = new LRUCache<string, SeenTypes>({ max: CONFIG.typing.training.headCacheSize });

  private constructor(context: TrainingContext) {
    this.context = context;
  }

  static async create(termIndex: TermEmbeddingIndex, task: TaskContext): Promise<Trainer> {
    return new Trainer(await createTrainingContext(termIndex, DEFAULT_PROMPT_TEMPLATE, task));
  }

  get termIndex(): TermEmbeddingIndex {
    return this.context.termIndex;
  }

  async train(
    lists: readonly TermList[],
    task: TaskContext,
    corrections: CorrectionExamples = NO_CORRECTION_EXAMPLES,
  ): Promise<TrainingResult> {
    const seenLists = lists.filter(isSeen);
    const cacheKey =
      corrections.cacheKey +
      JSON.stringify(seenLists, (_, value: unknown) => (value instanceof Map ? [...value] : value));
    const seenTypes =
      this.cache.get(cacheKey) ??
      (await trainSeenTypes(this.context, seenLists, CONFIG.typing.enrichment.termCount, task, corrections));
    this.cache.set(cacheKey, seenTypes);
    return addZeroShotTypes(this.context, lists, seenTypes, corrections, task);
  }
}
