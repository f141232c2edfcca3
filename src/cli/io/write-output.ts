import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getErrorMessage } from '../../lib/errors.ts';
import { clearProgress } from './progress-line.ts';

type Chunks = Iterable<string | Uint8Array>;

/** In UTF-16 code units. */
const WRITE_BUFFER_LENGTH = 2 ** 20;

/** Concatenates consecutive strings until they reach `WRITE_BUFFER_LENGTH`, to reduce the number of writes. */
function* coalesceChunks(chunks: Chunks): Chunks {
  let buffer = '';
  for (const chunk of chunks) {
    if (typeof chunk === 'string' && (buffer += chunk).length < WRITE_BUFFER_LENGTH) continue;
    yield buffer;
    buffer = '';
    if (typeof chunk !== 'string') yield chunk;
  }
  yield buffer;
}

/** Writes `chunks` to the file `outputPath`, or to standard output if that is undefined. */
export async function writeOutput(chunks: Chunks, outputPath: string | undefined): Promise<void> {
  clearProgress();
  if (outputPath === undefined) {
    for (const chunk of coalesceChunks(chunks)) process.stdout.write(chunk);
    return;
  }
  await writeFile(outputPath, coalesceChunks(chunks)).catch((cause: unknown) => {
    throw new Error(`${outputPath} could not be written whole: ${getErrorMessage(cause)}`, { cause });
  });
}

export async function writeDirectory(
  files: Iterable<{ name: string; chunks: Chunks }>,
  outputDirectory: string,
): Promise<void> {
  await mkdir(outputDirectory, { recursive: true });
  for (const { name, chunks } of files) await writeOutput(chunks, join(outputDirectory, name));
}
