// Measures the accuracy loss from 8-bit quantization, with the same pipeline and weights over three encoders.
import type { Page } from '@playwright/test';
import { join } from 'node:path';
import { MODEL_CATALOG } from '../../src/cli/models/model-catalog.ts';
import { downloadCheckpoint, openEncoder } from '../../src/cli/models/models.ts';
import { DOWNLOADS_DIRECTORY } from '../../src/cli/paths.ts';
import { range, sumBy } from '../../src/lib/collections.ts';
import { createQueue } from '../../src/lib/queue.ts';
import { convertCheckpoint } from '../../src/nlp/encoder/convert.ts';
import type { Encoder, EncoderInfo, EncoderMethod } from '../../src/nlp/encoder/encoder.ts';
import { createNodeRuntime, GraphEncoder } from '../../src/nlp/encoder/node.ts';
import { skipQuantization } from '../../src/nlp/encoder/quantize.ts';
import { Pipeline, type Model } from '../../src/nlp/pipeline.ts';
import type { ModelName } from '../../src/project/model.ts';
import type { Words } from '../../src/text/words.ts';
import { loadWeightsForDomain } from '../../training/span-weights/files.ts';
import { evaluateTagging, evaluateTyping } from '../accuracy/metrics.ts';
import { readDomain, type Domain } from '../data.ts';
import type { DataOptions } from '../options.ts';
import { printTable, type Column } from '../table.ts';
import { findWorkerUrl, runInTab, startWorker } from './browser.ts';

// The full-precision encoder is slow, so each domain's corpus and test split are sampled down to about these sizes.
const CORPUS_WORD_COUNT = 30_000;
const TEST_CHARACTER_COUNT = 130_000;

const WORKER_COUNT = 2;

async function loadFullPrecisionEncoder(modelName: ModelName): Promise<Encoder> {
  const checkpoint = await downloadCheckpoint(modelName, join(DOWNLOADS_DIRECTORY, modelName));
  const files = convertCheckpoint(checkpoint, MODEL_CATALOG[modelName].exitLayer, skipQuantization);
  return GraphEncoder.load(async (fileName) => files.get(fileName)!, createNodeRuntime());
}

/** Returns an encoder that delegates round-robin to the built app's encoder workers in `page`, on WebAssembly. */
async function startBrowserEncoder(page: Page, modelName: ModelName): Promise<Encoder> {
  const workerCallers = await Promise.all(
    range(WORKER_COUNT).map(() => startWorker(page, findWorkerUrl('encoder'))),
  );
  const backend = { kind: 'wasm', workers: WORKER_COUNT, threads: 1 };
  const [info] = await Promise.all(
    workerCallers.map((callWorker) =>
      callWorker<EncoderInfo>('load', `${page.url()}models/${modelName}/`, backend),
    ),
  );
  // A worker does not support concurrent calls.
  const queues = workerCallers.map(() => createQueue());
  let callCount = 0;
  const createRemoteMethod = (method: EncoderMethod) => (inputs: readonly Words[]) => {
    const workerIndex = callCount++ % WORKER_COUNT;
    return queues[workerIndex](() => workerCallers[workerIndex]<Int8Array[]>('encode', method, inputs));
  };
  return {
    info,
    batchLimits: { concurrency: 2 * WORKER_COUNT, wordsPerCall: 1500 },
    encodeWords: createRemoteMethod('encodeWords'),
    encodeTexts: createRemoteMethod('encodeTexts'),
    encodeAnswers: createRemoteMethod('encodeAnswers'),
  };
}

/** Returns [closed typing micro-F1, open typing micro-F1, tagging F1]. */
async function evaluateModel(
  { corpus, goldDocuments, seenTypes, types }: Domain,
  model: Model,
): Promise<number[]> {
  const stride = Math.ceil(sumBy(goldDocuments, ({ text }) => text.length) / TEST_CHARACTER_COUNT);
  const testDocuments = goldDocuments.filter((_, i) => i % stride === 0);
  const pipeline = new Pipeline({ documents: corpus, model, sampleWords: CORPUS_WORD_COUNT });
  const closedSupervision = { types: seenTypes, decisions: [] };
  return [
    await evaluateTyping(pipeline, closedSupervision, testDocuments),
    await evaluateTyping(pipeline, { types, decisions: [] }, testDocuments),
    await evaluateTagging(pipeline, closedSupervision, testDocuments),
  ];
}

export function measureQuantization(
  options: DataOptions,
  modelName: ModelName,
  domains: string[],
): Promise<void> {
  return runInTab(async ({ page }) => {
    const encodersByTitle = {
      'Full precision': await loadFullPrecisionEncoder(modelName),
      '8 bits, command line': await openEncoder(modelName),
      '8 bits, page': await startBrowserEncoder(page, modelName),
    };
    const columns: Column[] = [];
    for (const domainName of domains) {
      const domain = await readDomain(options.data, domainName, 'test');
      const weights = await loadWeightsForDomain(modelName, domainName, options);
      const column: Column = {};
      for (const [title, encoder] of Object.entries(encodersByTitle))
        column[title] = await evaluateModel(domain, { encoder, weights });
      columns.push(column);
    }
    printTable(`\`${modelName}\`: closed / open / tagging F1`, domains, columns);
  });
}
