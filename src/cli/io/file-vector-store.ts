import { mkdir, readdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { openChunkStore } from '../../formats/vector-chunks.ts';
import { getErrorMessage } from '../../lib/errors.ts';
import type { VectorStore } from '../../nlp/encoder/index.ts';
import { readByteRange } from './byte-range.ts';
import { logMessage } from './progress-line.ts';

/** Several processes may share `directory`, because chunks are content-addressed and written atomically. */
export async function openFileVectorStore(directory: string): Promise<VectorStore> {
  await mkdir(directory, { recursive: true }).catch((cause: unknown) => {
    throw new Error(`${directory} cannot be used as the cache folder (${getErrorMessage(cause)}).`, {
      cause,
    });
  });
  let hasWarned = false;
  return openChunkStore(
    {
      list: () => readdir(directory),
      // The read is synchronous, so thousands of concurrent calls use only one file descriptor at a time.
      read: async (name, start, end) => readByteRange(join(directory, name), start, end),
      async write(name, bytes) {
        const temporaryPath = join(directory, `${name}.${process.pid}.partial`);
        await writeFile(temporaryPath, bytes);
        await rename(temporaryPath, join(directory, name));
      },
    },
    (error) => {
      if (!hasWarned)
        logMessage(
          `Vectors cannot be saved in ${directory} (${getErrorMessage(error)}). The next run encodes them again.`,
        );
      hasWarned = true;
    },
  );
}
