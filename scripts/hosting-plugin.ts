import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build, type Plugin, type Rolldown } from 'vite';
import { assembleServiceWorker } from '../src/cli/server/site.ts';
import { PAGE_POLICY } from '../src/hosting/policy.ts';
import { SERVICE_WORKER_FILE } from '../src/hosting/site.ts';

async function buildServiceWorkerCode(): Promise<string> {
  const [{ output }] = (await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    build: {
      write: false,
      lib: { entry: 'src/web/app/service-worker/service-worker.ts', formats: ['iife'], name: 'seedbed' },
    },
  })) as Rolldown.RolldownOutput[];
  return output[0].code;
}

/** Inlines the icon, and adds the Content Security Policy as a `<meta>` element. */
async function transformPage(html: string): Promise<string> {
  // Chromium requests an external icon late, which restarts the old service worker while an update is replacing it.
  const iconUrl = `data:image/svg+xml;base64,${await readFile('public/icon.svg', 'base64')}`;
  return html
    .replace('./icon.svg', iconUrl)
    .replace('<title>', `<meta http-equiv="Content-Security-Policy" content="${PAGE_POLICY}" />\n$&`);
}

/** Adds the Content Security Policy to the built page, and writes the service worker with its list of files. */
export function createHostingPlugin(): Plugin {
  return {
    name: 'hosting',
    apply: 'build',
    transformIndexHtml: transformPage,
    writeBundle: {
      // Runs after every other plugin, so that the list includes the files that they write.
      order: 'post',
      sequential: true,
      async handler({ dir }) {
        const code = await assembleServiceWorker(await buildServiceWorkerCode(), dir!);
        await writeFile(join(dir!, SERVICE_WORKER_FILE), code);
      },
    },
  };
}
