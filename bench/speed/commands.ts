import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { ModelName } from '../../src/project/model.ts';
import type { Measurements } from '../table.ts';
import { SCRATCH_DIRECTORY, type CorpusFiles } from './corpora.ts';

/** Runs the command line with `args` in a new process. `seconds` includes the process's startup. */
export function runCommand(...args: string[]): { seconds: number; status: number | null; stderr: string } {
  const startTime = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ['src/cli/main.ts', ...args], {
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
  });
  return { seconds: (performance.now() - startTime) / 1000, status, stderr: stderr.trim() };
}

function timeCommand(...args: string[]): number {
  const { seconds, status, stderr } = runCommand(...args);
  if (status !== 0) throw new Error(`\`seedbed ${args.join(' ')}\` exited with status ${status}: ${stderr}`);
  return seconds;
}

export function timeCommands({ documentsPath, typesPath }: CorpusFiles, modelName: ModelName): Measurements {
  const cacheDirectory = join(SCRATCH_DIRECTORY, 'vectors');
  const args = [
    '--corpus',
    documentsPath,
    '--types',
    typesPath,
    '--model',
    modelName,
    '--cache',
    cacheDirectory,
  ];
  rmSync(cacheDirectory, { recursive: true, force: true });
  const timings: Measurements = {
    '`read`': timeCommand('read', documentsPath),
    '`type`, empty cache': timeCommand('type', ...args),
  };
  for (const command of ['type', 'suggest', 'expand', 'discover'])
    timings[`\`${command}\`, cached`] = timeCommand(command, ...args);
  rmSync(cacheDirectory, { recursive: true });
  return timings;
}
