// Runs `npm ci` if package-lock.json has changed since the last run. It imports no dependency, since none may be installed.
// It writes only to standard error, because standard output carries the command line's results.
import './check-node-version.js';
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const STAMP_PATH = 'node_modules/.seedbed-lock-hash';
const lockfileHash = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');

if (!existsSync(STAMP_PATH) || readFileSync(STAMP_PATH, 'utf8') !== lockfileHash) {
  console.error('Installing dependencies');
  const npmArgs = [
    process.env.npm_execpath,
    'ci',
    '--include=dev',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
  ];
  // Prevents onnxruntime-node's download of CUDA libraries under an npm that ignores `allowScripts` in package.json.
  const env = { ...process.env, ONNXRUNTIME_NODE_INSTALL: 'skip' };
  if (spawnSync(process.execPath, npmArgs, { env, stdio: ['ignore', 2, 2] }).status !== 0) {
    console.error(
      'The dependencies could not be installed. Check your connection, then run the same command again.',
    );
    process.exit(1);
  }
  writeFileSync(STAMP_PATH, lockfileHash);
}
