import {
  matchesReference,
  SELF_TEST_INPUTS,
  type Backend,
  type Encoder,
  type EncoderInfo,
  type EncoderMethod,
} from '../../nlp/encoder/index.ts';
import type { Words } from '../../text/words.ts';
import { openEncoderPool, type EncoderPool } from './encoder-pool.ts';
import type { ModelSource } from './encoder.worker.ts';

/** By backend. One call takes up to a second, which bounds the latency of progress reports and cancellation. */
const WORDS_PER_CALL = { wasm: 1500, webgpu: 6000 };

type SelfTestMethod = keyof typeof SELF_TEST_INPUTS;

interface ActiveBackend {
  /** Index into the list of backends. */
  index: number;
  backend: Backend;
  pool: EncoderPool;
}

export interface RemoteEncoder extends Required<Encoder> {
  close: () => void;
}

/**
 * Opens an encoder that runs in dedicated workers, on the first of `backends`. A failed call is retried on a later
 * backend, in new workers. `onBackend` is called with each backend that is tried.
 */
export async function openRemoteEncoder(
  source: ModelSource,
  backends: readonly Backend[],
  onBackend?: (backend: Backend) => void,
): Promise<RemoteEncoder> {
  const referenceVectorsByMethod = new Map<EncoderMethod, Promise<Int8Array[]>>();
  let isClosed = false;
  let activeBackend = openBackend(0);

  function openBackend(index: number): ActiveBackend {
    const backend = backends[index];
    const pool = openEncoderPool(source, backend);
    pool.startAllWorkers();
    onBackend?.(backend);
    return { index, backend, pool };
  }

  async function runWithFallback<T>(action: (pool: EncoderPool, backend: Backend) => Promise<T>): Promise<T> {
    const attemptedBackend = activeBackend;
    const { index, backend, pool } = attemptedBackend;
    try {
      return await action(pool, backend);
    } catch (error) {
      pool.close();
      if (isClosed || index === backends.length - 1) throw error;
      // A RangeError reports wrong values, which the next precision may fix. Any other GPU error would recur, so it
      // skips to the last backend.
      if (activeBackend === attemptedBackend)
        activeBackend = openBackend((error as Error).name === 'RangeError' ? index + 1 : backends.length - 1);
      return runWithFallback(action);
    }
  }

  /** Returns the vectors of the self-test inputs on WebAssembly, which are computed once per `method`. */
  function getReferenceVectors(method: SelfTestMethod): Promise<Int8Array[]> {
    return referenceVectorsByMethod.getOrInsertComputed(method, () => {
      const pool = openEncoderPool(source, { kind: 'wasm', workers: 1, threads: 1 });
      return pool.encode(method, SELF_TEST_INPUTS[method]).finally(() => pool.close());
    });
  }

  /** Every WebGPU call includes the self-test inputs, and fails unless their vectors match those of WebAssembly. */
  function encodeWithSelfTest(method: SelfTestMethod, inputs: readonly Words[]): Promise<Int8Array[]> {
    return runWithFallback(async (pool, backend) => {
      if (backend.kind === 'wasm') return pool.encode(method, inputs);
      const [results, referenceVectors] = await Promise.all([
        pool.encode(method, [...SELF_TEST_INPUTS[method], ...inputs]),
        getReferenceVectors(method),
      ]);
      if (!matchesReference(results.splice(0, referenceVectors.length), referenceVectors, info.dimensions))
        throw new RangeError(
          `WebGPU failed the self-test of ${method} at precision ${backend.precision}: its vectors differ from WebAssembly's.`,
        );
      return results;
    });
  }

  const info: EncoderInfo = await runWithFallback((pool) => pool.getInfo());
  return {
    info,
    get batchLimits() {
      // One call is queued, so that a worker never waits for its next batch.
      return {
        concurrency: activeBackend.pool.size + 1,
        wordsPerCall: WORDS_PER_CALL[activeBackend.backend.kind],
      };
    },
    encodeWords: (sentences) => encodeWithSelfTest('encodeWords', sentences),
    encodeTexts: (texts) => encodeWithSelfTest('encodeTexts', texts),
    encodeAnswers: (texts) => runWithFallback((pool) => pool.encode('encodeAnswers', texts)),
    close() {
      isClosed = true;
      activeBackend.pool.close();
    },
  };
}
