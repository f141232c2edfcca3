import { chromium, type Page } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findChromium } from '../../scripts/find-chromium.js';
import { APP_DIRECTORY } from '../../src/cli/paths.ts';
import { startServer } from '../../src/cli/server/serve.ts';
import { ISOLATION_HEADERS } from '../../src/hosting/policy.ts';

const ACTION_TIMEOUT_MS = 4 * 3600_000;
const MEMORY_SAMPLE_INTERVAL_MS = 1000;

export interface Tab {
  page: Page;
  /** Returns the peak resident set size of the tab's renderer process so far, which includes its workers. */
  getPeakMegabytes: () => number;
}

/**
 * Serves `siteDirectory`, and runs `action` on it in a new on-disk profile. An incognito context would store
 * its files in memory.
 */
export async function runInTab<T>(
  action: (tab: Tab) => Promise<T>,
  siteDirectory = APP_DIRECTORY,
): Promise<T> {
  // The stock pipeline loads scripts from blob URLs, which the app's Content Security Policy forbids.
  const server = await startServer(
    siteDirectory,
    0,
    siteDirectory === APP_DIRECTORY ? {} : { headers: ISOLATION_HEADERS },
  );
  const profileDirectory = mkdtempSync(join(tmpdir(), 'seedbed-'));
  const context = await chromium.launchPersistentContext(profileDirectory, {
    executablePath: findChromium(),
    viewport: { width: 1360, height: 900 },
    // The speed targets are defined for the WebAssembly backend.
    args: ['--disable-features=WebGPUService'],
  });
  context.setDefaultTimeout(ACTION_TIMEOUT_MS);
  const cdpSession = await context.browser()!.newBrowserCDPSession();
  let peakMegabytes = 0;
  async function sampleMemory(): Promise<void> {
    const { processInfo } = await cdpSession.send('SystemInfo.getProcessInfo');
    const processIds = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
    const residentKilobytes = execFileSync('ps', ['-o', 'rss=', '-p', processIds.join()], {
      encoding: 'utf8',
    })
      .trim()
      .split(/\s+/);
    peakMegabytes = Math.max(
      peakMegabytes,
      ...residentKilobytes.map((kilobytes) => Number(kilobytes) / 1024),
    );
  }
  const memoryTimer = setInterval(
    () => void sampleMemory().catch(() => undefined),
    MEMORY_SAMPLE_INTERVAL_MS,
  );
  try {
    const [page] = context.pages();
    await page.goto(`http://localhost:${(server.address() as AddressInfo).port}/`);
    return await action({ page, getPeakMegabytes: () => peakMegabytes });
  } finally {
    clearInterval(memoryTimer);
    await context.close();
    server.close();
    rmSync(profileDirectory, { recursive: true });
  }
}

/** Returns the relative URL of the built app's bundle of `<name>.worker.ts`. */
export function findWorkerUrl(name: string): string {
  const fileNames = readdirSync(join(APP_DIRECTORY, 'assets'));
  return `assets/${fileNames.find((fileName) => fileName.startsWith(`${name}.worker`))}`;
}

type WorkerCaller = <T>(method: string, ...args: unknown[]) => Promise<T>;

/** Starts the Comlink worker at `workerUrl` in `page`, and returns a function that calls its methods. */
export async function startWorker(page: Page, workerUrl: string): Promise<WorkerCaller> {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('comlink'), 'utf8'));
  const handle = await page.evaluateHandle<{ api: Record<string, (...args: unknown[]) => unknown> }>(
    `({ api: Comlink.wrap(new Worker('${workerUrl}', { type: 'module' })) })`,
  );
  return async <T>(method: string, ...args: unknown[]) =>
    (await handle.evaluate(({ api }, call) => api[call.method](...call.args), { method, args })) as T;
}
