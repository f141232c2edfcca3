// Builds the page and the command line's bundle. npm runs this script for `npm pack`, and for an install from a git URL.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { sep } from 'node:path';

function runNode(...args) {
  // The child writes to standard error, because `npm pack` prints the tarball's name to standard output.
  if (spawnSync(process.execPath, args, { stdio: ['ignore', 2, 2] }).status !== 0) process.exit(1);
}

// npm also runs this script after installing the dependencies of a checkout, which needs no build.
const { npm_command: npmCommand, INIT_CWD = '' } = process.env;
const isCheckoutInstall =
  ['ci', 'install'].includes(npmCommand) && (INIT_CWD + sep).startsWith(process.cwd() + sep);

if (!isCheckoutInstall) {
  await import('./check-node-version.js');
  if (!existsSync('node_modules/vite')) runNode('scripts/install.js');
  runNode('node_modules/vite/bin/vite.js', 'build', '--logLevel', 'warn');
  runNode('scripts/build-cli.ts');
}
