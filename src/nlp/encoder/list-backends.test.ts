import { afterEach, expect, it, vi } from 'vitest';
import { listBackends } from './list-backends.ts';
import { getBackendName } from './encoder.ts';

afterEach(() => vi.unstubAllGlobals());

const mockRequestAdapter =
  (isFallbackAdapter, ...features) =>
  async () => ({ info: { isFallbackAdapter }, features: new Set(features) });
const WASM_NAME = 'WebAssembly, 8 threads';

it.each([
  [
    'an adapter with shader-f16',
    mockRequestAdapter(false, 'shader-f16'),
    ['WebGPU, 16-bit', 'WebGPU, 32-bit', WASM_NAME],
  ],
  ['an adapter without shader-f16', mockRequestAdapter(false), ['WebGPU, 32-bit', WASM_NAME]],
  ['a software adapter', mockRequestAdapter(true, 'shader-f16'), [WASM_NAME]],
  ['no adapter', async () => null, [WASM_NAME]],
  ['a rejected adapter request', () => Promise.reject(new Error('blocked')), [WASM_NAME]],
])('lists the supported backends for %s', async (_, requestAdapter, expectedNames) => {
  vi.stubGlobal('navigator', { hardwareConcurrency: 16, gpu: { requestAdapter } });
  vi.stubGlobal('crossOriginIsolated', true);
  expect((await listBackends()).map(getBackendName)).toEqual(expectedNames);
});

it.each([
  [1, true, 1, 1],
  [2, true, 2, 1],
  [6, true, 2, 3],
  [6, false, 2, 1],
])(
  'allocates %i cores, with crossOriginIsolated %s, to %i workers of %i threads',
  async (coreCount, isIsolated, workers, threads) => {
    vi.stubGlobal('navigator', { hardwareConcurrency: coreCount });
    vi.stubGlobal('crossOriginIsolated', isIsolated);
    expect(await listBackends()).toEqual([{ kind: 'wasm', workers, threads }]);
  },
);
