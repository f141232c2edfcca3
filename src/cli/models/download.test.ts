import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { downloadFile } from './download.ts';

const CONTENT = 'abcdefghij';

/** Starts a local server with `handleRequest`, and returns a request to download from it. */
async function createDownloadRequest(handleRequest) {
  const server = createServer(handleRequest);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const directory = mkdtempSync(join(tmpdir(), 'seedbed-'));
  onTestFinished(() => {
    server.close();
    rmSync(directory, { recursive: true });
  });
  const sha256 = createHash('sha256').update(CONTENT).digest('hex');
  return {
    url: `http://127.0.0.1:${server.address().port}/weights`,
    path: join(directory, 'weights'),
    sha256,
  };
}

it.each([
  ['resumes', (response) => response.writeHead(206).end(CONTENT.slice(4))],
  ['restarts, if the server ignores the range,', (response) => response.end(CONTENT)],
])('%s after an interruption, and skips a completed download', async (_, respondToRange) => {
  const rangeHeaders = [];
  const request = await createDownloadRequest(({ headers }, response) => {
    rangeHeaders.push(headers.range);
    if (headers.range) return respondToRange(response);
    response.writeHead(200, { 'content-length': CONTENT.length }).write(CONTENT.slice(0, 4));
    const pollTimer = setInterval(() => {
      if (!existsSync(`${request.path}.partial`) || readFileSync(`${request.path}.partial`).length < 4)
        return;
      clearInterval(pollTimer);
      response.destroy();
    }, 10);
  });
  await expect(downloadFile(request, () => {})).rejects.toThrow(
    /Could not download .*weights.*run the same command again/s,
  );
  expect(existsSync(request.path)).toBe(false);
  await downloadFile(request, () => {});
  await downloadFile(request, () => {});
  expect(readFileSync(request.path, 'utf8')).toBe(CONTENT);
  expect(rangeHeaders).toEqual([undefined, 'bytes=4-']);
});

it.each([
  ['the server answered 404', (response) => response.writeHead(404).end()],
  ['does not match the pinned checksum', (response) => response.end('a login page')],
])('leaves no file and throws "%s"', async (expectedMessage, respond) => {
  const request = await createDownloadRequest((_, response) => respond(response));
  await expect(downloadFile(request, () => {})).rejects.toThrow(expectedMessage);
  expect([request.path, `${request.path}.partial`].some(existsSync)).toBe(false);
});
