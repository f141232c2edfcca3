// The feature-extraction pipeline of transformers.js as its documentation configures it, but with same-origin files.
import { env, pipeline, type FeatureExtractionPipeline } from '@huggingface/transformers';
import { expose } from 'comlink';
import loaderUrl from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.mjs?url';
import wasmUrl from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.wasm?url';
import { createBatches } from '../../src/lib/collections.ts';

let extractor: FeatureExtractionPipeline;

expose({
  async loadModel(repository: string, threadCount: number): Promise<void> {
    Object.assign(env, { allowLocalModels: true, allowRemoteModels: false, localModelPath: '/models/' });
    Object.assign(env.backends.onnx.wasm!, {
      numThreads: threadCount,
      wasmPaths: { mjs: loaderUrl, wasm: wasmUrl },
    });
    extractor = await pipeline('feature-extraction', repository, { dtype: 'q8', device: 'wasm' });
  },
  /** Returns the seconds to encode `texts` in batches of `batchSize`. */
  async timeEncoding(texts: string[], batchSize: number): Promise<number> {
    const startTime = performance.now();
    for (const batch of createBatches(texts, batchSize)) await extractor(batch);
    return (performance.now() - startTime) / 1000;
  },
});
