// The `Stored` types define the keys of the shipped JSON files. Those keys and their order must not change.
import { isModelName } from '../../project/model.ts';
import type { PretrainedWeights, ProposalKind, RankerWeights, FeatureWeights } from './pretrained-weights.ts';

const SIGNIFICANT_DIGITS = 4;
/** The largest magnitude of a quantized value. It is below 127 because the step is rounded. */
const MAX_QUANTIZED_VALUE = 126;

/** A symmetric matrix, quantized except for its diagonal. */
interface StoredMatrix {
  diagonal: number[];
  step: number;
  /** The strictly lower triangle in row-major order, as base64 of signed bytes in units of `step`. */
  below: string;
}

/** The pretrained weights without the ranker, which is trained and stored separately. */
export type SpanWeights = Omit<PretrainedWeights, 'ranker'>;

/** The JSON form of `SpanWeights`. */
export interface StoredSpanWeights {
  leastLikeness: number;
  finder: Record<ProposalKind, FeatureWeights>;
  join: number[];
  metric?: StoredMatrix;
}

/** The JSON form of `RankerWeights`. */
export interface StoredRanker {
  pairs: string[];
  traits: string[];
  centre: number[];
  gain: number[];
  values: number[];
}

const roundWeight = (value: number): number => Number(value.toPrecision(SIGNIFICANT_DIGITS));

function serializeMatrix(matrix: Float32Array): StoredMatrix {
  const size = Math.sqrt(matrix.length);
  const lowerTriangle = matrix.filter((_, index) => index % size < Math.floor(index / size));
  const maxMagnitude = lowerTriangle.reduce((max, value) => Math.max(max, Math.abs(value)), 0);
  const step = roundWeight(maxMagnitude / MAX_QUANTIZED_VALUE);
  return {
    diagonal: Array.from({ length: size }, (_, i) => roundWeight(matrix[i * size + i])),
    step,
    below: Uint8Array.from(lowerTriangle, (value) => Math.round(value / step)).toBase64(),
  };
}

function deserializeMatrix({ diagonal, step, below }: StoredMatrix): Float32Array {
  const size = diagonal.length;
  const quantized = Int8Array.from(Uint8Array.fromBase64(below));
  const matrix = new Float32Array(size * size);
  for (let row = 0, offset = 0; row < size; row++) {
    matrix[row * size + row] = diagonal[row];
    for (let column = 0; column < row; column++)
      matrix[row * size + column] = matrix[column * size + row] = step * quantized[offset++];
  }
  return matrix;
}

export function serializeSpanWeights(weights: SpanWeights): StoredSpanWeights {
  return {
    leastLikeness: weights.minSenseSimilarity,
    finder: weights.detectorWeights,
    join: Array.from(weights.boundaryWeights, roundWeight),
    metric: weights.mahalanobisMatrix && serializeMatrix(weights.mahalanobisMatrix),
  };
}

export function deserializeSpanWeights(stored: StoredSpanWeights): SpanWeights {
  return {
    minSenseSimilarity: stored.leastLikeness,
    detectorWeights: stored.finder,
    boundaryWeights: Float32Array.from(stored.join),
    mahalanobisMatrix: stored.metric && deserializeMatrix(stored.metric),
  };
}

export function serializeRanker(weights: RankerWeights): StoredRanker {
  return {
    pairs: weights.pairFeatureNames,
    traits: weights.candidateFeatureNames,
    centre: Array.from(weights.mean, roundWeight),
    gain: Array.from(weights.inverseStd, roundWeight),
    values: Array.from(weights.values, roundWeight),
  };
}

export function deserializeRanker(stored: StoredRanker): RankerWeights {
  return {
    pairFeatureNames: stored.pairs,
    candidateFeatureNames: stored.traits,
    mean: Float32Array.from(stored.centre),
    inverseStd: Float32Array.from(stored.gain),
    values: Float32Array.from(stored.values),
  };
}

// Each set has a module that imports its JSON statically, because Vite's dev server fails on a dynamic import with attributes.
const LOADERS = {
  accurate: () => import('./accurate.ts'),
  fast: () => import('./fast.ts'),
  other: () => import('./other.ts'),
};

export const WEIGHT_SET_NAMES = Object.keys(LOADERS);

/** Each built-in model has a weight set. Any other `model` gets `other`, which uses only similarities and spelling. */
export function getWeightSetName(model: string): keyof typeof LOADERS {
  return isModelName(model) ? model : 'other';
}

export async function loadWeights(model: string): Promise<PretrainedWeights> {
  const { spans, ranker } = (await LOADERS[getWeightSetName(model)]()).default;
  return { ...deserializeSpanWeights(spans), ranker: deserializeRanker(ranker) };
}
