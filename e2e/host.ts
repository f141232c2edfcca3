import { test as base, expect } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { APP_DIRECTORY } from '../src/cli/paths.ts';
import { addType, dropFiles, openScreen } from './page.ts';

const BASE_PATH = '/team/tools/seedbed/';
const CONTENT_TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

/** Returns the content of `path` in the build, or undefined if there is no such file. */
export const readBuildFile = (path) => readFile(join(APP_DIRECTORY, path)).catch(() => undefined);

/**
 * Starts a minimal static server. It serves `host.readFile(path)` under `BASE_PATH`, with `Content-Type` as
 * its only header, and logs each request in `host.requests`. As a proxy it forwards nothing, so it logs every
 * request of the browser, from any worker and for any address.
 */
export async function startHost() {
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, host.url);
    host.requests.push({ method: request.method, url: url.href, headers: request.headers });
    const path = url.href.startsWith(host.url) && (url.pathname.slice(BASE_PATH.length) || 'index.html');
    const content = path && (await host.readFile(path));
    if (!content) return response.writeHead(404).end();
    response.writeHead(200, { 'Content-Type': CONTENT_TYPES[extname(path)] ?? 'application/octet-stream' });
    response.end(content);
  });
  server.on('connect', ({ method, url, headers }, socket) => {
    host.requests.push({ method, url, headers });
    socket.destroy();
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const host = {
    url: `http://localhost:${server.address().port}${BASE_PATH}`,
    readFile: readBuildFile,
    requests: [],
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
  return host;
}

/** Runs a test against a server from `startHost`, with service workers enabled. */
export const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern
  async host({}, use) {
    const host = await startHost();
    await use(host);
    host.stop();
  },
  baseURL: ({ host }, use) => use(host.url),
  serviceWorkers: 'allow',
});

export const waitUntilReadyOffline = (page) =>
  expect(page.getByText('Ready offline', { exact: true })).toBeVisible();

/**
 * A `proxy` fixture that sends all requests of the browser context to `host`, including those for loopback
 * addresses.
 */
export const provideHostProxy = ({ host }, use) =>
  use({ server: new URL(host.url).origin, bypass: '<-loopback>' });

/** Adds one document and one type to an empty project. */
export async function addNote(page) {
  await dropFiles(page, { 'note.txt': 'We tested Firefox and Safari.' });
  await addType(page, 'browser', ['Firefox']);
}

/** Opens the Read screen, and checks that the seed from `addNote` is highlighted. */
export async function expectNoteTagged(page) {
  await openScreen(page, 'Read');
  await expect(page.locator('mark').first()).toHaveText('Firefox');
}
