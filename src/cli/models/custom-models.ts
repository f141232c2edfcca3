import { existsSync, realpathSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { getErrorMessage } from '../../lib/errors.ts';
import { computeDigest } from '../../lib/hash.ts';
import { CONFIG_FILE, describeModel, MANIFEST_FILE, readManifest } from '../../nlp/encoder/index.ts';
import { MODEL_NAMES, type CustomModel } from '../../project/model.ts';
import { logMessage } from '../io/progress-line.ts';
import { DOWNLOADS_DIRECTORY } from '../paths.ts';
import { convertIfOutdated } from './conversion.ts';
import { downloadFromHub, isHubName } from './hub.ts';
import { createModelFileReader, findCheckpointFiles, openCheckpoint } from './model-files.ts';

export interface InstalledModel extends CustomModel {
  directory: string;
}

/**
 * By default this is outside `public`, whose files a build publishes. Users have converted models on disk under the name
 * `own`, so it must not change.
 */
const getCustomModelsDirectory = (): string => join(dirname(DOWNLOADS_DIRECTORY), 'own');

/** `origin` is a hub name or a real path. Its hash distinguishes models that have the same `name`. */
function getModelDirectory(name: string, origin: string): string {
  const slug = name.replace(/[^\w-]+/g, '-').slice(0, 80);
  return join(getCustomModelsDirectory(), `${slug}-${computeDigest(origin).slice(0, 8)}`);
}

async function readInstalledModel(directory: string, name: string): Promise<InstalledModel> {
  const manifest = await readManifest(createModelFileReader(directory)).catch((cause: unknown) => {
    throw new Error('It was converted by another version of Seedbed. Give its checkpoint instead.', {
      cause,
    });
  });
  return { ...describeModel(manifest, name), directory };
}

async function installFromHub(hubName: string): Promise<InstalledModel> {
  const directory = getModelDirectory(hubName, hubName);
  const wasConverted = await convertIfOutdated(directory, {
    source: { model: hubName },
    loadCheckpoint: (downloadDirectory) => downloadFromHub(hubName, downloadDirectory),
  });
  if (wasConverted) logMessage(`${hubName} is kept in ${directory}`);
  return readInstalledModel(directory, hubName);
}

async function installFromDirectory(path: string): Promise<InstalledModel> {
  const name = basename(resolve(path));
  if (!statSync(path).isDirectory()) throw new Error('It is a file. Give the folder that holds it.');
  const isConvertedModel = existsSync(join(path, MANIFEST_FILE)) && !existsSync(join(path, CONFIG_FILE));
  if (isConvertedModel) return readInstalledModel(path, name);
  const directory = getModelDirectory(name, realpathSync(path));
  // The stamp includes sizes and modification times, so a checkpoint that changes is converted again.
  const files = findCheckpointFiles(path).map(([fileName, filePath]) => {
    const { size, mtimeMs } = statSync(filePath);
    return [fileName, size, mtimeMs];
  });
  const wasConverted = await convertIfOutdated(directory, {
    source: { files },
    loadCheckpoint: () => openCheckpoint(path),
  });
  if (wasConverted) logMessage(`${name} is kept in ${directory}`);
  return readInstalledModel(directory, name);
}

/** Converts `model` if necessary. It is a hub name, a checkpoint's directory, or a converted model's directory. */
export async function installCustomModel(model: string): Promise<InstalledModel> {
  const isLocal = existsSync(model);
  if (!isLocal && !isHubName(model)) {
    throw new Error(
      `The model must be ${MODEL_NAMES.join(', ')}, a checkpoint folder or a hub name such as owner/name, and "${model}" has no ${CONFIG_FILE}: there is no such folder.`,
    );
  }
  return (isLocal ? installFromDirectory(model) : installFromHub(model)).catch((cause: unknown) => {
    throw new Error(`The model "${model}" cannot be used. ${getErrorMessage(cause)}`, { cause });
  });
}

/** Returns the directory of the installed custom model whose manifest has `modelId`, or undefined if there is none. */
export async function findCustomModelDirectory(modelId: string): Promise<string | undefined> {
  const parentDirectory = getCustomModelsDirectory();
  for (const name of await readdir(parentDirectory).catch(() => [])) {
    const directory = join(parentDirectory, name);
    const manifest = await readManifest(createModelFileReader(directory)).catch(() => undefined);
    if (manifest?.id === modelId) return directory;
  }
  return undefined;
}
