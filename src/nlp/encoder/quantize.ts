import type { TensorValues } from './safetensors.ts';

// The fields of `QuantizedRows` and `Linear` are the tensor names in converted files. Their names and order, and the two
// epsilons, are part of the model format.

/** Lower bound of a row's maximum magnitude, which prevents division by zero. */
const ROW_EPSILON = 1e-12;
/** Added to each input scale, which prevents division by zero. */
const INPUT_SCALE_EPSILON = 1e-8;

/** A matrix whose row `r` is `scales[r]` times row `r` of `values`. */
export interface QuantizedRows {
  values: TensorValues;
  scales: Float32Array;
}

/** Quantizes a row-major `matrix` with `columnCount` columns. */
export type Quantizer = (matrix: Float32Array, columnCount: number) => QuantizedRows;

/** Symmetric 8-bit quantization, with one scale per row. */
export function quantizeRows(matrix: Float32Array, columnCount: number): QuantizedRows {
  const values = new Int8Array(matrix.length);
  const scales = new Float32Array(matrix.length / columnCount);
  for (let row = 0; row < scales.length; row++) {
    const [start, end] = [row * columnCount, (row + 1) * columnCount];
    let maxMagnitude = ROW_EPSILON;
    for (let i = start; i < end; i++) maxMagnitude = Math.max(maxMagnitude, Math.abs(matrix[i]));
    scales[row] = maxMagnitude / 127;
    for (let i = start; i < end; i++) values[i] = Math.round((matrix[i] * 127) / maxMagnitude);
  }
  return { values, scales };
}

/** The identity quantizer: the baseline for measuring the error of 8-bit quantization. */
export function skipQuantization(matrix: Float32Array, columnCount: number): QuantizedRows {
  return { values: matrix, scales: new Float32Array(matrix.length / columnCount).fill(1) };
}

/** A quantized linear layer: y = ((x * inputScales) @ valuesᵀ) * outputScales + bias. */
export interface Linear {
  /** Shape [outputs, inputs]. */
  values: TensorValues;
  inputScales: Float32Array;
  outputScales: Float32Array;
  bias: Float32Array;
}

/**
 * Quantizes `weights` of shape [outputs, inputs]. A few input channels have outlier activations, for which the model
 * has learned small weights. Dividing each column by its RMS, and multiplying that input channel by it, equalizes both
 * the weights and the activations. Both then fit in 8 bits, without calibration data.
 */
export function quantizeLinear(weights: Float32Array, bias: Float32Array, quantize: Quantizer): Linear {
  const outputCount = bias.length;
  const inputCount = weights.length / outputCount;
  const sumsOfSquares = new Float64Array(inputCount);
  for (let rowOffset = 0; rowOffset < weights.length; rowOffset += inputCount) {
    for (let i = 0; i < inputCount; i++) sumsOfSquares[i] += weights[rowOffset + i] * weights[rowOffset + i];
  }
  const inputScales = Float32Array.from(
    sumsOfSquares,
    (sum) => Math.sqrt(sum / outputCount) + INPUT_SCALE_EPSILON,
  );
  const equalizedWeights = new Float32Array(weights.length);
  for (let rowOffset = 0; rowOffset < weights.length; rowOffset += inputCount) {
    for (let i = 0; i < inputCount; i++)
      equalizedWeights[rowOffset + i] = weights[rowOffset + i] / inputScales[i];
  }
  const { values, scales } = quantize(equalizedWeights, inputCount);
  return { values, inputScales, outputScales: scales, bias };
}
