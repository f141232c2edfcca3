import type { Linear } from './quantize.ts';
import type { LayerNorm, StageWeights } from './stage-weights.ts';

/** The weights and architecture of one stage, from which a runtime builds its graph. */
export interface Network {
  dimensions: number;
  /** Number of attention heads. */
  headCount: number;
  /** Epsilon of layer normalization. */
  epsilon: number;
  weights: StageWeights;
  /** The file contents that the arrays in `weights` are views into. */
  weightFiles: Uint8Array[];
}

/** A transformer's operations, in one runtime's operators. `T` refers to a tensor of shape [rows, tokens, features]. */
export interface TransformerOps<T> {
  applyLinear: (x: T, layer: Linear) => T;
  /** Multi-head self-attention, without the output projection. */
  applyAttention: (x: T, qkvProjection: Linear) => T;
  /** Normalizes `x + residual`, or `x` if `residual` is undefined. */
  applyLayerNorm: (x: T, norm: LayerNorm, residual?: T) => T;
  applyGelu: (x: T) => T;
}

/** The forward pass of one stage. It is the same for BERT and RoBERTa. */
export function applyNetwork<T>(ops: TransformerOps<T>, weights: StageWeights, input: T): T {
  const { embeddingNorm, layers, lmHead } = weights;
  let x = embeddingNorm ? ops.applyLayerNorm(input, embeddingNorm) : input;
  for (const { qkvProjection, attentionOutput, intermediate, output } of layers) {
    const context = ops.applyAttention(x, qkvProjection);
    x = ops.applyLayerNorm(ops.applyLinear(context, attentionOutput), attentionOutput.norm, x);
    const activations = ops.applyGelu(ops.applyLinear(x, intermediate));
    x = ops.applyLayerNorm(ops.applyLinear(activations, output), output.norm, x);
  }
  return lmHead ? ops.applyLayerNorm(ops.applyGelu(ops.applyLinear(x, lmHead)), lmHead.norm) : x;
}
