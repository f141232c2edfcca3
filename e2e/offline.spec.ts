import { expect } from '@playwright/test';
import { createHash } from 'node:crypto';
import { readServiceWorker } from '../src/cli/server/site.ts';
import { APP_DIRECTORY } from '../src/cli/paths.ts';
import { addNote, readBuildFile, test, waitUntilReadyOffline } from './host.ts';
import { runFullWorkflow } from './full-workflow.ts';
import { openApp, openScreen } from './page.ts';

test('after a visit without any task, both models work offline, across reloads and service worker restarts', async ({
  page,
  context,
  host,
}) => {
  await page.goto('./');
  await waitUntilReadyOffline(page);
  host.stop();
  await context.setOffline(true);
  const cdpSession = await context.newCDPSession(page);
  await cdpSession.send('Network.clearBrowserCache');
  await cdpSession.send('ServiceWorker.enable');

  await runFullWorkflow(page, 'Netscape');

  await openScreen(page, 'Set up');
  await cdpSession.send('ServiceWorker.stopAllWorkers');
  await page.getByRole('radio', { name: 'Accurate' }).check();
  await openScreen(page, 'Read');
  await expect(page.locator('mark').filter({ hasText: 'Firefox' })).toBeVisible();
  await waitUntilReadyOffline(page);
});

const MANIFEST_PATH = 'models/fast/model.json';

/**
 * Returns a `host.readFile` function for a version of the build whose page title is `title`. Its only listed
 * model file is `MANIFEST_PATH`, whose content is also `title`.
 */
async function createVersionReader(title) {
  const integrity = `sha256-${createHash('sha256').update(title).digest('base64')}`;
  const serviceWorkerCode = await readServiceWorker(
    [{ path: MANIFEST_PATH, bytes: title.length, integrity }],
    APP_DIRECTORY,
  );
  const replaceTitle = (text) => String(text).replace('<title>Seedbed', `<title>${title}`);
  const files = {
    [MANIFEST_PATH]: title,
    'service-worker.js': replaceTitle(serviceWorkerCode),
    'index.html': replaceTitle(await readBuildFile('index.html')),
  };
  return (path) => files[path] ?? readBuildFile(path);
}

const fetchManifest = (page) =>
  page.evaluate((path) => fetch(path).then((response) => response.text(), String), MANIFEST_PATH);
const checkForUpdate = (page) =>
  page.evaluate(async () => void (await navigator.serviceWorker.ready).update());

test('an update waits for the user to reload, and then replaces all files atomically', async ({
  page,
  context,
  host,
}) => {
  host.readFile = await createVersionReader('Old');
  await openApp(page);
  await waitUntilReadyOffline(page);
  await addNote(page);
  await page.evaluate(() => (window.isOriginalDocument = true));

  host.readFile = await createVersionReader('New');
  host.requests.length = 0;
  await checkForUpdate(page);
  await expect(page.getByText('A new version is ready')).toBeVisible();
  const downloads = host.requests.filter(({ url }) => /assets\/|sample\/|models\//.test(url));
  expect(downloads.map(({ url }) => url)).toContain(host.url + MANIFEST_PATH);
  expect(downloads.filter(({ url }) => url.includes('assets/'))).toEqual([]);

  const otherPage = await context.newPage();
  await otherPage.goto('./');
  await expect(otherPage.getByText('A new version is ready')).toBeVisible();
  expect([await fetchManifest(page), await fetchManifest(otherPage)]).toEqual(['Old', 'Old']);
  expect(await page.evaluate(() => window.isOriginalDocument)).toBe(true);
  await otherPage.close();

  host.stop();
  await page.getByRole('button', { name: 'Reload' }).click();
  await expect(page.getByText('A new version is ready')).toBeHidden();
  await waitUntilReadyOffline(page);
  expect(await fetchManifest(page)).toBe('New');
  expect(await page.evaluate(() => fetch('./').then((response) => response.text()))).toContain('<title>New');
  await expect(page.getByText('1 document').first()).toBeVisible();
  const cachedUrls = await page.evaluate(async () => {
    const cache = await caches.open((await caches.keys())[0]);
    return (await cache.keys()).map(({ url }) => url);
  });
  expect(cachedUrls.filter((url) => url.includes(MANIFEST_PATH))).toHaveLength(1);
});

test('rejects a file that fails the integrity check, and resumes caching once the correct file is served', async ({
  page,
  context,
  host,
}) => {
  const readOldVersion = await createVersionReader('Old');
  host.readFile = (path) => (path === MANIFEST_PATH ? 'New' : readOldVersion(path));
  await page.goto('./');
  await expect(page.getByText(/^Not ready offline: .*model\.json/)).toBeVisible();
  expect(await fetchManifest(page)).toContain('TypeError');

  await context.setOffline(true);
  host.readFile = readOldVersion;
  await context.setOffline(false);
  await waitUntilReadyOffline(page);
  expect(await fetchManifest(page)).toBe('Old');
});

test('the app starts while an update is still being downloaded', async ({ page, host }) => {
  host.readFile = await createVersionReader('Old');
  await page.goto('./');
  await waitUntilReadyOffline(page);
  const readNewVersion = await createVersionReader('New');
  host.readFile = (path) => (path === MANIFEST_PATH ? new Promise(() => {}) : readNewVersion(path));
  host.requests.length = 0;
  await checkForUpdate(page);
  await expect.poll(() => host.requests.map(({ url }) => url)).toContain(host.url + MANIFEST_PATH);
  await page.reload();
  await waitUntilReadyOffline(page);
  expect(await fetchManifest(page)).toBe('Old');
});

test('a forced reload, which bypasses the service worker, loads the newest version with cross-origin isolation', async ({
  page,
  context,
  host,
}) => {
  host.readFile = await createVersionReader('Old');
  await page.goto('./');
  await waitUntilReadyOffline(page);
  host.readFile = await createVersionReader('New');
  const cdpSession = await context.newCDPSession(page);
  await Promise.all([page.waitForEvent('load'), cdpSession.send('Page.reload', { ignoreCache: true })]);
  await waitUntilReadyOffline(page);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  expect(await fetchManifest(page)).toBe('New');
});
