import { range, sumBy } from '../../lib/collections.ts';
import type { Words } from '../../text/words.ts';
import { CONFIG } from '../config.ts';
import type { Encoder } from './encoder.ts';

/** Encodes `sentences` at the encoder's full concurrency, as the pipeline does. Returns words per second. */
async function measureThroughput(
  encoder: Required<Encoder>,
  sentences: Iterator<Words>,
  wordsPerCall: number,
): Promise<number> {
  const startTime = performance.now();
  /** Encodes batches until `sentences` is exhausted, and returns their total word count. */
  async function encodeRemainingBatches(): Promise<number> {
    const batch: Words[] = [];
    let wordCount = 0;
    for (
      let next;
      wordCount < wordsPerCall && !(next = sentences.next()).done;
      wordCount += next.value.length
    )
      batch.push(next.value);
    if (wordCount === 0) return 0;
    await encoder.encodeWords(batch);
    return wordCount + (await encodeRemainingBatches());
  }
  const wordCounts = await Promise.all(range(encoder.batchLimits.concurrency).map(encodeRemainingBatches));
  return (1000 * sumBy(wordCounts, (wordCount) => wordCount)) / (performance.now() - startTime);
}

/** Yields `sentences` cyclically until at least `wordCount` words have been yielded. */
function* cycleSentences(sentences: readonly Words[], wordCount: number): Generator<Words> {
  for (let i = 0; wordCount > 0; wordCount -= sentences[i++ % sentences.length].length)
    yield sentences[i % sentences.length];
}

/**
 * Returns the uncached throughput of `encoder`, in words per second. `warmUpSentences` load the model, and are not
 * timed. `timedSentences` are encoded once, or cyclically for about `durationSeconds` if that is given.
 */
export async function measureSpeed(
  encoder: Required<Encoder>,
  warmUpSentences: readonly Words[],
  timedSentences: readonly Words[],
  durationSeconds?: number,
): Promise<number> {
  const { warmUpCallDivisor } = CONFIG.encoder.speedMeasurement;
  const limits = encoder.batchLimits;
  // The concurrency includes one call that is queued for a worker.
  const workerCount = limits.concurrency - 1;
  const runWarmUp = (): Promise<number> =>
    measureThroughput(
      encoder,
      cycleSentences(warmUpSentences, (workerCount * limits.wordsPerCall) / warmUpCallDivisor),
      limits.wordsPerCall / warmUpCallDivisor,
    );
  await runWarmUp();
  const wordCount = durationSeconds
    ? durationSeconds * (await runWarmUp())
    : sumBy(timedSentences, (words) => words.length);
  const callCount = workerCount * Math.ceil(wordCount / workerCount / limits.wordsPerCall);
  return measureThroughput(encoder, cycleSentences(timedSentences, wordCount), wordCount / callCount);
}
