import envPaths from 'env-paths';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The root of the checkout or the installed package. It is two levels above both src/cli and the bundle in build/cli. */
export const PACKAGE_DIRECTORY = fileURLToPath(new URL('../..', import.meta.url));
/** The built page. */
export const APP_DIRECTORY = join(PACKAGE_DIRECTORY, 'dist');

// `setModelsDirectory` reassigns these two variables, so importers must not copy them at import time.
/** Contains one directory for each converted built-in model. */
export let MODELS_DIRECTORY = join(PACKAGE_DIRECTORY, 'public', 'models');
/** Contains checkpoints until their conversion has finished. */
export let DOWNLOADS_DIRECTORY = join(PACKAGE_DIRECTORY, '.cache', 'checkpoints');

export function setModelsDirectory(directory: string): void {
  MODELS_DIRECTORY = resolve(directory);
  // Both must be on one file system, because a converted model is moved between them with `rename`.
  DOWNLOADS_DIRECTORY = join(MODELS_DIRECTORY, '.downloads');
}

// Only a checkout has `public`. An installed package's directory may be read-only, and each update replaces it.
if (!existsSync(join(PACKAGE_DIRECTORY, 'public')))
  setModelsDirectory(join(envPaths('seedbed', { suffix: '' }).cache, 'models'));
