import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { MODEL_FORMAT, type CheckpointFiles } from '../../nlp/encoder/index.ts';
import { showProgress } from '../io/progress-line.ts';
import { DOWNLOADS_DIRECTORY } from '../paths.ts';

/** Records what a model directory was converted from. */
const STAMP_FILE = 'source.json';

export interface Conversion {
  /**
   * Every input that determines the result. Its JSON is stored in `STAMP_FILE` and compared as text, so changing a key or
   * the order of the keys makes every user convert the model again.
   */
  source: object;
  /** Opens the checkpoint. Files that it writes to `downloadDirectory` are deleted once a conversion has succeeded. */
  loadCheckpoint: (downloadDirectory: string) => CheckpointFiles | Promise<CheckpointFiles>;
  exitLayer?: number;
}

/** Converts a checkpoint into `modelDirectory`, unless its stamp matches `source`. Returns whether it converted. */
export async function convertIfOutdated(
  modelDirectory: string,
  { source, loadCheckpoint, exitLayer }: Conversion,
): Promise<boolean> {
  const stamp = JSON.stringify({ ...source, format: MODEL_FORMAT });
  const stampPath = join(modelDirectory, STAMP_FILE);
  const isUpToDate = async (): Promise<boolean> =>
    existsSync(stampPath) && (await readFile(stampPath, 'utf8')) === stamp;
  if (await isUpToDate()) return false;
  const downloadDirectory = join(DOWNLOADS_DIRECTORY, basename(modelDirectory));
  // This is renamed to `modelDirectory` when it is complete, so an interrupted run leaves no partial model there.
  const stagingDirectory = join(downloadDirectory, `converted-${process.pid}`);
  try {
    const [checkpoint, { generateModelFiles }] = await Promise.all([
      loadCheckpoint(downloadDirectory),
      import('../../nlp/encoder/convert.ts'),
    ]);
    await mkdir(stagingDirectory, { recursive: true });
    for (const { name, bytes, fraction } of generateModelFiles(checkpoint, exitLayer)) {
      showProgress('Converting the model to 8 bits', fraction, 1);
      await writeFile(join(stagingDirectory, name), bytes);
    }
    await writeFile(join(stagingDirectory, STAMP_FILE), stamp);
    // A concurrent process may have finished first, and may be reading `modelDirectory`.
    if (await isUpToDate()) return false;
    await rm(modelDirectory, { recursive: true, force: true });
    await mkdir(dirname(modelDirectory), { recursive: true });
    await rename(stagingDirectory, modelDirectory);
    await rm(downloadDirectory, { recursive: true, force: true, maxRetries: 3 });
    return true;
  } catch (error) {
    // A concurrent process that finishes first deletes `downloadDirectory`, which makes this conversion fail.
    if (await isUpToDate()) return false;
    throw error;
  } finally {
    await rm(stagingDirectory, { recursive: true, force: true });
  }
}
