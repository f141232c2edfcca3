import { LRUCache } from 'lru-cache';
import type { Supervision } from '../../project/project.ts';
import { addCorrectionCounts, addVariants, buildTermLists } from '../../project/term-lists.ts';
import { createVariantIndex } from '../../project/variants.ts';
import type { Doc } from '../../text/document.ts';
import { CONFIG } from '../config.ts';
import type { TaskContext } from '../task.ts';
import { buildCorrectionExamples, removeOrphanCorrections } from './correction-examples.ts';
import { TrainedTagger } from './tagger.ts';
import type { Trainer } from './trainer.ts';

/** Trains a tagger for `supervision`. The heads are reused if only zero-shot types differ from a recent call. */
export async function trainTagger(
  trainer: Trainer,
  documents: readonly Doc[],
  supervision: Supervision,
  task: TaskContext = {},
): Promise<TrainedTagger> {
  const index = trainer.termIndex;
  const applicable = removeOrphanCorrections(supervision, documents);
  const examples = await buildCorrectionExamples(index, documents, applicable);
  const lists = addVariants(buildTermLists(applicable), createVariantIndex(index.groups, applicable.groups));
  const { detector, report } = await trainer.train(addCorrectionCounts(lists, applicable), task, examples);
  return new TrainedTagger(report, index, detector, documents);
}

/** Compares by value, since a supervision that crosses a worker boundary loses its identity. */
function serializeSupervision(supervision: Supervision): string {
  const { types, decisions, groups = [], corrections = [], testDocumentKeys = [] } = supervision;
  return JSON.stringify([types, decisions, groups, corrections, testDocumentKeys]);
}

/** The taggers of one corpus: the active one, which keeps its predictions for the corpus, and a few for previews. */
export class TaggerCache {
  private readonly documents: readonly Doc[];
  private active?: { key: string; tagger: TrainedTagger };
  private readonly previews = new LRUCache<string, Promise<TrainedTagger>>({
    max: CONFIG.pipeline.previewTaggerCacheSize,
  });

  constructor(documents: readonly Doc[]) {
    this.documents = documents;
  }

  get activeTagger(): TrainedTagger | undefined {
    return this.active?.tagger;
  }

  /** Makes the tagger for `supervision` the active one. An aborted call leaves the previous one active. */
  async activate(trainer: Trainer, supervision: Supervision, task: TaskContext): Promise<TrainedTagger> {
    const key = serializeSupervision(supervision);
    if (this.active?.key === key) return this.active.tagger;
    const tagger = await trainTagger(trainer, this.documents, supervision, task);
    task.signal?.throwIfAborted();
    this.active = { key, tagger };
    return tagger;
  }

  /** Returns a tagger for `supervision`, and leaves the active one unchanged. Concurrent calls share one training. */
  getPreview(trainer: Trainer, supervision: Supervision): Promise<TrainedTagger> {
    const key = serializeSupervision(supervision);
    let tagger = this.previews.get(key);
    if (!tagger) {
      this.previews.set(key, (tagger = trainTagger(trainer, this.documents, supervision)));
      tagger.catch(() => this.previews.delete(key));
    }
    return tagger;
  }
}
