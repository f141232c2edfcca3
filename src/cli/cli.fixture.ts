import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { PACKAGE_DIRECTORY } from './paths.ts';

export const CLI_PATH = join(PACKAGE_DIRECTORY, 'bin', 'seedbed.js');

/** Runs the command line in a child process, with `input` as its standard input. */
export const runCli = (args, input?) =>
  spawnSync(process.execPath, [CLI_PATH, ...args], { input, encoding: 'utf8' });

export const parseJsonLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
