import { availableParallelism } from 'node:os';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { CONFIG } from '../config.ts';
import { createEqualLengthBlocks } from './blocks.ts';
import { buildOnnxPoolingGraph, buildOnnxStageGraph } from './onnx-graph.ts';
import type { Runtime } from './runtime.ts';

// Unless this is set before the first session, ONNX Runtime stores a device id and sends telemetry.
process.env.ORT_DISABLE_TELEMETRY = '1';

const { blockTokens, maxThreads } = CONFIG.encoder.nodeRuntime;

function createSession(graph: Uint8Array, threadCount: number): Promise<InferenceSession> {
  return InferenceSession.create(graph, {
    executionProviders: ['cpu'],
    intraOpNumThreads: threadCount,
    logSeverityLevel: 3,
    // Without this, signed 8-bit products saturate on x86 processors that lack VNNI instructions.
    extra: { session: { x64quantprecision: '1' } },
  });
}

/** Creates a runtime for one model on ONNX Runtime's native CPU build. */
export function createNodeRuntime(threadCount = Math.min(maxThreads, availableParallelism())): Runtime {
  const sessions = new Map<string, Promise<InferenceSession>>();
  return {
    createBlocks: (sequences) => createEqualLengthBlocks(sequences, blockTokens),
    async runStages(stages, { shape: { rows, tokens } }, input, { slotsPerRow, weights }) {
      let hiddenStates: Tensor = new Tensor(input, [rows, tokens, input.length / rows / tokens]);
      for (const stage of stages) {
        const session = await sessions.getOrInsertComputed(stage.name, async () =>
          createSession(buildOnnxStageGraph(await stage.loadNetwork()), threadCount),
        );
        hiddenStates = (await session.run({ input: hiddenStates })).output;
      }
      const poolingSession = await sessions.getOrInsertComputed('pooling', () =>
        createSession(buildOnnxPoolingGraph(), 1),
      );
      const { output } = await poolingSession.run({
        input: hiddenStates,
        pooling: new Tensor(weights, [rows, slotsPerRow, tokens]),
      });
      return output.data as Float32Array;
    },
  };
}
