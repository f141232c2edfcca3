import { RESPONSE_HEADERS } from '../../../hosting/policy.ts';
import type { AppVersion, OfflineApi, OfflineReply, SiteFile } from '../../../hosting/site.ts';
import { getErrorMessage } from '../../../lib/errors.ts';
import { FileCache } from './file-cache.ts';

/** cli/server/site.ts prepends `APP` and `MODELS` to the built script, so a change to any file makes the browser update it. */
declare const self: ServiceWorkerGlobalScope & { APP: AppVersion; MODELS: SiteFile[] };

/** By file extension. Browsers reject these files under any other type, and some hosts send the wrong one. */
const MIME_TYPES: Record<string, string> = {
  css: 'text/css',
  js: 'text/javascript',
  mjs: 'text/javascript',
  svg: 'image/svg+xml',
  wasm: 'application/wasm',
};

const { scope } = self.registration;
const files = [...self.APP.files, ...self.MODELS];
const filesByUrl = new Map(files.map((file) => [new URL(file.path, scope).href, file]));
const cache = new FileCache(scope);

const getMimeType = ({ path }: SiteFile): string =>
  MIME_TYPES[path.slice(path.lastIndexOf('.') + 1)] ?? 'application/octet-stream';
const stripQueryAndHash = (url: string): string => url.replace(/[?#].*/, '');
const isPageUrl = (url: string): boolean => [scope, `${scope}index.html`].includes(stripQueryAndHash(url));

/** The response has the headers for the Content Security Policy and for cross-origin isolation. */
function createResponse(body: BodyInit | null, mimeType: string): Response {
  return new Response(body, { headers: { ...RESPONSE_HEADERS, 'Content-Type': mimeType } });
}

async function serveFile(event: FetchEvent, file: SiteFile): Promise<Response> {
  const cachedResponse = await cache.readFile(file);
  if (cachedResponse) return createResponse(cachedResponse.body, getMimeType(file));
  const { content, isCached } = cache.download(file);
  event.waitUntil(isCached);
  return createResponse(await content, getMimeType(file));
}

/**
 * A first installation caches only the files that index.html references. An update caches every file, because it replaces a
 * version that may already work offline.
 */
async function precacheFiles(): Promise<void> {
  const requiredFiles = self.registration.active
    ? files
    : files.filter(({ path }) => self.APP.page.includes(path));
  for (const file of requiredFiles) if (!(await cache.ensureCached(file))) return;
}

const api: OfflineApi = {
  missing: async () => ({
    files: await cache.findMissingFiles(files),
    totalBytes: files.reduce((sum, { bytes }) => sum + bytes, 0),
  }),
  async store(paths) {
    await cache.waitForDownloads();
    const requestedFiles = files.filter(({ path }) => paths.includes(path));
    if ((await Promise.all(requestedFiles.map((file) => cache.ensureCached(file)))).includes(false))
      throw new Error("the browser's storage is nearly full");
  },
  async claim(scriptUrl) {
    if (!filesByUrl.has(scriptUrl)) return false;
    await self.clients.claim();
    return true;
  },
  async takeOver() {
    const clients = await self.clients.matchAll({ includeUncontrolled: true });
    if (clients.filter(({ url }) => isPageUrl(url)).length > 1) return false;
    void self.skipWaiting();
    return true;
  },
};

self.addEventListener('install', (event) => event.waitUntil(precacheFiles()));
self.addEventListener('activate', (event) => event.waitUntil(cache.deleteAllExcept(files)));

// Requests for other URLs go to the network, since they may belong to another site on the same origin.
self.addEventListener('fetch', (event) => {
  const { url, method } = event.request;
  if (method !== 'GET') return;
  const file = filesByUrl.get(stripQueryAndHash(url));
  if (file) event.respondWith(serveFile(event, file));
  else if (isPageUrl(url)) event.respondWith(createResponse(self.APP.page, 'text/html; charset=utf-8'));
});

self.addEventListener('message', (event) => {
  const [method, argument] = event.data as [keyof OfflineApi, never];
  const sendReply = (reply: OfflineReply): void => event.ports[0].postMessage(reply);
  event.waitUntil(
    api[method](argument).then(
      (value) => sendReply({ value }),
      (error: unknown) => sendReply({ error: getErrorMessage(error) }),
    ),
  );
});
