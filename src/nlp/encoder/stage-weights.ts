import { concatBytes } from '@noble/hashes/utils.js';
import { quantizeLinear, type Linear, type Quantizer } from './quantize.ts';
import { getByteView, serializeTensors, type Tensors, type TensorValues } from './safetensors.ts';

/** The consecutive parts of the network that form one stage, which maps hidden states to hidden states. */
export interface StagePlan {
  /** Whether the stage starts with the layer normalization of the embeddings. */
  hasEmbeddingNorm: boolean;
  layerIndexes: number[];
  /** Whether the stage ends with the transform of the language-model head. */
  hasLmHead: boolean;
}

export interface LayerNorm {
  scale: Float32Array;
  bias: Float32Array;
}

/** A linear layer with the layer normalization that follows it. */
export type LinearWithNorm = Linear & { norm: LayerNorm };

export interface LayerWeights {
  /** The query, key and value projections, concatenated along the output axis. */
  qkvProjection: Linear;
  attentionOutput: LinearWithNorm;
  intermediate: Linear;
  output: LinearWithNorm;
}

export interface StageWeights {
  embeddingNorm?: LayerNorm;
  layers: LayerWeights[];
  lmHead?: LinearWithNorm;
}

/** Reads weights by their normalized checkpoint names. */
interface WeightReader {
  /** Several `names` are layers with the same input, and are fused into one layer that is stored under the first. */
  readLinear: (...names: string[]) => Linear;
  readFloats: (name: string) => Float32Array;
}

/** The order of the reads is the order of the tensors in a converted file, and so affects the model's id. */
function collectStageWeights({ readLinear, readFloats }: WeightReader, plan: StagePlan): StageWeights {
  const readNorm = (prefix: string): LayerNorm => ({
    scale: readFloats(`${prefix}.LayerNorm.weight`),
    bias: readFloats(`${prefix}.LayerNorm.bias`),
  });
  const readLinearWithNorm = (prefix: string): LinearWithNorm => ({
    ...readLinear(`${prefix}.dense`),
    norm: readNorm(prefix),
  });
  return {
    embeddingNorm: plan.hasEmbeddingNorm ? readNorm('embeddings') : undefined,
    layers: plan.layerIndexes.map((layerIndex) => {
      const prefix = `encoder.layer.${layerIndex}`;
      return {
        qkvProjection: readLinear(
          ...['query', 'key', 'value'].map((projection) => `${prefix}.attention.self.${projection}`),
        ),
        attentionOutput: readLinearWithNorm(`${prefix}.attention.output`),
        intermediate: readLinear(`${prefix}.intermediate.dense`),
        output: readLinearWithNorm(`${prefix}.output`),
      };
    }),
    lmHead: plan.hasLmHead ? readLinearWithNorm('lm_head') : undefined,
  };
}

/** Quantizes the weights of `plan` from `checkpointTensors`, and returns them as a safetensors file. */
export function serializeStageWeights(
  checkpointTensors: Tensors,
  plan: StagePlan,
  quantize: Quantizer,
): Uint8Array {
  const outputTensors: Record<string, TensorValues> = {};
  function readLinear(...names: string[]): Linear {
    const concatParameter = (parameter: 'weight' | 'bias'): Float32Array =>
      new Float32Array(
        concatBytes(...names.map((name) => getByteView(checkpointTensors.readFloats(`${name}.${parameter}`))))
          .buffer,
      );
    const layer = quantizeLinear(concatParameter('weight'), concatParameter('bias'), quantize);
    for (const [field, values] of Object.entries(layer))
      outputTensors[`${names[0]}.${field}`] = values as TensorValues;
    return layer;
  }
  const readFloats = (name: string): Float32Array =>
    (outputTensors[name] = checkpointTensors.readFloats(name));
  collectStageWeights({ readLinear, readFloats }, plan);
  return serializeTensors(outputTensors);
}

/** Reads the weights of `plan` from the tensors that `serializeStageWeights` wrote. */
export function readStageWeights(tensors: Tensors, plan: StagePlan): StageWeights {
  const readFloats = (name: string): Float32Array => tensors.readFloats(name);
  const readLinear = (name: string): Linear => ({
    values: tensors.readValues(`${name}.values`),
    inputScales: readFloats(`${name}.inputScales`),
    outputScales: readFloats(`${name}.outputScales`),
    bias: readFloats(`${name}.bias`),
  });
  return collectStageWeights({ readLinear, readFloats }, plan);
}
