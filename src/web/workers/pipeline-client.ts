import { proxy } from 'comlink';
import type { PipelineTask } from '../../nlp/pipeline.ts';
import { chunkDocuments } from '../../text/document.ts';
import { connect } from './connect.ts';
import type {
  PipelineApi,
  PipelineClient,
  PipelineMethod,
  PipelineSetup,
  WorkerMessage,
} from './pipeline-protocol.ts';
import type { PipelineWorkerApi } from './pipeline.worker.ts';

/** Starts a worker that runs the pipeline for one corpus and one model. */
export function startPipelineWorker(setup: PipelineSetup): PipelineClient {
  const connection = connect<PipelineWorkerApi>(
    new Worker(new URL('./pipeline.worker.ts', import.meta.url), { type: 'module' }),
  );
  const tasks = new Map<number, PipelineTask>();
  let nextCallId = 0;
  let isClosed = false;

  function handleMessage(message: WorkerMessage): void {
    if (isClosed) return;
    if (message.kind === 'event') tasks.get(message.callId)?.onEvent?.(message.event);
    else if (message.kind === 'status') setup.onStatus?.(message.status);
    else setup.onBackend?.(message.backend);
  }

  const opened = connection.call(async (api) => {
    await api.open(setup.model, document.baseURI, setup.vectorDirectory, proxy(handleMessage));
    for (const chunk of chunkDocuments(setup.documents)) await api.addDocuments(chunk);
  });
  // The first call reports the failure.
  opened.catch(() => undefined);

  async function call(method: PipelineMethod, args: unknown[], task: PipelineTask): Promise<unknown> {
    const { signal, onEvent } = task;
    await opened;
    signal?.throwIfAborted();
    const callId = nextCallId++;
    const abort = (): void => void connection.call((api) => api.abort(callId)).catch(() => undefined);
    tasks.set(callId, task);
    signal?.addEventListener('abort', abort);
    try {
      const result = await connection.call((api) => api.call(callId, method, args, onEvent !== undefined));
      signal?.throwIfAborted();
      return result;
    } finally {
      tasks.delete(callId);
      signal?.removeEventListener('abort', abort);
    }
  }

  return {
    bind: (task) =>
      new Proxy({} as PipelineApi, {
        get:
          (_, method: PipelineMethod) =>
          (...args: unknown[]) =>
            call(method, args, task),
      }),
    close() {
      isClosed = true;
      connection.close();
    },
  };
}
