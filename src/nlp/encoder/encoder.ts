import type { Words } from '../../text/words.ts';

/** Sentinel word that maps to the model's mask token. Segmentation never produces it. */
export const MASK = ' \u0000mask';

export interface EncoderInfo {
  /** The hash of the model's files and architecture, followed by the exit layer. */
  id: string;
  dimensions: number;
  /** Whether the model has a language-model head, which predicting `MASK` requires. */
  canPrompt: boolean;
}

/** The load that saturates an encoder. */
export interface BatchLimits {
  /** Number of concurrent calls. */
  concurrency: number;
  /** Number of words in each call. */
  wordsPerCall: number;
}

/**
 * A frozen text encoder. A result never depends on the other inputs of its call. The names `encodeWords` and
 * `encodeTexts` are part of the keys of stored vectors.
 */
export interface Encoder {
  readonly info: EncoderInfo;
  readonly batchLimits?: BatchLimits;
  /** Returns the exit layer's packed word vectors for each sentence, with shape [words, dimensions]. */
  encodeWords: (sentences: readonly Words[]) => Promise<Int8Array[]>;
  /** Runs all layers, and returns one packed vector per text: the output at `MASK`, or else the mean over tokens. */
  encodeTexts: (texts: readonly Words[]) => Promise<Int8Array[]>;
  /** Returns each text's packed output embedding. Its dot product with the output at `MASK` is the text's logit. */
  encodeAnswers: (texts: readonly Words[]) => Promise<Int8Array[]>;
}

export type EncoderMethod = Exclude<keyof Encoder, 'info' | 'batchLimits'>;

/** The execution backend in a browser. `threads` is per worker. */
export type Backend =
  { kind: 'webgpu'; precision: 'fp16' | 'fp32' } | { kind: 'wasm'; workers: number; threads: number };

export function getBackendName(backend: Backend): string {
  if (backend.kind === 'webgpu') return `WebGPU, ${backend.precision.slice(2)}-bit`;
  const threadCount = backend.workers * backend.threads;
  return `WebAssembly, ${threadCount} ${threadCount === 1 ? 'thread' : 'threads'}`;
}
