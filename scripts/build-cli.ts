// Bundles the command line for the package, because Node does not strip types under node_modules.
import { join } from 'node:path';
import { build, type Rolldown } from 'vite';

const CHECKOUT_DIRECTORY = join(import.meta.dirname, '..');

/**
 * Writes the bundle to `<packageDirectory>/build/cli`, and returns its files. Dependencies stay external, and dynamic
 * imports become separate chunks.
 */
export async function buildCli(packageDirectory: string): Promise<Rolldown.RolldownOutput['output']> {
  const { output } = (await build({
    root: CHECKOUT_DIRECTORY,
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    ssr: { external: true },
    build: {
      ssr: 'src/cli/main.ts',
      target: 'esnext',
      // src/cli/paths.ts finds the package two levels above its own file, so every chunk must be directly in this directory.
      outDir: join(packageDirectory, 'build', 'cli'),
      assetsDir: '',
      emptyOutDir: true,
      rolldownOptions: { checks: { pluginTimings: false } },
    },
  })) as Rolldown.RolldownOutput;
  return output;
}

if (import.meta.main) await buildCli(CHECKOUT_DIRECTORY);
