import { CONFIG } from '../config.ts';
import type { Backend } from './encoder.ts';

/**
 * Assigns cores to workers first, because two workers are faster than one worker with two threads. Further cores become
 * threads, which need `SharedArrayBuffer` and therefore a cross-origin isolated page.
 */
function createWasmBackend(): Backend {
  const { maxWorkers, maxThreadsPerWorker } = CONFIG.encoder.browserRuntime;
  const coreCount = navigator.hardwareConcurrency || 1;
  const workers = Math.min(maxWorkers, coreCount);
  const threads = globalThis.crossOriginIsolated
    ? Math.min(maxThreadsPerWorker, Math.floor(coreCount / workers))
    : 1;
  return { kind: 'wasm', workers, threads };
}

/**
 * Returns the backends that this browser supports, fastest first. The last is always WebAssembly. A software WebGPU
 * adapter is excluded, because it is many times slower than WebAssembly.
 */
export async function listBackends(): Promise<Backend[]> {
  const adapter = await navigator.gpu
    ?.requestAdapter({ powerPreference: 'high-performance' })
    .catch(() => null);
  if (!adapter || adapter.info.isFallbackAdapter) return [createWasmBackend()];
  const fp16Backends: Backend[] = adapter.features.has('shader-f16')
    ? [{ kind: 'webgpu', precision: 'fp16' }]
    : [];
  return [...fp16Backends, { kind: 'webgpu', precision: 'fp32' }, createWasmBackend()];
}
