import type { DataOptions } from '../../bench/options.ts';
import type { RankerWeights } from '../../src/nlp/weights/pretrained-weights.ts';
import { deserializeRanker, serializeRanker, type StoredRanker } from '../../src/nlp/weights/weight-files.ts';
import { BENCHMARK_SOURCES } from '../sources.ts';
import { getHeldOutPath, getShippedPath, readHeldOutWeights, writeJson } from '../weight-files.ts';
import { collectRankingExamples, type SetSource } from './examples.ts';
import { trainRanker } from './listnet.ts';

/**
 * Each benchmark source is held out alone for its evaluation, and all together for the episodes that train
 * the span weights.
 */
const HELD_OUT_COMBINATIONS = [...BENCHMARK_SOURCES.map((sourceName) => [sourceName]), BENCHMARK_SOURCES];

const getFileStem = (weightSetName: string): string => `${weightSetName}-ranker`;

/** Trains and writes a ranker for each of `HELD_OUT_COMBINATIONS`, and with `includesShipped` the shipped one too. */
export async function writeRankers(
  weightSetName: string,
  options: DataOptions,
  { includesShipped, customSource }: { includesShipped?: boolean; customSource?: SetSource } = {},
): Promise<void> {
  const fileStem = getFileStem(weightSetName);
  const examples = await collectRankingExamples(weightSetName, options, { customSource });
  const trainWeights = (heldOutSources: readonly string[]): StoredRanker =>
    serializeRanker(trainRanker(examples.filter(({ sourceName }) => !heldOutSources.includes(sourceName))));
  // The shipped file must be written first, because the held-out paths contain its digest.
  if (includesShipped) await writeJson(getShippedPath(fileStem), trainWeights([]));
  for (const heldOutSources of HELD_OUT_COMBINATIONS)
    await writeJson(await getHeldOutPath(fileStem, heldOutSources), trainWeights(heldOutSources));
}

/** `heldOutSources` must be one of `HELD_OUT_COMBINATIONS`. The ranker is trained if it is not cached. */
export async function loadHeldOutRanker(
  weightSetName: string,
  heldOutSources: readonly string[],
  options: DataOptions,
): Promise<RankerWeights> {
  return deserializeRanker(
    await readHeldOutWeights<StoredRanker>(getFileStem(weightSetName), heldOutSources, () =>
      writeRankers(weightSetName, options),
    ),
  );
}
