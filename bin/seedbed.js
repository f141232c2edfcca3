#!/usr/bin/env node
import '../scripts/check-node-version.js';
import { existsSync } from 'node:fs';
import module from 'node:module';

// Caches stripped types and compiled code in the system's temporary directory. NODE_DISABLE_COMPILE_CACHE=1 disables it.
module.enableCompileCache();

// A checkout runs the sources. The package has a bundle instead, because Node does not strip types under node_modules.
const sourceUrl = new URL('../src/cli/main.ts', import.meta.url);
await import(existsSync(sourceUrl) ? sourceUrl.href : '../build/cli/main.js');
