// Turns paths into the lazily loaded sources that the document readers take.
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import type { Source } from '../../formats/documents/sources.ts';
import { getErrorMessage } from '../../lib/errors.ts';
import { getExtension, isHiddenPath, stripExtension } from '../../lib/file-names.ts';

const REASONS_BY_ERROR_CODE: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission was denied',
};

/** Returns a rejection handler that rethrows a file system error with a message that names `path`. */
function createReadErrorHandler(path: string): (cause: NodeJS.ErrnoException) => never {
  return (cause) => {
    const reason = REASONS_BY_ERROR_CODE[cause.code ?? ''] ?? getErrorMessage(cause);
    throw new Error(`${path} cannot be read: ${reason}.`, { cause });
  };
}

function createSource(path: string, size = 0): Source {
  return { name: basename(path), size, load: () => readFile(path).catch(createReadErrorHandler(path)) };
}

/** Returns the source for one file. Throws if `path` does not exist. */
export async function openSource(path: string): Promise<Source> {
  return createSource(path, (await stat(path).catch(createReadErrorHandler(path))).size);
}

/** Lists the non-hidden files under `rootDirectory`. It follows symbolic links, and visits each directory once. */
async function listDirectorySources(rootDirectory: string): Promise<Source[]> {
  const container = basename(resolve(rootDirectory)) || rootDirectory;
  const visitedDirectories = new Set<string>();
  const sources: Source[] = [];
  async function visitPath(relativePath: string): Promise<void> {
    const path = join(rootDirectory, relativePath);
    const stats = await stat(path).catch(() => undefined);
    // A path whose `stat` fails, such as a broken link, is listed so that loading it reports the error.
    if (!stats || stats.isFile())
      sources.push({ ...createSource(path, stats?.size), name: relativePath, container });
    if (!stats?.isDirectory()) return;
    const realPath = await realpath(path);
    if (visitedDirectories.has(realPath)) return;
    visitedDirectories.add(realPath);
    for (const name of await readdir(path).catch(createReadErrorHandler(path)))
      if (!isHiddenPath(name)) await visitPath(relativePath ? `${relativePath}/${name}` : name);
  }
  await visitPath('');
  return sources;
}

/** Returns the `.ann` path for a `.txt` path and vice versa, or undefined for any other extension. */
export function getBratCompanionPath(path: string): string | undefined {
  const companionExtension = { '.txt': '.ann', '.ann': '.txt' }[getExtension(path)];
  return companionExtension && stripExtension(path) + companionExtension;
}

/** For a directory, lists its files. For a file, lists that file and its brat companion if one exists. */
export async function listSources(path: string): Promise<Source[]> {
  const stats = await stat(path).catch(createReadErrorHandler(path));
  if (stats.isDirectory()) return listDirectorySources(path);
  const companionPath = getBratCompanionPath(path);
  const companionStats = companionPath && (await stat(companionPath).catch(() => undefined));
  return [
    createSource(path, stats.size),
    ...(companionStats ? [createSource(companionPath, companionStats.size)] : []),
  ];
}
