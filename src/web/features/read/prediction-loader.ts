import { LRUCache } from 'lru-cache';
import { createQueue } from '../../../lib/queue.ts';
import type { Mention, Range } from '../../../text/document.ts';
import type { Training } from '../../session/pipeline-connection.ts';
import type { Session } from '../../session/session.ts';

const MAX_CACHED_BLOCKS = 500;

export const getBlockKey = (documentIndex: number, { start, end }: Range): string =>
  `${documentIndex} ${start} ${end}`;

/** Fetches and caches the active tagger's predictions for blocks of text, before the threshold and corrections apply. */
export class PredictionLoader {
  private readonly session: Session;
  private readonly enqueue = createQueue();
  private readonly caches = new WeakMap<Training, LRUCache<string, Mention[]>>();

  constructor(session: Session) {
    this.session = session;
  }

  /** The cache of the active tagger, by block key. Undefined if no tagger is trained. */
  private get cache(): LRUCache<string, Mention[]> | undefined {
    const { training } = this.session.connection.store.getState();
    return (
      training && this.caches.getOrInsertComputed(training, () => new LRUCache({ max: MAX_CACHED_BLOCKS }))
    );
  }

  getCachedPredictions(documentIndex: number, block: Range): Mention[] | undefined {
    return this.cache?.get(getBlockKey(documentIndex, block));
  }

  /**
   * Requests run one at a time in call order, so the first block of a page is highlighted first. Returns undefined if
   * `signal` is aborted before the request starts, if no tagger is trained, or if the pipeline fails.
   */
  async fetchPredictions(
    documentIndex: number,
    block: Range,
    signal?: AbortSignal,
  ): Promise<Mention[] | undefined> {
    const key = getBlockKey(documentIndex, block);
    return (
      this.cache?.get(key) ??
      this.enqueue(async () => {
        const { cache } = this;
        if (!cache || signal?.aborted) return undefined;
        if (cache.has(key)) return cache.get(key);
        // `signal` is not forwarded: a request that has started completes, and fills the cache.
        const predictions = await this.session.scheduler.query((pipeline) =>
          pipeline.predictRange(documentIndex, { start: block.start, end: block.end }),
        );
        if (predictions) cache.set(key, predictions);
        return predictions;
      })
    );
  }
}
