import type { DataOptions } from '../../bench/options.ts';
import type { PretrainedWeights } from '../../src/nlp/weights/pretrained-weights.ts';
import {
  deserializeSpanWeights,
  getWeightSetName,
  loadWeights,
  serializeSpanWeights,
  type StoredSpanWeights,
} from '../../src/nlp/weights/weight-files.ts';
import { loadHeldOutRanker } from '../ranker/files.ts';
import { BENCHMARK_SOURCES } from '../sources.ts';
import { getHeldOutPath, getShippedPath, readHeldOutWeights, writeJson } from '../weight-files.ts';
import { collectSpanTrainingData, fitSpanWeights } from './train.ts';

/**
 * Trains and writes the span weights with each of `BENCHMARK_SOURCES` held out, and with `includesShipped`
 * the shipped ones too.
 */
export async function writeSpanWeights(
  weightSetName: string,
  options: DataOptions,
  { includesShipped = false } = {},
): Promise<void> {
  const trainingData = await collectSpanTrainingData(weightSetName, options);
  function trainWeights(heldOutSource?: string): StoredSpanWeights {
    const includedData = trainingData.filter(({ sourceName }) => sourceName !== heldOutSource);
    return serializeSpanWeights(fitSpanWeights(weightSetName, includedData));
  }
  // The shipped file must be written first, because the held-out paths contain its digest.
  if (includesShipped) await writeJson(getShippedPath(weightSetName), trainWeights());
  for (const heldOutSource of BENCHMARK_SOURCES)
    await writeJson(await getHeldOutPath(weightSetName, [heldOutSource]), trainWeights(heldOutSource));
}

/**
 * Returns the shipped weights, unless they were trained on `domainName`. It then returns weights with that
 * domain held out.
 */
export async function loadWeightsForDomain(
  modelName: string,
  domainName: string,
  options: DataOptions,
): Promise<PretrainedWeights> {
  if (!BENCHMARK_SOURCES.includes(domainName)) return loadWeights(modelName);
  const weightSetName = getWeightSetName(modelName);
  const storedWeights = await readHeldOutWeights<StoredSpanWeights>(weightSetName, [domainName], () =>
    writeSpanWeights(weightSetName, options),
  );
  return {
    ...deserializeSpanWeights(storedWeights),
    ranker: await loadHeldOutRanker(weightSetName, [domainName], options),
  };
}
