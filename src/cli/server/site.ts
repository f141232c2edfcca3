import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { SERVICE_WORKER_FILE, type AppVersion, type SiteFile } from '../../hosting/site.ts';
import { MODEL_NAMES } from '../../project/model.ts';

const PAGE_FILE = 'index.html';

/** Maps a file's URL path, relative to the site's root, to its path on disk. */
export type SitePaths = Map<string, string>;

/** Lists the files under `directory` recursively, as sorted `SitePaths` entries. Dotfiles are skipped. */
async function listFiles(directory: string, urlPrefix = ''): Promise<[string, string][]> {
  if (!existsSync(directory)) return [];
  return (await readdir(directory, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && !entry.name.startsWith('.'))
    .map(({ parentPath, name }) => join(parentPath, name))
    .sort()
    .map((diskPath) => [urlPrefix + relative(directory, diskPath).replaceAll(sep, '/'), diskPath]);
}

export function assertAppIsBuilt(appDirectory: string): void {
  if (!existsSync(join(appDirectory, PAGE_FILE)))
    throw new Error('The app is not built yet. Run "npm start".');
}

/** Lists the files of the built app, excluding models. */
export async function listAppFiles(appDirectory: string): Promise<SitePaths> {
  return new Map((await listFiles(appDirectory)).filter(([urlPath]) => !urlPath.startsWith('models/')));
}

/** Lists the files of the built-in models. Anything else in `modelsDirectory`, such as a custom model, is excluded. */
export async function listModelFiles(modelsDirectory: string): Promise<SitePaths> {
  const lists = MODEL_NAMES.map((name) => listFiles(join(modelsDirectory, name), `models/${name}/`));
  return new Map((await Promise.all(lists)).flat());
}

/** Returns the size and the integrity hash of each file in `paths`. */
export async function describeFiles(paths: SitePaths): Promise<SiteFile[]> {
  const files: SiteFile[] = [];
  for (const [path, diskPath] of paths) {
    const content = await readFile(diskPath);
    files.push({ path, bytes: content.length, integrity: `sha256-${hash('sha256', content, 'base64')}` });
  }
  return files;
}

const formatModelsLine = (modelFiles: SiteFile[]): string => `self.MODELS = ${JSON.stringify(modelFiles)};`;

/** Returns the service worker for `appDirectory`: a line that lists the model files, one for the app, and then `code`. */
export async function assembleServiceWorker(code: string, appDirectory: string): Promise<string> {
  const appPaths = await listAppFiles(appDirectory);
  appPaths.delete(PAGE_FILE);
  appPaths.delete(SERVICE_WORKER_FILE);
  const app: AppVersion = {
    page: await readFile(join(appDirectory, PAGE_FILE), 'utf8'),
    files: await describeFiles(appPaths),
  };
  const modelFiles = await describeFiles(await listModelFiles(join(appDirectory, 'models')));
  return [formatModelsLine(modelFiles), `self.APP = ${JSON.stringify(app)};`, code].join('\n');
}

/**
 * Returns the service worker in `appDirectory`, with its list of model files replaced by `modelFiles`. An installed
 * package needs this, because its models are not part of the build.
 */
export async function readServiceWorker(modelFiles: SiteFile[], appDirectory: string): Promise<string> {
  const code = await readFile(join(appDirectory, SERVICE_WORKER_FILE), 'utf8');
  return formatModelsLine(modelFiles) + code.slice(code.indexOf('\n'));
}
