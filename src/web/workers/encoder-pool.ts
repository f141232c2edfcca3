import { range } from '../../lib/collections.ts';
import type { Backend, EncoderInfo, EncoderMethod } from '../../nlp/encoder/index.ts';
import type { Words } from '../../text/words.ts';
import { connect, type Connection } from './connect.ts';
import type { EncoderApi, ModelSource } from './encoder.worker.ts';

/** Idle time in milliseconds after which all idle workers but one are terminated, to free their copies of the model. */
const IDLE_TIMEOUT_MS = 10_000;
/** Timeout for one WebGPU encoder call, in milliseconds. */
const GPU_TIMEOUT_MS = 120_000;

interface PooledWorker {
  connection: Connection<EncoderApi>;
  /** Resolves when the worker has loaded the model. */
  modelInfo: Promise<EncoderInfo>;
}

/** Workers that run one model on one backend. A failed call can corrupt a worker's state, so it closes the whole pool. */
export interface EncoderPool {
  /** Maximum number of workers. */
  size: number;
  getInfo: () => Promise<EncoderInfo>;
  encode: (method: EncoderMethod, inputs: readonly Words[]) => Promise<Int8Array[]>;
  encodeLayers: EncoderApi['encodeLayers'];
  /** Starts all workers eagerly. Otherwise a worker starts when a call finds none idle. */
  startAllWorkers: () => void;
  close: () => void;
}

export function openEncoderPool(source: ModelSource, backend: Backend): EncoderPool {
  let maxWorkers = backend.kind === 'wasm' ? backend.workers : 1;
  const workers = new Set<PooledWorker>();
  const idleWorkers: PooledWorker[] = [];
  const waitQueue: ((worker: PooledWorker) => void)[] = [];
  let idleTimer: ReturnType<typeof setTimeout> | undefined;
  let closeReason: Error | undefined;

  function startWorker(): PooledWorker {
    const connection = connect<EncoderApi>(
      new Worker(new URL('./encoder.worker.ts', import.meta.url), { type: 'module' }),
    );
    const worker = { connection, modelInfo: connection.call((api) => api.load(source, backend)) };
    // A load error is handled by the first call that acquires this worker.
    worker.modelInfo.catch(() => undefined);
    workers.add(worker);
    return worker;
  }

  function removeWorker(worker: PooledWorker): void {
    worker.connection.close();
    workers.delete(worker);
  }

  function closePool(reason: Error = new DOMException('The encoder was closed.', 'AbortError')): void {
    closeReason ??= reason;
    for (const { connection } of workers) connection.close(closeReason);
  }

  /**
   * Shrinks the pool by `worker` if it fails to load the model, for example when out of memory, and other workers
   * remain. Returns whether it was removed.
   */
  async function removeIfLoadFails(worker: PooledWorker): Promise<boolean> {
    const modelInfo = await worker.modelInfo.catch(() => undefined);
    if (modelInfo || closeReason || workers.size === 1) return false;
    removeWorker(worker);
    maxWorkers = workers.size;
    return true;
  }

  function releaseWorker(worker: PooledWorker): void {
    clearTimeout(idleTimer);
    idleTimer = setTimeout(() => idleWorkers.splice(1).forEach(removeWorker), IDLE_TIMEOUT_MS);
    const resolveNext = waitQueue.shift();
    if (resolveNext) resolveNext(worker);
    else idleWorkers.push(worker);
  }

  /** Runs `action` with exclusive use of a worker that has loaded the model. */
  async function runOnWorker<T>(action: (worker: PooledWorker) => Promise<T>): Promise<T> {
    if (closeReason) throw closeReason;
    const worker =
      idleWorkers.shift() ??
      (workers.size < maxWorkers
        ? startWorker()
        : await new Promise<PooledWorker>((resolve) => waitQueue.push(resolve)));
    const gpuTimer =
      backend.kind === 'webgpu'
        ? setTimeout(
            () => closePool(new Error(`The WebGPU encoder call timed out after ${GPU_TIMEOUT_MS} ms.`)),
            GPU_TIMEOUT_MS,
          )
        : undefined;
    if (await removeIfLoadFails(worker)) {
      clearTimeout(gpuTimer);
      return runOnWorker(action);
    }
    try {
      await worker.modelInfo;
      return await action(worker);
    } catch (error) {
      closePool(error as Error);
      throw error;
    } finally {
      clearTimeout(gpuTimer);
      releaseWorker(worker);
    }
  }

  return {
    size: maxWorkers,
    getInfo: () => runOnWorker(({ modelInfo }) => modelInfo),
    encode: (method, inputs) =>
      runOnWorker(({ connection }) => connection.call((api) => api.encode(method, inputs))),
    encodeLayers: (...args) =>
      runOnWorker(({ connection }) => connection.call((api) => api.encodeLayers(...args))),
    startAllWorkers: () => void idleWorkers.push(...range(maxWorkers - workers.size).map(startWorker)),
    close: closePool,
  };
}
