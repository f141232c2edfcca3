import { createBatches, sumBy } from '../../lib/collections.ts';
import type { Range } from '../../text/document.ts';
import { CONFIG } from '../config.ts';

const { slotStepFraction, minSlotStep } = CONFIG.encoder.pooling;

/** Low enough for an attention weight of exactly zero, and within the range of a 16-bit float. */
const MASKED_SCORE = -10_000;

export interface BlockShape {
  rows: number;
  /** Tokens per row, including padding. */
  tokens: number;
}

export interface Sequence {
  tokenIds: number[];
  /** Ranges of token indexes. Each is mean-pooled into one output vector, which takes one slot of the output. */
  poolRanges: Range[];
}

/** The input of one inference call. The sequences of a row are concatenated, and padded to `shape.tokens`. */
export interface Block<S extends Sequence = Sequence> {
  shape: BlockShape;
  rows: S[][];
}

export const getTokenCount = ({ tokenIds }: Sequence): number => tokenIds.length;

/** For a runtime with dynamic shapes. A block has sequences of equal length, one per row, up to `maxTokens` in total. */
export function createEqualLengthBlocks<S extends Sequence>(
  sequences: readonly S[],
  maxTokens: number,
): Block<S>[] {
  return [...Map.groupBy(sequences, getTokenCount)].flatMap(([tokens, group]) =>
    createBatches(group, maxTokens, getTokenCount).map((batch) => ({
      shape: { rows: batch.length, tokens },
      rows: batch.map((sequence) => [sequence]),
    })),
  );
}

/**
 * For a runtime with static shapes. Each block has the first of `shapes` that fits the longest remaining sequence, and
 * its rows are filled by first-fit decreasing bin packing.
 */
export function createPackedBlocks<S extends Sequence>(
  sequences: readonly S[],
  shapes: readonly BlockShape[],
): Block<S>[] {
  const remainingSequences = sequences.toSorted((a, b) => getTokenCount(b) - getTokenCount(a));
  function fillRow(capacity: number): S[] {
    const index = remainingSequences.findIndex((sequence) => getTokenCount(sequence) <= capacity);
    if (index < 0) return [];
    const [sequence] = remainingSequences.splice(index, 1);
    return [sequence, ...fillRow(capacity - getTokenCount(sequence))];
  }
  const blocks: Block<S>[] = [];
  while (remainingSequences.length > 0) {
    const shape = shapes.find(({ tokens }) => tokens >= getTokenCount(remainingSequences[0]))!;
    blocks.push({ shape, rows: Array.from({ length: shape.rows }, () => fillRow(shape.tokens)) });
  }
  return blocks;
}

/** Calls `callback` for each sequence, with the indexes of its first token and first slot in the flattened block. */
export function forEachSequence<S extends Sequence>(
  { shape, rows }: Block<S>,
  callback: (sequence: S, tokenOffset: number, slotOffset: number) => void,
  slotsPerRow = 0,
): void {
  rows.forEach((sequences, rowIndex) => {
    let tokenOffset = rowIndex * shape.tokens;
    let slotOffset = rowIndex * slotsPerRow;
    for (const sequence of sequences) {
      callback(sequence, tokenOffset, slotOffset);
      tokenOffset += getTokenCount(sequence);
      slotOffset += sequence.poolRanges.length;
    }
  });
}

/** Returns an additive mask of shape [rows, tokens, tokens], which restricts each token's attention to its sequence. */
export function createAttentionMask(block: Block): Float32Array {
  const { rows, tokens } = block.shape;
  const mask = new Float32Array(rows * tokens * tokens).fill(MASKED_SCORE);
  forEachSequence(block, ({ tokenIds }, tokenOffset) => {
    for (let tokenIndex = tokenOffset; tokenIndex < tokenOffset + tokenIds.length; tokenIndex++) {
      const start = tokenIndex * tokens + (tokenOffset % tokens);
      mask.fill(0, start, start + tokenIds.length);
    }
  });
  return mask;
}

export interface Pooling {
  /** Output vectors per row, including unused ones. */
  slotsPerRow: number;
  /** Shape [rows, slotsPerRow, tokens]. Its matrix product with the hidden states gives the output vectors. */
  weights: Float32Array;
}

/** Creates the pooling that averages the hidden states over each of the `poolRanges` in `block`. */
export function createMeanPooling(block: Block): Pooling {
  const { rows, tokens } = block.shape;
  const slotStep = Math.max(minSlotStep, Math.ceil(tokens * slotStepFraction));
  const maxRangeCount = Math.max(
    ...block.rows.map((row) => sumBy(row, ({ poolRanges }) => poolRanges.length)),
  );
  const slotsPerRow = slotStep * Math.ceil(maxRangeCount / slotStep);
  const weights = new Float32Array(rows * slotsPerRow * tokens);
  const fillWeights = ({ poolRanges }: Sequence, tokenOffset: number, slotOffset: number): void =>
    poolRanges.forEach(({ start, end }, i) => {
      const weightOffset = (slotOffset + i) * tokens + (tokenOffset % tokens);
      weights.fill(1 / (end - start), weightOffset + start, weightOffset + end);
    });
  forEachSequence(block, fillWeights, slotsPerRow);
  return { slotsPerRow, weights };
}

/** Creates the pooling with one slot per token, which returns the hidden states unchanged. */
export function createIdentityPooling({ rows, tokens }: BlockShape): Pooling {
  const weights = new Float32Array(rows * tokens * tokens);
  for (let slot = 0; slot < rows * tokens; slot++) weights[slot * tokens + (slot % tokens)] = 1;
  return { slotsPerRow: tokens, weights };
}
