import type { SiteFile } from '../../../hosting/site.ts';

/** The part of the origin's quota that is reserved for projects, which cannot be downloaded again. */
const RESERVED_BYTES = 2 ** 27;

interface Download {
  content: Promise<Blob>;
  /** False if the quota is exhausted, or the write fails. */
  isCached: Promise<boolean>;
}

/** Keyed by path and content hash, so that versions of the app share identical files and never receive a different one. */
export class FileCache {
  private readonly scope: string;
  private readonly pendingDownloads = new Map<SiteFile, Download>();

  constructor(scope: string) {
    this.scope = scope;
  }

  /** Downloads and caches `file`. Concurrent callers share one download. */
  download(file: SiteFile): Download {
    // Not `getOrInsertComputed`: a browser that lacks it must still get the page, which reports what is missing.
    let download = this.pendingDownloads.get(file);
    if (!download) {
      const content = this.fetchFile(file);
      const isCached = content
        .then((blob) => this.writeFile(file, blob).catch(() => false))
        .finally(() => this.pendingDownloads.delete(file));
      download = { content, isCached };
      this.pendingDownloads.set(file, download);
    }
    return download;
  }

  async waitForDownloads(): Promise<void> {
    while (this.pendingDownloads.size > 0)
      await Promise.allSettled([...this.pendingDownloads.values()].map(({ isCached }) => isCached));
  }

  /** Returns undefined if `file` is not cached, or the cache is unreadable. */
  readFile(file: SiteFile): Promise<Response | undefined> {
    return this.openCache()
      .then((cache) => cache.match(this.getCacheKey(file)))
      .catch(() => undefined);
  }

  /** Downloads `file` unless it is cached. Returns false if the quota is exhausted, or the write fails. */
  async ensureCached(file: SiteFile): Promise<boolean> {
    return (await this.readFile(file)) !== undefined || this.download(file).isCached;
  }

  async findMissingFiles(files: readonly SiteFile[]): Promise<SiteFile[]> {
    const cache = await this.openCache();
    const cachedKeys = new Set((await cache.keys()).map(({ url }) => url));
    return files.filter((file) => !cachedKeys.has(this.getCacheKey(file)));
  }

  async deleteAllExcept(files: readonly SiteFile[]): Promise<void> {
    const cache = await this.openCache();
    const retainedKeys = new Set(files.map((file) => this.getCacheKey(file)));
    for (const request of await cache.keys()) if (!retainedKeys.has(request.url)) await cache.delete(request);
  }

  /** All versions of the app share the cache, so its name and the format of its keys must not change. */
  private openCache(): Promise<Cache> {
    return caches.open(`seedbed ${this.scope}`);
  }

  private getCacheKey({ path, integrity }: SiteFile): string {
    return new URL(`${path}?${encodeURIComponent(integrity)}`, this.scope).href;
  }

  private async fetchFile({ path, integrity }: SiteFile): Promise<Blob> {
    // With `no-store`, the HTTP cache keeps no second copy.
    const response = await fetch(new URL(path, this.scope), { integrity, cache: 'no-store' }).catch(() => {
      throw new Error(`the server did not send this version's ${path}`);
    });
    // A blob is stored outside the tab's memory, and is not copied for each response.
    return response.blob();
  }

  /** Returns false, and writes nothing, if less than `RESERVED_BYTES` of the quota would remain. */
  private async writeFile(file: SiteFile, content: Blob): Promise<boolean> {
    const { quota = Infinity, usage = 0 } = await navigator.storage.estimate();
    if (quota - usage < file.bytes + RESERVED_BYTES) return false;
    const cache = await this.openCache();
    await cache.put(this.getCacheKey(file), new Response(content));
    return true;
  }
}
