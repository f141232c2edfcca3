import { z } from 'zod';
import type { CustomModel } from '../../project/model.ts';

/** Has one subdirectory per custom model. `RECORD_FILE` is written last, so a subdirectory without it is incomplete. */
const MODELS_DIRECTORY = 'models';
const RECORD_FILE = 'record.json';
/** The Web Lock that any tab holds while it writes a model. */
const WRITE_LOCK_NAME = 'seedbed-model-drafts';

const recordSchema = z.object({
  id: z.string(),
  name: z.string(),
  layers: z.number(),
  dimensions: z.number(),
  bytes: z.number(),
});

export type StoredModel = CustomModel & { bytes: number };

/** Writes one of a model's files. */
export type WriteFile = (fileName: string, bytes: Uint8Array) => Promise<void>;

interface ModelEntry {
  directory: FileSystemDirectoryHandle;
  record?: StoredModel;
}

async function getModelsDirectory(): Promise<FileSystemDirectoryHandle> {
  return (await navigator.storage.getDirectory()).getDirectoryHandle(MODELS_DIRECTORY, { create: true });
}

const openFile = async (directory: FileSystemDirectoryHandle, name: string): Promise<File> =>
  (await directory.getFileHandle(name)).getFile();

async function listModelEntries(): Promise<ModelEntry[]> {
  const entries: ModelEntry[] = [];
  for await (const handle of (await getModelsDirectory()).values()) {
    const directory = handle as FileSystemDirectoryHandle;
    const record = await openFile(directory, RECORD_FILE)
      .then(async (file) => recordSchema.parse(JSON.parse(await file.text())))
      .catch(() => undefined);
    entries.push({ directory, record });
  }
  return entries;
}

async function removeModelEntries(predicate: (entry: ModelEntry) => boolean): Promise<void> {
  const modelsDirectory = await getModelsDirectory();
  for (const { directory } of (await listModelEntries()).filter(predicate))
    await modelsDirectory.removeEntry(directory.name, { recursive: true });
}

export async function listModels(): Promise<StoredModel[]> {
  return (await listModelEntries()).flatMap(({ record }) => record ?? []);
}

export async function readModelFile(id: string, name: string): Promise<Uint8Array> {
  const entry = (await listModelEntries()).find(({ record }) => record?.id === id);
  if (!entry) throw new Error(`Cannot read the model file "${name}": no stored model has the id ${id}.`);
  return new Uint8Array(await (await openFile(entry.directory, name)).arrayBuffer());
}

export function removeModel(id: string): Promise<void> {
  return removeModelEntries(({ record }) => record?.id === id);
}

/** Deletes the files of canceled or failed conversions, after any conversion in progress has finished. */
export async function removeIncompleteModels(): Promise<void> {
  await navigator.locks.request(WRITE_LOCK_NAME, () => removeModelEntries(({ record }) => !record));
}

/** Stores the files that `writeModelFiles` writes. If a model with the same id exists, it is returned unchanged. */
export async function storeModel(
  writeModelFiles: (writeFile: WriteFile) => Promise<CustomModel>,
): Promise<StoredModel> {
  return navigator.locks.request(WRITE_LOCK_NAME, async () => {
    const directory = await (
      await getModelsDirectory()
    ).getDirectoryHandle(crypto.randomUUID(), { create: true });
    let totalBytes = 0;
    const writeFile: WriteFile = async (name, content) => {
      const stream = await (await directory.getFileHandle(name, { create: true })).createWritable();
      await stream.write(content as Uint8Array<ArrayBuffer>);
      await stream.close();
      totalBytes += content.length;
    };
    const record = { ...(await writeModelFiles(writeFile)), bytes: totalBytes };
    const existingModel = (await listModels()).find(({ id }) => id === record.id);
    if (!existingModel) await writeFile(RECORD_FILE, new TextEncoder().encode(JSON.stringify(record)));
    return existingModel ?? record;
  });
}
