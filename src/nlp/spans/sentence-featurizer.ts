import { forEachWithYield } from '../../lib/scheduling.ts';
import type { Words } from '../../text/words.ts';
import type { ScanOptions, VectorCache } from '../encoder/vector-cache.ts';
import type { SentenceFeatures } from './features.ts';
import { createSentenceFeatures, type Scaler } from './mention-features.ts';

/** Computes the features of any sentence. Its only dependency on a corpus is the `scaler` that was fitted on it. */
export class SentenceFeaturizer {
  readonly cache: VectorCache;
  readonly scaler: Scaler;
  private readonly boundaryWeights: Float32Array;

  constructor(cache: VectorCache, scaler: Scaler, boundaryWeights: Float32Array) {
    this.cache = cache;
    this.scaler = scaler;
    this.boundaryWeights = boundaryWeights;
  }

  /** Returns the features of `sentences`, which need not be in the corpus. */
  async featurize(sentences: readonly Words[]): Promise<SentenceFeatures[]> {
    const packed = await this.cache.get('encodeWords', sentences);
    return sentences.map((words, i) => this.createFeatures(words, packed[i]));
  }

  /**
   * Calls `callback` with each of `items` and the features of its sentence. Each sentence is fetched once,
   * and sentences are streamed in batches to bound memory.
   */
  async visit<Item extends { words: Words }>(
    items: readonly Item[],
    callback: (item: Item, sentence: SentenceFeatures) => void,
    options?: ScanOptions,
  ): Promise<void> {
    const groups = [...Map.groupBy(items, ({ words }) => words)];
    const sentences = groups.map(([words]) => words);
    let groupIndex = 0;
    const visitNextSentence = (packed: Int8Array): void => {
      const [words, sentenceItems] = groups[groupIndex++];
      const sentence = this.createFeatures(words, packed);
      for (const item of sentenceItems) callback(item, sentence);
    };
    for await (const batch of this.cache.stream('encodeWords', sentences, options))
      await forEachWithYield(batch, visitNextSentence, options?.task.signal);
  }

  private createFeatures(words: Words, packed: Int8Array): SentenceFeatures {
    return createSentenceFeatures({ words, packed }, this.scaler, this.boundaryWeights);
  }
}
