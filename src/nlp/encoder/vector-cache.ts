import { createBatches, sumBy } from '../../lib/collections.ts';
import { computeDigest } from '../../lib/hash.ts';
import { forEachWithYield } from '../../lib/scheduling.ts';
import type { Words } from '../../text/words.ts';
import { CONFIG } from '../config.ts';
import { reportProgress, type Step, type TaskContext } from '../task.ts';
import type { BatchLimits, Encoder } from './encoder.ts';
import { MemoryVectorCache } from './memory-vector-cache.ts';
import type { VectorStore } from './vector-store.ts';

const { defaultConcurrency, defaultWordsPerCall, encodeCosts, cacheHitCost, minBatchCost, batchCostFactor } =
  CONFIG.encoder.vectorCache;

const DEFAULT_BATCH_LIMITS: BatchLimits = {
  concurrency: defaultConcurrency,
  wordsPerCall: defaultWordsPerCall,
};

type CachedMethod = 'encodeWords' | 'encodeTexts';

/**
 * Which vectors stay in memory. `all` pins the vectors that the store discards, up to the pinned capacity. `recent`
 * uses only the LRU cache.
 */
type RetentionPolicy = 'all' | 'recent';

/** Options of a scan over many inputs. Under the policy `all`, a scan adds nothing to the LRU cache. */
export interface ScanOptions {
  task: TaskContext;
  /** The step that progress is reported under. */
  step: Step;
  /** Replaces `step` if any input is a cache miss. */
  encodingStep?: Step;
  /** Whether to pin the vectors in memory even if the store has them. */
  shouldPin?: boolean;
}

interface CostedInput {
  words: Words;
  /** In the unit of `encodeCosts`. */
  cost: number;
}

const getCost = ({ cost }: CostedInput): number => cost;

/** A read-through cache over an encoder. Keys hash the encoder's id, the method and the exact input. */
export class VectorCache {
  readonly encoder: Encoder;
  private readonly store: VectorStore;
  private readonly retentionPolicy: RetentionPolicy;
  private readonly keysByMethod = {
    encodeWords: new WeakMap<Words, string>(),
    encodeTexts: new WeakMap<Words, string>(),
  };
  private readonly memoryCache = new MemoryVectorCache();
  private readonly pendingLoads = new Map<string, Promise<Int8Array>>();

  constructor(encoder: Encoder, store: VectorStore, retentionPolicy: RetentionPolicy = 'all') {
    this.encoder = encoder;
    this.store = store;
    this.retentionPolicy = retentionPolicy;
  }

  /** Yields the packed vectors of `inputs` in order, in batches. Later batches are prefetched while the caller works. */
  async *stream(
    method: CachedMethod,
    inputs: readonly Words[],
    options?: ScanOptions,
  ): AsyncGenerator<Int8Array[]> {
    const task = options?.task ?? {};
    const { step = 'encode', encodingStep = step } = options ?? {};
    const limits = this.encoder.batchLimits ?? DEFAULT_BATCH_LIMITS;
    const costedInputs: CostedInput[] = [];
    let reportedStep = step;
    const addCostedInput = (words: Words): void => {
      const isCached = this.has(method, words);
      if (!isCached) reportedStep = encodingStep;
      costedInputs.push({ words, cost: words.length * (isCached ? cacheHitCost : encodeCosts[method]) });
    };
    await forEachWithYield(inputs, addCostedInput, task.signal);
    const totalCost = sumBy(costedInputs, getCost);
    // Batches of equal cost, and at least one per worker. The concurrency is the worker count plus one.
    const batchCount = Math.max(limits.concurrency - 1, Math.ceil(totalCost / limits.wordsPerCall));
    const maxBatchCost = Math.max(minBatchCost, (batchCostFactor * totalCost) / batchCount);
    const batches = createBatches(costedInputs, maxBatchCost, getCost);
    const prefetchQueue: Promise<Int8Array[]>[] = [];
    let completedCost = 0;
    let nextBatchIndex = 0;
    for (const batch of batches) {
      await reportProgress(task, reportedStep, completedCost, totalCost);
      while (prefetchQueue.length < limits.concurrency && nextBatchIndex < batches.length) {
        const batchInputs = batches[nextBatchIndex++].map(({ words }) => words);
        const prefetch = this.fetchBatch(method, batchInputs, options);
        // After an error or a cancellation, the remaining prefetches are never awaited.
        prefetch.catch(() => undefined);
        prefetchQueue.push(prefetch);
      }
      yield await prefetchQueue.shift()!;
      completedCost += sumBy(batch, getCost);
    }
  }

  /** Returns the packed vectors of `inputs` in order. */
  async get(method: CachedMethod, inputs: readonly Words[], options?: ScanOptions): Promise<Int8Array[]> {
    const results: Int8Array[] = [];
    for await (const batch of this.stream(method, inputs, options)) results.push(...batch);
    return results;
  }

  /** Encodes and caches the word vectors of the uncached `sentences`. Returns early once the cache is full. */
  async precomputeWordVectors(sentences: readonly Words[], task: TaskContext): Promise<void> {
    const uncachedSentences: Words[] = [];
    await forEachWithYield(
      sentences,
      (words) => this.has('encodeWords', words) || uncachedSentences.push(words),
      task.signal,
    );
    let encodedCount = 0;
    for await (const batch of this.stream('encodeWords', uncachedSentences, { task, step: 'encode' })) {
      encodedCount += batch.length;
      if (!this.has('encodeWords', uncachedSentences[encodedCount - 1])) return;
    }
  }

  private has(method: CachedMethod, words: Words): boolean {
    const key = this.getKey(method, words);
    return this.memoryCache.get(key) !== undefined || this.store.has(key);
  }

  /** Concurrent requests for one key await a single load. */
  private fetchBatch(
    method: CachedMethod,
    inputs: readonly Words[],
    options?: ScanOptions,
  ): Promise<Int8Array[]> {
    const keys = inputs.map((words) => this.getKey(method, words));
    const inputsToLoad = new Map(
      keys.flatMap((key, i) =>
        this.memoryCache.get(key) || this.pendingLoads.has(key) ? [] : [[key, inputs[i]]],
      ),
    );
    if (inputsToLoad.size > 0) {
      const batchLoad = this.loadVectors(method, inputsToLoad, options).finally(() =>
        inputsToLoad.forEach((_, key) => this.pendingLoads.delete(key)),
      );
      for (const key of inputsToLoad.keys())
        this.pendingLoads.set(
          key,
          batchLoad.then((vectorsByKey) => vectorsByKey.get(key)!),
        );
    }
    return Promise.all(keys.map(async (key) => this.memoryCache.get(key) ?? this.pendingLoads.get(key)!));
  }

  /**
   * Reads vectors from the store, and encodes and stores the misses. A key that the store reported can still miss, for
   * example after the browser evicts its storage.
   */
  private async loadVectors(
    method: CachedMethod,
    inputsByKey: ReadonlyMap<string, Words>,
    options?: ScanOptions,
  ): Promise<Map<string, Int8Array>> {
    const keys = [...inputsByKey.keys()];
    const storedVectors = await this.store.get(keys);
    const missingKeys = keys.filter((_, i) => !storedVectors[i]);
    const encodedVectors =
      missingKeys.length > 0
        ? await this.encoder[method](missingKeys.map((key) => inputsByKey.get(key)!))
        : [];
    const encodedByKey = new Map(missingKeys.map((key, i) => [key, encodedVectors[i]]));
    if (encodedByKey.size > 0) await this.store.put(encodedByKey);
    const vectorsByKey = new Map(keys.map((key, i) => [key, storedVectors[i] ?? encodedByKey.get(key)!]));
    vectorsByKey.forEach((vectors, key) => {
      if (this.retentionPolicy === 'recent') return this.memoryCache.addRecent(key, vectors);
      const isPinned = (options?.shouldPin || !this.store.has(key)) && this.memoryCache.tryPin(key, vectors);
      if (!options && !isPinned) this.memoryCache.addRecent(key, vectors);
    });
    return vectorsByKey;
  }

  private getKey(method: CachedMethod, words: Words): string {
    return this.keysByMethod[method].getOrInsertComputed(words, () =>
      computeDigest([this.encoder.info.id, method, ...words].join('\n')),
    );
  }
}
