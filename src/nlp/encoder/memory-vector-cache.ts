import { LRUCache } from 'lru-cache';
import { CONFIG } from '../config.ts';

/** A bounded in-memory cache of packed vectors. Recent entries are evicted in LRU order, and pinned entries never. */
export class MemoryVectorCache {
  private readonly recent: LRUCache<string, Int8Array>;
  private readonly pinned = new Map<string, Int8Array>();
  private readonly maxPinnedBytes: number;
  private pinnedBytes = 0;

  constructor(
    { maxRecentBytes, maxPinnedBytes }: { maxRecentBytes: number; maxPinnedBytes: number } = CONFIG.encoder
      .vectorCache,
  ) {
    this.recent = new LRUCache({
      maxSize: maxRecentBytes,
      // lru-cache throws on a size of 0, which a sentence without words has.
      sizeCalculation: (vectors) => Math.max(1, vectors.byteLength),
    });
    this.maxPinnedBytes = maxPinnedBytes;
  }

  get(key: string): Int8Array | undefined {
    return this.recent.get(key) ?? this.pinned.get(key);
  }

  /** Caches `vectors`, and evicts the least recently used entries beyond `maxRecentBytes`. */
  addRecent(key: string, vectors: Int8Array): void {
    this.recent.set(key, vectors);
  }

  /** Caches `vectors` permanently. Returns false, and caches nothing, if that would exceed `maxPinnedBytes`. */
  tryPin(key: string, vectors: Int8Array): boolean {
    if (this.pinned.has(key)) return true;
    if (this.pinnedBytes + vectors.byteLength > this.maxPinnedBytes) return false;
    this.pinnedBytes += vectors.byteLength;
    this.pinned.set(key, vectors);
    return true;
  }
}
