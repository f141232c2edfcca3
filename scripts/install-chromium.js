// Installs Chromium for the browser tests if none is found.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { findChromium } from './find-chromium.js';

function runCommand(command, ...args) {
  spawnSync(command, args, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
}

// For root, as in a container, try the system package first, because it also installs the required shared libraries.
if (!findChromium() && process.getuid?.() === 0) {
  runCommand('apt-get', 'update', '-qq');
  runCommand('apt-get', 'install', '-y', '-qq', '--no-install-recommends', 'chromium');
}
if (!findChromium()) {
  runCommand(
    process.execPath,
    createRequire(import.meta.url).resolve('@playwright/test/cli'),
    'install',
    'chromium',
  );
}
if (!findChromium()) {
  console.error(
    'No Chromium was found, and none could be installed. Install Chromium or Chrome, or set CHROMIUM_PATH.',
  );
  process.exit(1);
}
