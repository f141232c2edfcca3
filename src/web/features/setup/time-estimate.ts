import { SAMPLE_WORD_COUNT, type CorpusSize } from '../../../project/limits.ts';
import { isModelName, type ModelName } from '../../../project/model.ts';

/** The attributes of a custom model that determine its encoding time. */
export interface ModelShape {
  /** The 1-based output layer, which is the number of layers that run. */
  layer: number;
  dimensions: number;
}

/** The encoding time per word, relative to that of `fast`. It converts one model's measured speed to another's. */
const RELATIVE_COST: Record<ModelName, number> = { accurate: 3.3, fast: 1 };
const FAST_MODEL_SHAPE: ModelShape = { layer: 5, dimensions: 384 };
/** The encoding time grows as `dimensions` to this power, which is fitted to `accurate`. */
const DIMENSIONS_EXPONENT = Math.log2(RELATIVE_COST.accurate);
/** The encoder counts punctuation marks as words, whereas `CorpusSize.wordCount` splits only at whitespace. */
const ENCODER_WORDS_PER_CORPUS_WORD = 1.12;
/** The cost of scoring the types' names, as an equivalent number of encoded words. */
const MAX_NAME_SCORING_WORDS: Record<ModelName, number> = { accurate: 20_000, fast: 5000 };
/** Limits the cost of scoring the types' names for a small corpus. */
const MAX_NAME_SCORING_WORDS_PER_WORD = 3;
const STARTUP_SECONDS = 2;
/** The throughput of the pipeline's stages other than the encoder. */
const PIPELINE_WORDS_PER_SECOND = 80_000;

export interface TimeEstimate {
  /** The time until training can start. */
  preparationSeconds: number;
  /** The time to encode the words outside the sample. */
  backgroundSeconds: number;
}

function computeRelativeCost(model: ModelName | ModelShape): number {
  if (isModelName(model)) return RELATIVE_COST[model];
  return (
    (model.layer / FAST_MODEL_SHAPE.layer) *
    (model.dimensions / FAST_MODEL_SHAPE.dimensions) ** DIMENSIONS_EXPONENT
  );
}

function findClosestBuiltInModel(model: ModelName | ModelShape): ModelName {
  if (isModelName(model)) return model;
  return model.dimensions > FAST_MODEL_SHAPE.dimensions ? 'accurate' : 'fast';
}

/** Assumes that no vectors are stored yet. `speeds` is in words per second, and must have at least one model. */
export function estimateTime(
  size: CorpusSize,
  model: ModelName | ModelShape,
  speeds: Partial<Record<ModelName, number>>,
): TimeEstimate {
  const closestModel = findClosestBuiltInModel(model);
  const measuredModel = speeds[closestModel] ? closestModel : closestModel === 'fast' ? 'accurate' : 'fast';
  const wordsPerSecond = (speeds[measuredModel]! * RELATIVE_COST[measuredModel]) / computeRelativeCost(model);
  const wordCount = ENCODER_WORDS_PER_CORPUS_WORD * size.wordCount;
  const sampleWordCount = Math.min(wordCount, SAMPLE_WORD_COUNT);
  const nameWordCount = Math.min(
    MAX_NAME_SCORING_WORDS[closestModel],
    MAX_NAME_SCORING_WORDS_PER_WORD * wordCount,
  );
  return {
    preparationSeconds:
      STARTUP_SECONDS +
      (sampleWordCount + nameWordCount) / wordsPerSecond +
      wordCount / PIPELINE_WORDS_PER_SECOND,
    backgroundSeconds: (wordCount - sampleWordCount) / wordsPerSecond,
  };
}
