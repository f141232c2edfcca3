import { expose, proxy } from 'comlink';
import { selectCheckpointFiles, writeConvertedModel } from '../../nlp/encoder/convert.ts';
import { listBackends, type ByteSource } from '../../nlp/encoder/index.ts';
import { chooseLayer, type ChosenLayer, type LayerEncoder } from '../../nlp/pipeline.ts';
import type { CustomModel } from '../../project/model.ts';
import type { EntityType } from '../../project/project.ts';
import type { Doc } from '../../text/document.ts';
import { storeModel, type StoredModel } from '../storage/opfs-models.ts';
import { openEncoderPool } from './encoder-pool.ts';

/** A worker-only global, which the DOM type library does not declare. */
declare const FileReaderSync: new () => { readAsArrayBuffer: (blob: Blob) => ArrayBuffer };

/** Receives the completed fraction, from 0 to 1. */
export type ProgressCallback = (fraction: number) => void;

const documents: Doc[] = [];

function createByteSource(file: File): ByteSource {
  return {
    length: file.size,
    subarray: (start, end) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(start, end))),
  };
}

/** Always uses WebAssembly: WebGPU results need the self-test, which verifies only one exit layer. */
function createLayerEncoder(model: CustomModel): LayerEncoder {
  return async (sentences, onLayer) => {
    const wasmBackend = (await listBackends()).at(-1)!;
    const pool = openEncoderPool({ ...model, layer: 1 }, wasmBackend);
    await pool.encodeLayers(sentences, proxy(onLayer)).finally(() => pool.close());
  };
}

const api = {
  /** Converts a checkpoint and stores it in OPFS. The keys of `filesByPath` are relative to the selected directory. */
  async convertModel(
    name: string,
    filesByPath: Map<string, File>,
    onProgress: ProgressCallback,
  ): Promise<StoredModel> {
    const checkpointFiles = selectCheckpointFiles(
      new Map(filesByPath.entries().map(([path, file]) => [path, createByteSource(file)])),
    );
    return storeModel((writeFile) => writeConvertedModel(name, checkpointFiles, writeFile, onProgress));
  },
  /** Appends `chunk` to the corpus that the layer is chosen on. */
  addDocuments(chunk: Doc[]): void {
    for (const document of chunk) documents.push(document);
  },
  chooseLayer: (
    model: CustomModel,
    types: EntityType[],
    onProgress: ProgressCallback,
  ): Promise<ChosenLayer> => chooseLayer({ documents, types }, model, createLayerEncoder(model), onProgress),
};

export type CustomModelApi = typeof api;
expose(api);
