import { availableParallelism } from 'node:os';
import { sumBy, topK } from '../../src/lib/collections.ts';
import { collectDistinctSentences } from '../../src/nlp/corpus/corpus-index.ts';
import { getBackendName, type Backend } from '../../src/nlp/encoder/encoder.ts';
import type { ModelName } from '../../src/project/model.ts';
import { getSpanText, segmentText } from '../../src/text/segment.ts';
import { readDataFile } from '../data.ts';
import { computeMedian } from '../statistics.ts';
import { printRows } from '../table.ts';
import { findWorkerUrl, runInTab, startWorker } from './browser.ts';
import { installStockPipeline, timeStockPipeline } from './stock.ts';

const WARM_UP_SENTENCE_COUNT = 100;
/** Timed for each configuration in the grid search for the stock pipeline. */
const TUNING_SENTENCE_COUNT = 250;
const TIMED_SENTENCE_COUNT = 1200;
/** In sentences. */
const BATCH_SIZES = [1, 2, 4, 8, 16, 32];
const RUN_COUNT = 3;

interface StockSettings {
  threadCount: number;
  batchSize: number;
}

const countWords = (texts: readonly string[]): number =>
  sumBy(texts.flatMap(segmentText), ({ words }) => words.length);

/** Returns the settings with which the stock pipeline encodes `timedTexts` fastest. */
async function tuneStockPipeline(warmUpTexts: string[], timedTexts: string[]): Promise<StockSettings> {
  const coreCount = availableParallelism();
  const results: (StockSettings & { seconds: number })[] = [];
  for (const threadCount of new Set([1, 2, 4, 8, coreCount].filter((count) => count <= coreCount))) {
    const durations = await timeStockPipeline(warmUpTexts, timedTexts, threadCount, BATCH_SIZES);
    results.push(...BATCH_SIZES.map((batchSize, i) => ({ threadCount, batchSize, seconds: durations[i] })));
  }
  return topK(results, 1, ({ seconds }) => -seconds)[0];
}

function measureAppEncoder(
  modelName: ModelName,
  warmUpTexts: string[],
  timedTexts: string[],
): Promise<{ wordsPerSecond: number; backend: Backend }> {
  return runInTab(async ({ page }) => {
    // The page is unaware of this measurement, so it would otherwise fill its offline cache at the same time.
    await page.getByText('Ready offline').waitFor();
    const callWorker = await startWorker(page, findWorkerUrl('measure'));
    const backend = (await callWorker<Backend[]>('listBackends')).at(-1)!;
    const modelUrl = `${page.url()}models/${modelName}/`;
    return {
      wordsPerSecond: await callWorker<number>('measureSpeed', modelUrl, backend, warmUpTexts, timedTexts),
      backend,
    };
  });
}

/**
 * Measures the words per second of both built-in models and of the stock pipeline, in interleaved runs on the
 * same distinct sentences. Prints a table, and returns the ratio of each model's median to that of the stock
 * pipeline.
 */
export async function measureThroughput(dataDirectory: string): Promise<Record<string, number>> {
  const documents = await readDataFile(dataDirectory, 'stackoverflow/corpus.jsonl');
  const distinctTexts = (await collectDistinctSentences(documents)).map(({ words }) => getSpanText(words));
  const warmUpTexts = distinctTexts.slice(0, WARM_UP_SENTENCE_COUNT);
  const timedTexts = distinctTexts.slice(
    WARM_UP_SENTENCE_COUNT,
    WARM_UP_SENTENCE_COUNT + TIMED_SENTENCE_COUNT,
  );
  const timedWordCount = countWords(timedTexts);
  await installStockPipeline();
  const { threadCount, batchSize } = await tuneStockPipeline(
    warmUpTexts,
    timedTexts.slice(0, TUNING_SENTENCE_COUNT),
  );
  const speedsByEncoder = { stock: [] as number[], fast: [] as number[], accurate: [] as number[] };
  const settingsByEncoder: Record<string, string> = {
    stock: `${threadCount} threads, ${batchSize} sentences a call`,
  };
  for (let run = 0; run < RUN_COUNT; run++) {
    const [stockSeconds] = await timeStockPipeline(warmUpTexts, timedTexts, threadCount, [batchSize]);
    speedsByEncoder.stock.push(timedWordCount / stockSeconds);
    for (const modelName of ['fast', 'accurate'] as const) {
      const { wordsPerSecond, backend } = await measureAppEncoder(modelName, warmUpTexts, timedTexts);
      speedsByEncoder[modelName].push(wordsPerSecond);
      settingsByEncoder[modelName] = getBackendName(backend);
    }
  }
  const computeSpeedup = (speeds: number[]): number =>
    computeMedian(speeds) / computeMedian(speedsByEncoder.stock);
  printRows([
    [`${timedWordCount} words`, 'Settings', 'Words a second', 'Each run', 'To stock'],
    ...Object.entries(speedsByEncoder).map(([encoderName, speeds]) => [
      encoderName,
      settingsByEncoder[encoderName],
      computeMedian(speeds).toFixed(),
      speeds.map(Math.round).join(', '),
      computeSpeedup(speeds).toFixed(2),
    ]),
  ]);
  const duplicateFraction = 1 - countWords(distinctTexts) / countWords(documents.map(({ text }) => text));
  console.log(
    `Not counted above: repeated sentences spare ${(100 * duplicateFraction).toFixed(1)}% of this corpus's words.\n`,
  );
  return {
    fastVsStock: computeSpeedup(speedsByEncoder.fast),
    accurateVsStock: computeSpeedup(speedsByEncoder.accurate),
  };
}
