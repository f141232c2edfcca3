// Reads checkpoints and converted models from disk.
import { readdirSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  selectCheckpointPaths,
  type ByteSource,
  type CheckpointFiles,
  type ModelFileReader,
} from '../../nlp/encoder/index.ts';
import { readByteRange } from '../io/byte-range.ts';

/** Levels of subdirectories to search, which is enough for a sentence-transformers model in the Hugging Face cache. */
const MAX_SEARCH_DEPTH = 3;

export function createModelFileReader(modelDirectory: string): ModelFileReader {
  return (name) => readFile(join(modelDirectory, name));
}

/** Opens `path` for reading by range, because a weights file can exceed the maximum size of a buffer. */
export function openByteSource(path: string): ByteSource {
  return { length: statSync(path).size, subarray: (start, end) => readByteRange(path, start, end) };
}

/** Lists the non-hidden files under `directory`. It follows symbolic links, of which the Hugging Face cache consists. */
function listRelativePaths(directory: string, remainingDepth = MAX_SEARCH_DEPTH): string[] {
  return readdirSync(directory).flatMap((name) => {
    const path = join(directory, name);
    const stats = name.startsWith('.') ? undefined : statSync(path, { throwIfNoEntry: false });
    if (!stats?.isDirectory()) return stats ? [name] : [];
    if (remainingDepth === 0) return [];
    return listRelativePaths(path, remainingDepth - 1).map((childPath) => `${name}/${childPath}`);
  });
}

/** Returns the name and the path of each checkpoint file under `directory` that conversion reads. */
export function findCheckpointFiles(directory: string): [name: string, path: string][] {
  const relativePaths = selectCheckpointPaths(listRelativePaths(directory));
  return Array.from(relativePaths, ([name, relativePath]) => [name, join(directory, relativePath)]);
}

export function openCheckpoint(directory: string): CheckpointFiles {
  return Object.fromEntries(
    findCheckpointFiles(directory).map(([name, path]) => [name, openByteSource(path)]),
  );
}
