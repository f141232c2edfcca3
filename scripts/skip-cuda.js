// On Linux, onnxruntime-node's `postinstall` script downloads CUDA libraries that Seedbed never uses, and fails the install
// without internet access. An environment variable or the root project's `allowScripts` prevents that, but a dependency can
// set neither. npm runs every `preinstall` before any `postinstall`, so this patches that script to default to "skip".
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname } from 'node:path';

const STRICT_DIRECTIVE = "'use strict';";
const SKIP_STATEMENT = "process.env.npm_config_onnxruntime_node_install ??= 'skip';";

// A checkout needs no patch, because `allowScripts` in its package.json disables the script.
if (basename(dirname(process.cwd())) === 'node_modules') {
  const scriptPath = createRequire(import.meta.url).resolve('onnxruntime-node/script/install.js');
  const code = readFileSync(scriptPath, 'utf8');
  if (!code.includes(SKIP_STATEMENT)) {
    // The file is replaced instead of modified, because some package managers hard-link it to a shared store.
    writeFileSync(
      `${scriptPath}.new`,
      code.replace(STRICT_DIRECTIVE, `${STRICT_DIRECTIVE} ${SKIP_STATEMENT}`),
    );
    renameSync(`${scriptPath}.new`, scriptPath);
  }
}
