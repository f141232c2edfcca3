import { loadLiteRt, supportsFeature } from '@litertjs/core';
import compatWasmUrl from '@litertjs/core/wasm/litert_wasm_compat_internal.wasm?url';
import relaxedSimdWasmUrl from '@litertjs/core/wasm/litert_wasm_internal.wasm?url';
import threadScriptUrl from '@litertjs/core/wasm/litert_wasm_threaded_internal.js?url';
import threadedWasmUrl from '@litertjs/core/wasm/litert_wasm_threaded_internal.wasm?url';

/** Relaxed SIMD doubles the throughput. The threaded build requires it too. */
const BUILDS = {
  compat: {
    wasmUrl: compatWasmUrl,
    importLoader: () => import('@litertjs/core/wasm/litert_wasm_compat_internal.js'),
  },
  relaxedSimd: {
    wasmUrl: relaxedSimdWasmUrl,
    importLoader: () => import('@litertjs/core/wasm/litert_wasm_internal.js'),
  },
  threaded: {
    wasmUrl: threadedWasmUrl,
    importLoader: () => import('@litertjs/core/wasm/litert_wasm_threaded_internal.js'),
  },
};

/** Initializes LiteRT in a module worker, from the files bundled with the app. */
export async function initializeLiteRt(threadCount: number): Promise<void> {
  const hasRelaxedSimd = await supportsFeature('relaxedSimd');
  const build = BUILDS[hasRelaxedSimd ? (threadCount > 1 ? 'threaded' : 'relaxedSimd') : 'compat'];
  // LiteRT starts and uses `navigator.hardwareConcurrency` threads.
  Object.defineProperty(navigator, 'hardwareConcurrency', { value: threadCount });
  // LiteRT expects `importScripts` to define `ModuleFactory`, but a module worker cannot call `importScripts`.
  Object.assign(globalThis, {
    importScripts: () => undefined,
    ModuleFactory: (await build.importLoader()).default,
    Module: {
      locateFile: () => build.wasmUrl,
      mainScriptUrlOrBlob: threadScriptUrl,
      printErr: () => undefined,
    },
  });
  await loadLiteRt('.');
}
