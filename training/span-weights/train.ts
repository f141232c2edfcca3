import type { DataOptions } from '../../bench/options.ts';
import { logMessage } from '../../src/cli/io/progress-line.ts';
import type { SpanWeights } from '../../src/nlp/weights/weight-files.ts';
import { loadHeldOutRanker } from '../ranker/files.ts';
import { BENCHMARK_SOURCES, encodeSources, isPortableWeightSet } from '../sources.ts';
import { fitEmbeddingWeights, type CorpusStatistics } from './corpus-statistics.ts';
import { fitDetectorWeights, type LabeledProposal } from './detector-weights.ts';
import { runEpisodes } from './episodes.ts';

const EPISODES_PER_SOURCE = 80;

/** The training data from one source under one model. */
export interface SpanTrainingData {
  sourceName: string;
  statistics: CorpusStatistics;
  proposals: LabeledProposal[];
}

export async function collectSpanTrainingData(
  weightSetName: string,
  options: DataOptions,
): Promise<SpanTrainingData[]> {
  const ranker = await loadHeldOutRanker(weightSetName, BENCHMARK_SOURCES, options);
  const trainingData: SpanTrainingData[] = [];
  for await (const { modelName, sources, exampleFraction, createPipeline } of encodeSources(
    weightSetName,
    options,
  )) {
    for (const { name: sourceName, documents, sentences, statistics } of sources) {
      logMessage(`${modelName}: running projects on ${sourceName}`);
      const pipeline = createPipeline(documents, ranker);
      const proposals = await runEpisodes(pipeline, sentences, exampleFraction * EPISODES_PER_SOURCE);
      trainingData.push({ sourceName, statistics, proposals });
    }
  }
  return trainingData;
}

export function fitSpanWeights(
  weightSetName: string,
  trainingData: readonly SpanTrainingData[],
): SpanWeights {
  return {
    ...fitEmbeddingWeights(
      trainingData.map(({ statistics }) => statistics),
      isPortableWeightSet(weightSetName),
    ),
    detectorWeights: fitDetectorWeights(trainingData.flatMap(({ proposals }) => proposals)),
  };
}
