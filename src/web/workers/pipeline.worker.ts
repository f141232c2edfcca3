import { expose } from 'comlink';
import { NO_STORE } from '../../nlp/encoder/index.ts';
import type { PipelineTask } from '../../nlp/pipeline.ts';
import type { ModelChoice } from '../../project/model.ts';
import type { Doc } from '../../text/document.ts';
import { openOpfsVectorStore } from '../storage/opfs-vector-store.ts';
import { loadModel } from './load-model.ts';
import type { PipelineMethod, WorkerMessage } from './pipeline-protocol.ts';
import { PipelineWithFiles } from './pipeline-with-files.ts';

const documents: Doc[] = [];
const controllers = new Map<number, AbortController>();
let pipeline: PipelineWithFiles;
let onMessage: (message: WorkerMessage) => Promise<void> | void;
/** Messages travel on another port than results, so a result waits for this to keep their order. */
let lastDelivery: Promise<void> | void;

function send(message: WorkerMessage): void {
  const delivery = onMessage(message);
  if (message.kind !== 'event' || message.event.kind !== 'progress') lastDelivery = delivery;
}

const api = {
  /** The model loads while `addDocuments` transfers the corpus. */
  open(
    choice: ModelChoice,
    appUrl: string,
    vectorDirectory: string | undefined,
    listener: typeof onMessage,
  ): void {
    onMessage = listener;
    const model = loadModel(choice, appUrl, (backend) => send({ kind: 'backend', backend }));
    // The first call reports the failure.
    model.catch(() => undefined);
    pipeline = new PipelineWithFiles({
      documents,
      model,
      // A private window may have no file system.
      store: vectorDirectory ? openOpfsVectorStore(vectorDirectory).catch(() => NO_STORE) : NO_STORE,
      onStatus: (status) => send({ kind: 'status', status }),
    });
  },
  addDocuments(chunk: Doc[]): void {
    for (const document of chunk) documents.push(document);
  },
  async call(
    callId: number,
    method: PipelineMethod,
    args: unknown[],
    hasListener: boolean,
  ): Promise<unknown> {
    const controller = new AbortController();
    controllers.set(callId, controller);
    const task: PipelineTask = {
      signal: controller.signal,
      onEvent: hasListener ? (event) => send({ kind: 'event', callId, event }) : undefined,
    };
    try {
      return await Reflect.apply(pipeline[method], pipeline, [...args, task]);
    } finally {
      controllers.delete(callId);
      await lastDelivery;
    }
  },
  abort: (callId: number): void => controllers.get(callId)?.abort(),
};

export type PipelineWorkerApi = typeof api;
expose(api);
