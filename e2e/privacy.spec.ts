import { expect } from '@playwright/test';
import { basename } from 'node:path';
import { APP_DIRECTORY } from '../src/cli/paths.ts';
import { listAppFiles } from '../src/cli/server/site.ts';
import { addNote, expectNoteTagged, provideHostProxy, readBuildFile, startHost, test } from './host.ts';
import { runFullWorkflow } from './full-workflow.ts';
import { openApp } from './page.ts';

const MARKER = 'Zyxquorb';
/** Chromium's autofill queries this host for the form fields of any page. */
const AUTOFILL_HOST = 'content-autofill.googleapis.com:443';

test.describe('through a proxy', () => {
  test.use({ proxy: provideHostProxy });

  test("a full workflow requests only the app's files, and no request or log message contains user text", async ({
    page,
    context,
    host,
  }) => {
    // Requests that the service worker answers never reach the proxy, so the context's requests are recorded
    // too.
    const contextRequests = [];
    const logMessages = [];
    context.on('request', (request) =>
      contextRequests.push({ method: request.method(), url: request.url(), headers: request.headers() }),
    );
    context.on('console', (message) => logMessages.push(message.text()));
    context.on('weberror', (error) => logMessages.push(error.error().stack));
    await page.addInitScript(() =>
      addEventListener('securitypolicyviolation', ({ blockedURI }) =>
        console.error(`Content Security Policy: ${blockedURI}`),
      ),
    );

    await runFullWorkflow(page, MARKER);

    // Only the encoder workers request the runtime, so this shows that both logs include nested workers.
    for (const requestLog of [host.requests, contextRequests])
      expect(requestLog.map(({ url }) => url)).toContainEqual(expect.stringMatching(/litert.*\.wasm$/));
    const requests = [...host.requests, ...contextRequests].filter(
      ({ url }) => !url.startsWith('blob:') && url !== AUTOFILL_HOST,
    );
    expect(requests.filter(({ method, url }) => method !== 'GET' || !url.startsWith(host.url))).toEqual([]);
    for (const url of new Set(requests.map(({ url }) => url)))
      expect(await readBuildFile(url.slice(host.url.length) || 'index.html'), url).toBeDefined();
    expect(JSON.stringify([requests, logMessages])).not.toMatch(new RegExp(MARKER, 'i'));
    expect(logMessages.filter((text) => /Content.Security.Policy/i.test(text))).toEqual([]);
  });
});

const tryFetch = (url) =>
  fetch(url, { mode: 'no-cors' }).then(
    () => 'sent',
    () => 'refused',
  );

async function expectFetchesBlocked(page, context) {
  const externalHost = await startHost();
  await openApp(page);
  await addNote(page);
  await expectNoteTagged(page);
  const runningWorkers = page.workers().filter((worker) => /(pipeline|encoder)\.worker/.test(worker.url()));
  expect(runningWorkers.map((worker) => worker.url())).toContainEqual(
    expect.stringContaining('encoder.worker'),
  );
  for (const pageOrWorker of [page, ...runningWorkers])
    expect(await pageOrWorker.evaluate(tryFetch, externalHost.url)).toBe('refused');

  const scripts = [...(await listAppFiles(APP_DIRECTORY)).keys()].filter((path) =>
    /\.worker-.*js$/.test(path),
  );
  expect(scripts.length).toBeGreaterThanOrEqual(4);
  for (const script of scripts) {
    const [worker] = await Promise.all([
      page.waitForEvent('worker', (startedWorker) => startedWorker.url().endsWith(basename(script))),
      page.evaluate((url) => void (window.testWorker = new Worker(url, { type: 'module' })), script),
    ]);
    expect(await worker.evaluate(tryFetch, externalHost.url), script).toBe('refused');
  }
  expect(externalHost.requests).toEqual([]);

  // Control: the request reaches `externalHost` from a page without a Content Security Policy.
  const controlHost = await startHost();
  controlHost.readFile = () => '<title>No policy</title>';
  const controlPage = await context.newPage();
  await controlPage.goto(controlHost.url);
  expect(await controlPage.evaluate(tryFetch, externalHost.url)).toBe('sent');
  expect(externalHost.requests).toHaveLength(1);
  for (const host of [externalHost, controlHost]) host.stop();
}

test('the Content Security Policy blocks cross-origin requests from the page and every worker, on a host without headers', ({
  page,
  context,
}) => expectFetchesBlocked(page, context));

test.describe('on the server of `seedbed serve`', () => {
  // oxlint-disable-next-line no-empty-pattern
  test.use({ baseURL: ({}, use, { project }) => use(project.use.baseURL), serviceWorkers: 'block' });

  test('the Content Security Policy blocks cross-origin requests without a service worker', ({
    page,
    context,
  }) => expectFetchesBlocked(page, context));
});
