import type { Block, Pooling, Sequence } from './blocks.ts';
import type { Network } from './network.ts';

/** A range of layers. A runtime compiles it on first use, and caches the result by `name`. */
export interface Stage {
  name: string;
  loadNetwork: () => Promise<Network>;
}

/** An inference library, with the batching strategy that suits its device. */
export interface Runtime {
  createBlocks: <S extends Sequence>(sequences: readonly S[]) => Block<S>[];
  /** Applies `stages` and then `pooling` to `input` [rows, tokens, dimensions]. Returns [rows, slots, dimensions]. */
  runStages: (
    stages: readonly Stage[],
    block: Block,
    input: Float32Array,
    pooling: Pooling,
  ) => Promise<Float32Array>;
}
