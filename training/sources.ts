// Loads and encodes the labeled corpora that the shipped weights are trained on.
import { extractLabeledSentences, readDataFile, type LabeledSentence } from '../bench/data.ts';
import type { DataOptions } from '../bench/options.ts';
import { openFileVectorStore } from '../src/cli/io/file-vector-store.ts';
import { logMessage } from '../src/cli/io/progress-line.ts';
import { openEncoder } from '../src/cli/models/models.ts';
import { topK } from '../src/lib/collections.ts';
import { computeHash32 } from '../src/lib/hash.ts';
import { Pipeline } from '../src/nlp/pipeline.ts';
import { PORTABLE_BOUNDARY_FEATURE_COUNT } from '../src/nlp/spans/boundaries.ts';
import type { PretrainedWeights, RankerWeights } from '../src/nlp/weights/pretrained-weights.ts';
import { MODEL_NAMES } from '../src/project/model.ts';
import type { Doc } from '../src/text/document.ts';
import {
  collectCorpusStatistics,
  fitEmbeddingWeights,
  type CorpusStatistics,
} from './span-weights/corpus-statistics.ts';

/**
 * Relative to the data directory, by source name. Never add the labels of stackoverflow or nvd: see
 * docs/results.md.
 */
const SOURCE_PATHS = {
  fewnerd: 'general/fewnerd.jsonl',
  multiconer: 'general/multiconer.jsonl',
  wetlab: 'wetlab/dev.jsonl',
  ai: 'ai/dev.jsonl',
};
/** The sources that are also benchmark domains. Each is evaluated with weights for which it was held out. */
export const BENCHMARK_SOURCES = ['wetlab', 'ai'];
const MAX_DOCUMENTS_PER_SOURCE = 6000;

/** Placeholders for the weights that are not trained yet. */
const EMPTY_WEIGHTS: PretrainedWeights = {
  boundaryWeights: new Float32Array(PORTABLE_BOUNDARY_FEATURE_COUNT),
  minSenseSimilarity: 0,
  detectorWeights: { listed: {}, unlisted: {} },
  ranker: {
    pairFeatureNames: [],
    candidateFeatureNames: [],
    mean: new Float32Array(),
    inverseStd: new Float32Array(),
    values: new Float32Array(),
  },
};

interface Source {
  name: string;
  documents: Doc[];
  sentences: LabeledSentence[];
  statistics: CorpusStatistics;
}

/** All sources, encoded by one model. */
interface EncodedSources {
  modelName: string;
  sources: Source[];
  /** The fraction of the weight set's training examples that this model contributes. */
  exampleFraction: number;
  /**
   * The pipeline's embedding weights are fitted without `BENCHMARK_SOURCES`, so none of their labels leak
   * into held-out weights.
   */
  createPipeline: (documents: Doc[], ranker?: RankerWeights) => Pipeline;
}

/** Whether the weight set must work with any encoder. */
export const isPortableWeightSet = (weightSetName: string): boolean => weightSetName === 'other';

/** Yields the sources for a built-in model's weight set once, and for the portable set once for each built-in model. */
export async function* encodeSources(
  weightSetName: string,
  options: DataOptions,
): AsyncGenerator<EncodedSources> {
  const isPortable = isPortableWeightSet(weightSetName);
  const modelNames = isPortable ? MODEL_NAMES : [weightSetName];
  for (const modelName of modelNames) {
    const encoder = await openEncoder(modelName);
    const store = await openFileVectorStore(options.cache);
    const createPipelineWithWeights = (documents: Doc[], weights: PretrainedWeights): Pipeline =>
      new Pipeline({ documents, model: { encoder, weights }, store });
    const sources: Source[] = [];
    for (const [name, path] of Object.entries(SOURCE_PATHS)) {
      logMessage(`${modelName}: reading ${name}`);
      const allDocuments = await readDataFile(options.data, path);
      const documents = topK(allDocuments, MAX_DOCUMENTS_PER_SOURCE, ({ text }) => computeHash32(text));
      const sentences = extractLabeledSentences(documents);
      const termIndex = await createPipelineWithWeights(documents, EMPTY_WEIGHTS).preparation.getIndex();
      sources.push({
        name,
        documents,
        sentences,
        statistics: await collectCorpusStatistics(termIndex, sentences),
      });
    }
    const generalSources = sources.filter(({ name }) => !BENCHMARK_SOURCES.includes(name));
    const embeddingWeights = fitEmbeddingWeights(
      generalSources.map(({ statistics }) => statistics),
      isPortable,
    );
    yield {
      modelName,
      sources,
      exampleFraction: 1 / modelNames.length,
      createPipeline: (documents, ranker = EMPTY_WEIGHTS.ranker) =>
        createPipelineWithWeights(documents, { ...EMPTY_WEIGHTS, ...embeddingWeights, ranker }),
    };
  }
}
