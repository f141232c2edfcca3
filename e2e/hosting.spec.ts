import { expect } from '@playwright/test';
import { unzipSync } from 'fflate';
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { APP_DIRECTORY, PACKAGE_DIRECTORY } from '../src/cli/paths.ts';
import { listAppFiles, listModelFiles } from '../src/cli/server/site.ts';
import { RESPONSE_HEADERS } from '../src/hosting/policy.ts';
import {
  addNote,
  expectNoteTagged,
  provideHostProxy,
  readBuildFile,
  test,
  waitUntilReadyOffline,
} from './host.ts';
import { openApp } from './page.ts';

const MAX_FILE_BYTES = 25 * 2 ** 20;

test('the zip contains the whole build in files under 25 MiB, and runs on a static file server', async ({
  page,
  host,
}, testInfo) => {
  const zipPath = testInfo.outputPath('site.zip');
  execFileSync(process.execPath, [join(PACKAGE_DIRECTORY, 'bin/seedbed.js'), 'zip', '--out', zipPath], {
    stdio: 'pipe',
  });
  const files = unzipSync(readFileSync(zipPath));
  rmSync(zipPath);
  const builtFiles = [
    ...(await listAppFiles(APP_DIRECTORY)),
    ...(await listModelFiles(join(APP_DIRECTORY, 'models'))),
  ];
  expect(builtFiles.map(([path]) => path)).toContain('models/accurate/model.json');
  for (const [path, file] of builtFiles)
    expect(files[`seedbed/${path}`]?.length, path).toBe(statSync(file).size);
  expect(Object.keys(files).filter((path) => files[path].length >= MAX_FILE_BYTES)).toEqual([]);
  expect(Buffer.from(files['seedbed/HOSTING.md']).toString()).toContain(
    RESPONSE_HEADERS['Content-Security-Policy'],
  );

  host.readFile = (path) => files[`seedbed/${path}`];
  await openApp(page);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  await addNote(page);
  await expectNoteTagged(page);
  await waitUntilReadyOffline(page);
});

test('the first task does not wait for the offline cache', async ({ page, host }) => {
  host.readFile = (path) =>
    path.startsWith('models/accurate/') ? new Promise(() => {}) : readBuildFile(path);
  await openApp(page);
  await addNote(page);
  await expectNoteTagged(page);
  await expect(page.getByText(/^Storing for offline use, \d+%/)).toBeVisible();
});

async function expectStartupError(page, message) {
  await expect(page.getByRole('heading', { name: 'Seedbed cannot start here' })).toBeVisible();
  await expect(page.getByRole('main')).toContainText(message);
  expect(page.workers()).toEqual([]);
}

for (const [feature, removeFeature] of Object.entries({
  WebAssembly: () => delete window.WebAssembly,
  'Web Workers': () => delete window.Worker,
  'Web Locks': () => delete Navigator.prototype.locks,
  'service workers': () => delete Navigator.prototype.serviceWorker,
})) {
  test(`shows a startup error in a browser without ${feature}`, async ({ page }) => {
    await page.addInitScript(removeFeature);
    await page.goto('./');
    await expectStartupError(page, feature);
  });
}

test('shows a startup error in a browser without Map.prototype.getOrInsertComputed', async ({ page }) => {
  await page.addInitScript(() => delete Map.prototype.getOrInsertComputed);
  await page.goto('./');
  await expectStartupError(page, 'Use a current version of');
});

test('a page opened from a file: URL reports that it requires a server', async ({ page }) => {
  await page.goto(pathToFileURL(join(APP_DIRECTORY, 'index.html')).href);
  await expect(page.getByText('must come from a web server')).toBeVisible();
});

test.describe('on an intranet', () => {
  test.use({ proxy: provideHostProxy });

  test('reports plain HTTP as the cause of the startup error, with a remedy', async ({ page, host }) => {
    host.url = 'http://intranet.test/team/tools/seedbed/';
    await page.goto(host.url);
    await expectStartupError(page, /plain HTTP.*HTTPS.*add http:\/\/intranet\.test to/);
  });
});
