import { sumBy } from '../../lib/collections.ts';
import { CONFIG } from '../config.ts';
import type { BlockShape } from './blocks.ts';
import { applyNetwork, type Network, type TransformerOps } from './network.ts';
import type { Linear } from './quantize.ts';
import { TfliteBuilder, type TensorRef } from './tflite-builder.ts';

// Field indexes of boolean options, each in the options table of its operator.
/** `keep_dims` of `mean` and `reduceMax`. */
const REDUCE_KEEP_DIMS = 0;
/** `adj_y` of `batchMatMul`. */
const MATMUL_TRANSPOSE_Y = 1;
/** `keep_num_dims` of `fullyConnected`. */
const KEEP_NUM_DIMS = 2;
/** `asymmetric_quantize_inputs` of `fullyConnected`. */
const ASYMMETRIC_QUANTIZE_INPUTS = 3;

/** Output columns of the product that sums a row. With fewer, LiteRT's kernel sums in interleaved SIMD lanes. */
const SUM_COLUMN_COUNT = 8;

/**
 * Builds a stage's LiteRT model. Its inputs are the hidden states [rows, tokens, dimensions] and an additive attention
 * mask [rows, 1, tokens, tokens]. LiteRT quantizes activations per token.
 */
export function buildTfliteStageGraph(network: Network, { rows, tokens }: BlockShape): Uint8Array {
  const { dimensions, headCount, epsilon } = network;
  const weightBytes = sumBy(network.weightFiles, (bytes) => bytes.length);
  const builder = new TfliteBuilder(Math.ceil(CONFIG.encoder.browserRuntime.graphBufferFactor * weightBytes));
  const input = builder.addInput([rows, tokens, dimensions]);
  const attentionMask = builder.addInput([rows, 1, tokens, tokens]);
  const createIntConstant = (...values: number[]): TensorRef => builder.addConstant(Int32Array.from(values));
  const applyScale = (x: TensorRef, scale: Float32Array): TensorRef =>
    builder.addNode('mul', [x, builder.addConstant(scale)]);
  const applyBias = (x: TensorRef, bias: Float32Array): TensorRef =>
    builder.addNode('add', [x, builder.addConstant(bias)]);
  const reshapeTensor = (x: TensorRef, shape: number[]): TensorRef =>
    builder.addNode('reshape', [x, createIntConstant(...shape)], shape);
  const reduceLastAxis = (operator: 'mean' | 'reduceMax', x: TensorRef): TensorRef =>
    builder.addNode(operator, [x, createIntConstant(x.shape.length - 1)], x.shape.with(-1, 1), [
      REDUCE_KEEP_DIMS,
    ]);
  const swapMiddleAxes = (x: TensorRef): TensorRef =>
    builder.addNode(
      'transpose',
      [x, createIntConstant(0, 2, 1, 3)],
      [x.shape[0], x.shape[2], x.shape[1], x.shape[3]],
    );

  /** Computes the outputs [`start`, `end`) of `layer`, times `factor`. `scaledInput` includes `layer.inputScales`. */
  function applyProjection(
    scaledInput: TensorRef,
    layer: Linear,
    start = 0,
    end = layer.bias.length,
    factor = 1,
  ): TensorRef {
    const inputCount = layer.inputScales.length;
    const sliceAndScale = (values: Float32Array): Float32Array =>
      values.slice(start, end).map((value) => value * factor);
    const weights = layer.values.subarray(start * inputCount, end * inputCount);
    const matrix = builder.addConstant(weights, [end - start, inputCount], sliceAndScale(layer.outputScales));
    const inputs = [scaledInput, matrix, builder.addConstant(sliceAndScale(layer.bias))];
    return builder.addNode(
      'fullyConnected',
      inputs,
      [rows, tokens, end - start],
      [KEEP_NUM_DIMS, ASYMMETRIC_QUANTIZE_INPUTS],
    );
  }

  const ops: TransformerOps<TensorRef> = {
    applyLinear: (x, layer) => applyProjection(applyScale(x, layer.inputScales), layer),
    applyAttention(x, qkvProjection) {
      const headSize = dimensions / headCount;
      const scaledInput = applyScale(x, qkvProjection.inputScales);
      const [queries, keys, values] = [1 / Math.sqrt(headSize), 1, 1].map((factor, i) => {
        const projection = applyProjection(
          scaledInput,
          qkvProjection,
          i * dimensions,
          (i + 1) * dimensions,
          factor,
        );
        return swapMiddleAxes(reshapeTensor(projection, [rows, tokens, headCount, headSize]));
      });
      const scoreShape = [rows, headCount, tokens, tokens];
      const scores = builder.addNode('add', [
        builder.addNode('batchMatMul', [queries, keys], scoreShape, [MATMUL_TRANSPOSE_Y]),
        attentionMask,
      ]);
      // The rounding of the softmax operator's sum depends on a sequence's offset in its row. A matrix product sums in
      // order, so computing the denominator with one gives bit-identical results at any offset.
      const exponentials = builder.addNode('exp', [
        builder.addNode('sub', [scores, reduceLastAxis('reduceMax', scores)]),
      ]);
      const ones = builder.addConstant(new Float32Array(SUM_COLUMN_COUNT * tokens).fill(1), [
        SUM_COLUMN_COUNT,
        tokens,
      ]);
      const zeros = builder.addConstant(new Float32Array(SUM_COLUMN_COUNT));
      const sumShape = scoreShape.with(-1, SUM_COLUMN_COUNT);
      const sums = builder.addNode('fullyConnected', [exponentials, ones, zeros], sumShape, [KEEP_NUM_DIMS]);
      const context = builder.addNode('div', [
        builder.addNode('batchMatMul', [exponentials, values], values.shape),
        reduceLastAxis('reduceMax', sums),
      ]);
      return reshapeTensor(swapMiddleAxes(context), [rows, tokens, dimensions]);
    },
    applyLayerNorm(x, { scale, bias }, residual) {
      const sum = residual ? builder.addNode('add', [x, residual]) : x;
      const deviations = builder.addNode('sub', [sum, reduceLastAxis('mean', sum)]);
      const variance = reduceLastAxis('mean', builder.addNode('mul', [deviations, deviations]));
      const inverseStd = builder.addNode('rsqrt', [applyBias(variance, Float32Array.of(epsilon))]);
      return applyBias(applyScale(builder.addNode('mul', [deviations, inverseStd]), scale), bias);
    },
    applyGelu: (x) => builder.addNode('gelu', [x]),
  };
  return builder.buildModel(applyNetwork(ops, network.weights, input));
}

/**
 * Builds the LiteRT model of `weights @ hiddenStates`. Its inputs are the hidden states [rows, tokens, dimensions] and
 * the pooling weights [rows, slotsPerRow, tokens].
 */
export function buildTflitePoolingGraph(
  { rows, tokens }: BlockShape,
  slotsPerRow: number,
  dimensions: number,
): Uint8Array {
  const builder = new TfliteBuilder();
  const hiddenStates = builder.addInput([rows, tokens, dimensions]);
  const weights = builder.addInput([rows, slotsPerRow, tokens]);
  return builder.buildModel(
    builder.addNode('batchMatMul', [weights, hiddenStates], [rows, slotsPerRow, dimensions]),
  );
}
