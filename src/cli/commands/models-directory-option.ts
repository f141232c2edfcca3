import { Option, type Command } from 'commander';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { MODEL_NAMES } from '../../project/model.ts';
import { MODELS_DIRECTORY, setModelsDirectory } from '../paths.ts';

/** Throws if an unrelated entry of `directory` has a built-in model's name, because installing the model would delete it. */
async function checkModelsDirectory(directory: string): Promise<void> {
  // The import is dynamic because every command loads this module at start-up.
  const { MANIFEST_FILE } = await import('../../nlp/encoder/index.ts');
  const conflictingPath = MODEL_NAMES.map((name) => join(directory, name)).find(
    (path) => existsSync(path) && !existsSync(join(path, MANIFEST_FILE)),
  );
  if (conflictingPath)
    throw new Error(`"${conflictingPath}" is not a Seedbed model. Move it, or choose another folder.`);
}

/** Adds the global option `--models-folder`, which is applied before any command's action. */
export function addModelsDirectoryOption(program: Command): void {
  const option = new Option('--models-folder <folder>', `holds the models (default: ${MODELS_DIRECTORY})`);
  program.addOption(option.env('SEEDBED_MODELS')).hook('preAction', async () => {
    const directory: string | undefined = program.getOptionValue(option.attributeName());
    if (!directory) return;
    await checkModelsDirectory(directory);
    setModelsDirectory(directory);
  });
}
