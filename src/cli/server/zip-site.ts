import { strToU8, zipSync, type Zippable } from 'fflate';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SERVICE_WORKER_FILE } from '../../hosting/site.ts';
import { PACKAGE_DIRECTORY } from '../paths.ts';
import { describeFiles, listAppFiles, listModelFiles, readServiceWorker } from './site.ts';

/** Maps a name in the archive to a path in the package. `files` in package.json must cover each path. */
const DOCUMENTATION_FILES = {
  'HOSTING.md': 'docs/hosting.md',
  'LICENSE.txt': 'LICENSE',
  'NOTICE.md': 'src/nlp/weights/NOTICE.md',
};

/** Returns a zip archive of the built app and the built-in models, in a directory `seedbed` for any static host. */
export async function zipSite(appDirectory: string, modelsDirectory: string): Promise<Uint8Array> {
  const appPaths = await listAppFiles(appDirectory);
  const modelPaths = await listModelFiles(modelsDirectory);
  const documentationPaths = Object.entries(DOCUMENTATION_FILES).map(([name, path]) => [
    name,
    join(PACKAGE_DIRECTORY, path),
  ]);
  const entries: Zippable = {};
  for (const [urlPath, diskPath] of [...appPaths, ...modelPaths, ...documentationPaths]) {
    // Model files are stored uncompressed, because quantized weights compress poorly.
    entries[`seedbed/${urlPath}`] = [await readFile(diskPath), { level: modelPaths.has(urlPath) ? 0 : 4 }];
  }
  entries[`seedbed/${SERVICE_WORKER_FILE}`] = strToU8(
    await readServiceWorker(await describeFiles(modelPaths), appDirectory),
  );
  return zipSync(entries);
}
