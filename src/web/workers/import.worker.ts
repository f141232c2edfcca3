import { expose } from 'comlink';
import {
  importFiles,
  type ImportMode,
  type ImportResult,
  type SelectedFile,
} from '../../formats/import-files.ts';
import { chunkDocuments, type Doc } from '../../text/document.ts';

const files: SelectedFile[] = [];
let readFileCount = 0;
let documentChunks: Generator<Doc[], undefined>;

const api = {
  /** Appends `batch` to the files to import. */
  addFiles: (batch: SelectedFile[]): void => void files.push(...batch),
  /** Returns the result without its documents, which the caller fetches with `getNextChunk`. */
  async importFiles(mode: ImportMode): Promise<Omit<ImportResult, 'documents'>> {
    const { documents, ...result } = await importFiles(files, mode, () => readFileCount++);
    documentChunks = chunkDocuments(documents);
    return result;
  },
  getReadFileCount: (): number => readFileCount,
  /** Returns `undefined` after the last chunk of documents. */
  getNextChunk: (): Doc[] | undefined => documentChunks.next().value,
};

export type ImportApi = typeof api;
expose(api);
