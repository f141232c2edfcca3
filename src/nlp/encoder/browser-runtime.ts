import { getWebGpuDevice, loadAndCompile, Tensor, type CompiledModel } from '@litertjs/core';
import { sumBy } from '../../lib/collections.ts';
import { CONFIG } from '../config.ts';
import { createAttentionMask, createPackedBlocks, getTokenCount } from './blocks.ts';
import type { Backend } from './encoder.ts';
import { initializeLiteRt } from './load-litert.ts';
import type { Runtime } from './runtime.ts';
import { buildTflitePoolingGraph, buildTfliteStageGraph } from './tflite-graph.ts';

const { smallShapes, gpuShape, maxSmallCallTokens, stageCacheSize } = CONFIG.encoder.browserRuntime;

/** Returns the compiled graph cached under `key`. On a miss it compiles the result of `buildGraph`. */
type GraphCache = (key: string, buildGraph: () => Promise<Uint8Array>) => Promise<CompiledModel>;

/** Frees the buffers of `arrays` immediately. An encoder worker allocates so little that GC can take minutes to run. */
function detachBuffers(...arrays: Uint8Array[]): void {
  for (const { buffer } of arrays) (buffer as ArrayBuffer).transfer?.(0);
}

/** Compiles `graph` for `backend`, and detaches the buffer of `graph`. */
async function compileGraph(graph: Uint8Array, backend: Backend): Promise<CompiledModel> {
  const gpuOptions = backend.kind === 'webgpu' ? { precision: backend.precision } : undefined;
  const model = await loadAndCompile(graph, { accelerator: backend.kind, gpuOptions });
  detachBuffers(graph);
  // LiteRT would otherwise run a graph with unsupported nodes on a single CPU thread, without an error.
  if (gpuOptions && (model.options.accelerator !== 'webgpu' || !model.isFullyAccelerated))
    throw new Error(
      `The graph does not run entirely on WebGPU: accelerator is "${model.options.accelerator}" and isFullyAccelerated is ${model.isFullyAccelerated}.`,
    );
  return model;
}

/** Creates an LRU cache of at most `maxSize` graphs. It evicts before it compiles, to limit peak memory. */
function createGraphCache(backend: Backend, maxSize = Infinity): GraphCache {
  const models = new Map<string, CompiledModel>();
  return async (key, buildGraph) => {
    let model = models.get(key);
    models.delete(key);
    if (!model && models.size >= maxSize) {
      const [[evictedKey, evictedModel]] = models;
      evictedModel.delete();
      models.delete(evictedKey);
    }
    models.set(key, (model ??= await compileGraph(await buildGraph(), backend)));
    return model;
  };
}

/** Creates a LiteRT runtime for one model. Call it once per worker. Calls of `runStages` must not overlap. */
export async function createBrowserRuntime(backend: Backend): Promise<Runtime> {
  await initializeLiteRt(backend.kind === 'wasm' ? backend.threads : 1);
  const isGpu = backend.kind === 'webgpu';
  const getStageModel = createGraphCache(backend, stageCacheSize[backend.kind]);
  const getPoolingModel = createGraphCache(backend);
  // After device loss a pending run never settles. An error event terminates the worker, which rejects its calls.
  if (isGpu)
    void getWebGpuDevice()?.lost.then(({ reason }) =>
      reportError(new Error(`The WebGPU device was lost (reason: ${reason})`)),
    );

  return {
    createBlocks: (sequences) =>
      createPackedBlocks(
        sequences,
        isGpu && sumBy(sequences, getTokenCount) > maxSmallCallTokens ? [gpuShape] : smallShapes,
      ),
    async runStages(stages, block, input, { slotsPerRow, weights }) {
      const { shape } = block;
      const { rows, tokens } = shape;
      const dimensions = input.length / rows / tokens;
      // No cleanup is needed after an error, because the caller then terminates the worker.
      const allocatedTensors: Tensor[] = [];
      async function createTensor(values: Float32Array, tensorShape: number[]): Promise<Tensor> {
        const hostTensor = new Tensor(values as Float32Array<ArrayBuffer>, tensorShape);
        const tensor = isGpu ? await hostTensor.moveTo('webgpu') : hostTensor;
        allocatedTensors.push(tensor);
        return tensor;
      }
      async function runModel(model: CompiledModel, inputs: Tensor[]): Promise<Tensor> {
        const outputs = await model.run(inputs);
        allocatedTensors.push(...outputs);
        return outputs.at(-1)!;
      }

      const attentionMask = await createTensor(createAttentionMask(block), [rows, 1, tokens, tokens]);
      let hiddenStates = await createTensor(input, [rows, tokens, dimensions]);
      for (const stage of stages) {
        const stageModel = await getStageModel(`${stage.name} ${rows} ${tokens}`, async () => {
          const network = await stage.loadNetwork();
          const graph = buildTfliteStageGraph(network, shape);
          detachBuffers(...network.weightFiles);
          return graph;
        });
        hiddenStates = await runModel(stageModel, [hiddenStates, attentionMask]);
      }
      const poolingModel = await getPoolingModel(`${slotsPerRow} ${rows} ${tokens}`, async () =>
        buildTflitePoolingGraph(shape, slotsPerRow, dimensions),
      );
      const poolingWeights = await createTensor(weights, [rows, slotsPerRow, tokens]);
      const output = await runModel(poolingModel, [hiddenStates, poolingWeights]);
      const pooledVectors = (await output.data()) as Float32Array;
      for (const tensor of allocatedTensors) tensor.delete();
      return pooledVectors;
    },
  };
}
