// Shipped weights are trained on all sources. Held-out weights exclude some sources, and are cached but not shipped.
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { logMessage } from '../src/cli/io/progress-line.ts';
import { computeDigest } from '../src/lib/hash.ts';

export const getShippedPath = (fileStem: string): string => `src/nlp/weights/${fileStem}.json`;

const formatSuffix = (heldOutSources: readonly string[]): string => `without-${heldOutSources.join('-')}`;

/** The path contains the digest of the shipped file, so retraining that file invalidates its held-out weights. */
export async function getHeldOutPath(fileStem: string, heldOutSources: readonly string[]): Promise<string> {
  const shippedDigest = computeDigest(await readFile(getShippedPath(fileStem)));
  return `.cache/priors/${fileStem}-${shippedDigest}-${formatSuffix(heldOutSources)}.json`;
}

export async function writeJson(path: string, value: unknown): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, `${JSON.stringify(value)}\n`);
}

/** If the file at `getHeldOutPath` does not exist, first calls `writeWeights`, which must create it. */
export async function readHeldOutWeights<T>(
  fileStem: string,
  heldOutSources: readonly string[],
  writeWeights: () => Promise<void>,
): Promise<T> {
  const path = await getHeldOutPath(fileStem, heldOutSources);
  if (!existsSync(path)) {
    logMessage(
      `Training ${fileStem}, ${formatSuffix(heldOutSources)}. This is done once, and takes some minutes.`,
    );
    await writeWeights();
  }
  return JSON.parse(await readFile(path, 'utf8')) as T;
}
