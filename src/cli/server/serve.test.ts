import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { RESPONSE_HEADERS } from '../../hosting/policy.ts';
import { startServer } from './serve.ts';

const directory = mkdtempSync(join(tmpdir(), 'seedbed-'));
const FILES = {
  'app/index.html': 'the page',
  'app/service-worker.js': 'self.MODELS = [];\nthe code',
  'app-notes/notes.txt': 'private',
  'notes.txt': 'private',
  'cache/fast/model.json': 'the manifest',
  'cache/own/model.json': 'private',
  'cache/notes.txt': 'private',
};
let server;

beforeAll(async () => {
  for (const [path, content] of Object.entries(FILES)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), content);
  }
  server = await startServer(join(directory, 'app'), 0, { modelsDirectory: join(directory, 'cache') });
});
afterAll(() => {
  server.close();
  rmSync(directory, { recursive: true });
});

/** Sends `path` verbatim, whereas `fetch` would normalize it. */
async function sendRequest(path, method = 'GET') {
  const response = await new Promise((resolve) =>
    request({ host: '127.0.0.1', port: server.address().port, path, method }, resolve).end(),
  );
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test('listens only on the loopback interface, and rejects POST', async () => {
  expect(server.address().address).toBe('127.0.0.1');
  expect((await sendRequest('/', 'POST')).status).toBe(405);
});

test.each([
  ['/', 'the page'],
  ['/models/fast/model.json', 'the manifest'],
  ['/service-worker.js', expect.stringMatching(/"models\/fast\/model.json","bytes":12,[^{]*\nthe code$/)],
])('serves %s with the Content Security Policy', async (path, body) => {
  const headers = { 'content-security-policy': RESPONSE_HEADERS['Content-Security-Policy'] };
  expect(await sendRequest(path)).toMatchObject({ status: 200, body, headers });
});

test.each([
  '/../notes.txt',
  '/%2e%2e/notes.txt',
  '/..%2fnotes.txt',
  '/../app-notes/notes.txt',
  '/models/notes.txt',
  '/models/own/model.json',
  '/models/fast/../notes.txt',
  '/%',
])('responds with 404 to %s', async (path) => {
  expect((await sendRequest(path)).status).toBe(404);
});
