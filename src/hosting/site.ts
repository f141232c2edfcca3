export const SERVICE_WORKER_FILE = 'service-worker.js';

/** A static file that the page may request. */
export interface SiteFile {
  /** Relative to the app's root directory, with forward slashes. */
  path: string;
  bytes: number;
  /** The file's hash, in Subresource Integrity format. */
  integrity: string;
}

/** The manifest of one build of the app, excluding models. */
export interface AppVersion {
  /** The content of `index.html`, inlined because hosts redirect that file and some rewrite it. */
  page: string;
  files: SiteFile[];
}

/**
 * The service worker's RPC interface. Method names are sent as strings, and the page and the service worker can be of
 * different versions, so the names must not change.
 */
export interface OfflineApi {
  /** Returns the files that are not cached yet, and the total size of all files. */
  missing: () => Promise<{ files: SiteFile[]; totalBytes: number }>;
  /** Caches the files at `paths`, after the page's pending downloads have finished. */
  store: (paths: string[]) => Promise<void>;
  /**
   * Takes control of a page loaded from the network, if `scriptUrl` belongs to this version. Returns whether
   * it did.
   */
  claim: (scriptUrl: string) => Promise<boolean>;
  /** Replaces the active service worker, unless another tab uses it. Returns whether it did. */
  takeOver: () => Promise<boolean>;
}

export type OfflineReply = { value: unknown } | { error: string };
