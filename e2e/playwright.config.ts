import { defineConfig } from '@playwright/test';
import { findChromium } from '../scripts/find-chromium.js';

/** Differs from the default port of `seedbed serve`, so that the tests can run while the app is served. */
const PORT = Number(process.env.SEEDBED_TEST_PORT ?? 4720);

export default defineConfig({
  outputDir: '../test-results',
  reporter: 'list',
  workers: 1,
  forbidOnly: true,
  timeout: 300_000,
  expect: { timeout: 120_000 },
  use: {
    baseURL: `http://localhost:${PORT}/`,
    viewport: { width: 1360, height: 900 },
    // The server sends the Content Security Policy itself. A service worker would hide requests from `route`
    // handlers, and cache both models in every test.
    serviceWorkers: 'block',
    // Without a GPU, the flag enables a software adapter. The backend tests use it, and the app must ignore
    // it.
    launchOptions: { executablePath: findChromium(), args: ['--enable-unsafe-webgpu'] },
  },
  webServer: { command: `node src/cli/main.ts serve --port ${PORT}`, cwd: '..', port: PORT },
});
