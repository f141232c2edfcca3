import { join } from 'node:path';
import type { CheckpointFiles } from '../../nlp/encoder/index.ts';
import type { GraphEncoder } from '../../nlp/encoder/node.ts';
import { isModelName, type ModelName } from '../../project/model.ts';
import { showProgress } from '../io/progress-line.ts';
import { MODELS_DIRECTORY } from '../paths.ts';
import { convertIfOutdated } from './conversion.ts';
import { installCustomModel } from './custom-models.ts';
import { downloadFile } from './download.ts';
import { buildHubUrl } from './hub.ts';
import { MODEL_CATALOG } from './model-catalog.ts';
import { createModelFileReader, openCheckpoint } from './model-files.ts';

/** Downloads the files of a built-in model's checkpoint that are missing from `directory`, and opens the checkpoint. */
export async function downloadCheckpoint(name: ModelName, directory: string): Promise<CheckpointFiles> {
  const { repository, revision, sha256: checksums } = MODEL_CATALOG[name];
  for (const [fileName, sha256] of Object.entries(checksums)) {
    await downloadFile(
      { url: buildHubUrl(repository, revision, fileName), path: join(directory, fileName), sha256 },
      (receivedBytes, totalBytes) =>
        showProgress(`Downloading ${repository}, ${fileName}`, receivedBytes, totalBytes),
    );
  }
  return openCheckpoint(directory);
}

/** Downloads and converts a built-in model if necessary, and returns its directory. */
export async function installBuiltInModel(name: ModelName): Promise<string> {
  const { repository, revision, exitLayer } = MODEL_CATALOG[name];
  const directory = join(MODELS_DIRECTORY, name);
  await convertIfOutdated(directory, {
    source: { repository, revision, exitLayer },
    loadCheckpoint: (downloadDirectory) => downloadCheckpoint(name, downloadDirectory),
    exitLayer,
  });
  return directory;
}

/** Installs `model` if necessary, and returns its directory. `model` is a built-in name, a hub name or a directory. */
export async function installModel(model: string): Promise<string> {
  return isModelName(model) ? installBuiltInModel(model) : (await installCustomModel(model)).directory;
}

/** Installs and loads `model`: a built-in name, a hub name or a directory. `layer` defaults to its exit layer. */
export async function openEncoder(
  model: string,
  { layer, threadCount }: { layer?: number; threadCount?: number } = {},
): Promise<GraphEncoder> {
  // The import is dynamic so that commands without a model do not load ONNX Runtime's native library.
  const [directory, { GraphEncoder, createNodeRuntime }] = await Promise.all([
    installModel(model),
    import('../../nlp/encoder/node.ts'),
  ]);
  return GraphEncoder.load(createModelFileReader(directory), createNodeRuntime(threadCount), layer);
}
