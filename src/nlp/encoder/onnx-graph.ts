import { applyNetwork, type Network, type TransformerOps } from './network.ts';
import { OnnxBuilder } from './onnx-builder.ts';
import type { Linear } from './quantize.ts';

/** Adds `(x @ matrix) * scales` in 8 bits. `x` is quantized per token, so a token's result is independent of the batch. */
function addIntegerMatMul(builder: OnnxBuilder, x: string, matrix: string, scales: string): string {
  const maxMagnitude = builder.addNode('ReduceMax', [
    builder.addNode('Abs', [x]),
    builder.addConstant(BigInt64Array.of(-1n)),
  ]);
  const inputScale = builder.addConstant(Float32Array.of(1 / 127), []);
  const inputZeroPoint = builder.addConstant(Uint8Array.of(128), []);
  const quantizedInput = builder.addNode('QuantizeLinear', [
    builder.addNode('Div', [x, maxMagnitude]),
    inputScale,
    inputZeroPoint,
  ]);
  const weightZeroPoint = builder.addConstant(Int8Array.of(0), []);
  const product = builder.addNode('ms.MatMulIntegerToFloat', [
    quantizedInput,
    matrix,
    inputScale,
    scales,
    inputZeroPoint,
    weightZeroPoint,
  ]);
  return builder.addNode('Mul', [product, maxMagnitude]);
}

/** Adds `(x @ matrix) * scales` in 32-bit floats. */
function addFloatMatMul(builder: OnnxBuilder, x: string, matrix: string, scales: string): string {
  return builder.addNode('Mul', [builder.addNode('MatMul', [x, matrix]), scales]);
}

/** Builds a stage's ONNX model, from `input` to `output`. It has no attention mask, so each row must be one unpadded sequence. */
export function buildOnnxStageGraph({ headCount, epsilon, weights }: Network): Uint8Array {
  const builder = new OnnxBuilder();

  function applyLinear(x: string, { values, inputScales, outputScales, bias }: Linear): string {
    const scaledInput = builder.addNode('Mul', [x, builder.addConstant(inputScales)]);
    const matrix = builder.addNode('Transpose', [
      builder.addConstant(values, [bias.length, inputScales.length]),
    ]);
    const addMatMul = values instanceof Int8Array ? addIntegerMatMul : addFloatMatMul;
    return builder.addNode('Add', [
      addMatMul(builder, scaledInput, matrix, builder.addConstant(outputScales)),
      builder.addConstant(bias),
    ]);
  }

  const ops: TransformerOps<string> = {
    applyLinear,
    applyAttention(x, qkvProjection) {
      const splitAttributes = { axis: { int: 2 }, num_outputs: { int: 3 } };
      const qkv = builder.addMultiOutputNode('Split', [applyLinear(x, qkvProjection)], splitAttributes, 3);
      return builder.addNode('ms.MultiHeadAttention', qkv, { num_heads: { int: headCount } });
    },
    applyLayerNorm(x, { scale, bias }, residual) {
      const [operator, ...inputs] = residual
        ? ['ms.SkipLayerNormalization', x, residual]
        : ['LayerNormalization', x];
      return builder.addNode(operator, [...inputs, builder.addConstant(scale), builder.addConstant(bias)], {
        epsilon: { float: epsilon },
      });
    },
    applyGelu: (x) => builder.addNode('ms.Gelu', [x]),
  };
  return builder.buildModel(applyNetwork(ops, weights, builder.addInput('input')));
}

/** Builds the ONNX model of `output = pooling @ input`. */
export function buildOnnxPoolingGraph(): Uint8Array {
  const builder = new OnnxBuilder();
  return builder.buildModel(
    builder.addNode('MatMul', [builder.addInput('pooling'), builder.addInput('input')]),
  );
}
