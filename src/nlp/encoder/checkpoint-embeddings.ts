import { range } from '../../lib/collections.ts';
import { addScaled } from '../../lib/vector.ts';
import type { Checkpoint } from './checkpoint.ts';
import type { Quantizer } from './quantize.ts';
import { serializeTensors } from './safetensors.ts';

// These limits are part of the model format: changing one changes the converted files and the model's id.

/** Maximum number of values in one shard of the token embeddings. */
const MAX_SHARD_VALUES = 20 * 2 ** 20;
/** Maximum number of position embeddings that are converted. It exceeds the length of any window. */
const MAX_POSITIONS = 512;

/** Returns a safetensors file of the position embeddings, each with the embedding of token type 0 added. */
export function serializePositionEmbeddings({ config, tensors }: Checkpoint): Uint8Array {
  const { hidden_size: dimensions, positionOffset } = config;
  const readRows = (kind: string, start: number, end: number): Float32Array =>
    tensors.readFloats(`embeddings.${kind}_embeddings.weight`, start * dimensions, end * dimensions);
  const positions = readRows('position', positionOffset, positionOffset + MAX_POSITIONS).slice();
  const tokenTypeEmbedding = readRows('token_type', 0, 1);
  for (let offset = 0; offset < positions.length; offset += dimensions)
    addScaled(positions.subarray(offset), tokenTypeEmbedding);
  return serializeTensors({ positions });
}

/** Returns one function per shard of the token embeddings, which reads, quantizes and serializes that shard. */
export function createShardSerializers(
  { tensors, tokenEmbeddingsName }: Checkpoint,
  quantize: Quantizer,
): (() => Uint8Array)[] {
  const [rowCount, dimensions] = tensors.getShape(tokenEmbeddingsName);
  const shardLength = dimensions * Math.floor(MAX_SHARD_VALUES / dimensions);
  return range(Math.ceil((rowCount * dimensions) / shardLength)).map((shardIndex) => () => {
    const matrix = tensors.readFloats(
      tokenEmbeddingsName,
      shardIndex * shardLength,
      (shardIndex + 1) * shardLength,
    );
    return serializeTensors({ ...quantize(matrix, dimensions) });
  });
}
