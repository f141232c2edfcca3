import { forEachSequence, type Block } from './blocks.ts';
import type { QuantizedRows } from './quantize.ts';
import type { Tensors } from './safetensors.ts';

/**
 * Token and position embeddings. The lookup runs outside the graph, because the token embeddings are also the output
 * weights of the language-model head, and so that they take no GPU memory.
 */
export class Embeddings {
  private readonly dimensions: number;
  /** Shape [maxSequenceLength, dimensions]. */
  private readonly positionEmbeddings: Float32Array;
  private readonly shards: QuantizedRows[];

  constructor(positionTensors: Tensors, shards: readonly Tensors[], dimensions: number) {
    this.dimensions = dimensions;
    this.positionEmbeddings = positionTensors.readFloats('positions');
    this.shards = shards.map((shard) => ({
      scales: shard.readFloats('scales'),
      values: shard.readValues('values'),
    }));
  }

  /** In tokens. */
  get maxSequenceLength(): number {
    return this.positionEmbeddings.length / this.dimensions;
  }

  /** Adds `factor` times the embedding of `tokenId` to `target`, starting at index `targetOffset`. */
  addTokenEmbedding(tokenId: number, target: Float32Array, targetOffset = 0, factor = 1): void {
    const { dimensions, shards } = this;
    const rowsPerShard = shards[0].scales.length;
    const { scales, values } = shards[Math.floor(tokenId / rowsPerShard)];
    const row = tokenId % rowsPerShard;
    const scale = scales[row] * factor;
    const rowOffset = row * dimensions;
    for (let i = 0; i < dimensions; i++) target[targetOffset + i] += scale * values[rowOffset + i];
  }

  /** Returns the network's input for `block`, with shape [rows, tokens, dimensions]. */
  embedBlock(block: Block): Float32Array {
    const { dimensions, positionEmbeddings } = this;
    const tokenCount = block.shape.rows * block.shape.tokens;
    const input = new Float32Array(tokenCount * dimensions);
    // Padding is a unit vector, because layer normalization would divide a zero vector by a zero variance.
    for (let i = 0; i < tokenCount; i++) input[i * dimensions] = 1;
    forEachSequence(block, ({ tokenIds }, tokenOffset) => {
      input.set(positionEmbeddings.subarray(0, tokenIds.length * dimensions), tokenOffset * dimensions);
      tokenIds.forEach((tokenId, position) =>
        this.addTokenEmbedding(tokenId, input, (tokenOffset + position) * dimensions),
      );
    });
    return input;
  }
}
