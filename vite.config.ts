import react from '@vitejs/plugin-react';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { createHostingPlugin } from './scripts/hosting-plugin.ts';
import { ISOLATION_HEADERS } from './src/hosting/policy.ts';

export default defineConfig({
  base: './',
  // Disables the single-page fallback, so that a request for a missing model file gets a 404.
  appType: 'mpa',
  plugins: [react(), createHostingPlugin()],
  resolve: {
    alias: [
      { find: /^zod$/, replacement: fileURLToPath(new URL('src/web/app/jitless-zod.ts', import.meta.url)) },
    ],
  },
  // LiteRT's loaders import `node:` modules in a branch that never runs in a browser.
  worker: { rolldownOptions: { external: [/^node:/], checks: { pluginTimings: false } }, format: 'es' },
  build: {
    target: 'es2025',
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
    rolldownOptions: { checks: { pluginTimings: false } },
  },
  // Scans the workers at start-up. The dev server reloads the page, aborting any task, when it finds a dependency later.
  optimizeDeps: { entries: ['index.html', 'src/**/*.worker.ts'] },
  server: { headers: ISOLATION_HEADERS },
  test: {
    include: ['{src,bench,training,scripts}/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
