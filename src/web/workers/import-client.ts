import type { ImportMode, ImportResult, SelectedFile } from '../../formats/import-files.ts';
import { createBatches } from '../../lib/collections.ts';
import type { Doc } from '../../text/document.ts';
import { connect } from './connect.ts';
import type { ImportApi } from './import.worker.ts';

export type { ImportMode, ImportedTable, SelectedFile } from '../../formats/import-files.ts';

const FILES_PER_MESSAGE = 500;
const PROGRESS_POLL_INTERVAL_MS = 300;

/** Reads document and type files in a new worker. `onProgress` receives the number of files read so far. */
export function importFilesInWorker(
  files: readonly SelectedFile[],
  mode: ImportMode,
  signal: AbortSignal,
  onProgress: (fileCount: number) => void,
): Promise<ImportResult> {
  signal.throwIfAborted();
  const { call, close } = connect<ImportApi>(
    new Worker(new URL('./import.worker.ts', import.meta.url), { type: 'module' }),
  );
  signal.addEventListener('abort', () => close());
  const pollTimer = setInterval(
    () => void call((api) => api.getReadFileCount()).then(onProgress, () => undefined),
    PROGRESS_POLL_INTERVAL_MS,
  );
  return call(async (api) => {
    for (const batch of createBatches(files, FILES_PER_MESSAGE)) await api.addFiles(batch);
    const result = await api.importFiles(mode);
    const documents: Doc[] = [];
    for (let chunk; (chunk = await api.getNextChunk());) documents.push(...chunk);
    return { ...result, documents };
  }).finally(() => {
    clearInterval(pollTimer);
    close();
  });
}
