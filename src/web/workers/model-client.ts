import { proxy, type Remote } from 'comlink';
import type { ChosenLayer } from '../../nlp/pipeline.ts';
import type { CustomModel, ModelName } from '../../project/model.ts';
import type { EntityType } from '../../project/project.ts';
import { chunkDocuments, type Doc } from '../../text/document.ts';
import type { StoredModel } from '../storage/opfs-models.ts';
import { connect, type Connection } from './connect.ts';
import type { CustomModelApi, ProgressCallback } from './custom-model.worker.ts';
import type { MeasureApi } from './measure.worker.ts';

export type MeasureClient = Connection<MeasureApi>;

/** Returns the URL of a built-in model's directory, which is on the app's origin. */
export function getModelUrl(model: ModelName): string {
  return new URL(`models/${model}/`, document.baseURI).href;
}

export function startMeasureWorker(): MeasureClient {
  return connect(new Worker(new URL('./measure.worker.ts', import.meta.url), { type: 'module' }));
}

/** Runs `task` in a new worker. Aborting `signal` terminates the worker, which interrupts synchronous work too. */
async function runInCustomModelWorker<T>(
  signal: AbortSignal,
  task: (api: Remote<CustomModelApi>) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  const { call, close } = connect<CustomModelApi>(
    new Worker(new URL('./custom-model.worker.ts', import.meta.url), { type: 'module' }),
  );
  const closeWorker = (): void => close();
  signal.addEventListener('abort', closeWorker);
  return call(task).finally(() => {
    signal.removeEventListener('abort', closeWorker);
    closeWorker();
  });
}

/** Converts a checkpoint and stores it as `name`. The keys of `filesByPath` are relative to the selected directory. */
export function convertModelInWorker(
  name: string,
  filesByPath: Map<string, File>,
  onProgress: ProgressCallback,
  signal: AbortSignal,
): Promise<StoredModel> {
  return runInCustomModelWorker(signal, (api) => api.convertModel(name, filesByPath, proxy(onProgress)));
}

export function chooseLayerInWorker(
  model: CustomModel,
  documents: readonly Doc[],
  types: EntityType[],
  onProgress: ProgressCallback,
  signal: AbortSignal,
): Promise<ChosenLayer> {
  return runInCustomModelWorker(signal, async (api) => {
    for (const chunk of chunkDocuments(documents)) await api.addDocuments(chunk);
    return api.chooseLayer(model, types, proxy(onProgress));
  });
}
