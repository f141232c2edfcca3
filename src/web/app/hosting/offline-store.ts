import { createStore } from 'zustand';
import type { SiteFile } from '../../../hosting/site.ts';
import { createBatches, sumBy } from '../../../lib/collections.ts';
import { getErrorMessage } from '../../../lib/errors.ts';
import { createQueue } from '../../../lib/queue.ts';
import { callServiceWorker, waitForState } from './service-worker-client.ts';

/**
 * The size limit for one `store` call. A larger file gets a call to itself. Browsers terminate a service worker that spends
 * minutes on one message.
 */
const MAX_BATCH_BYTES = 2 ** 18;
const RETRY_INTERVAL_MS = 60_000;
const UPDATE_CHECK_INTERVAL_MS = 3_600_000;

/** The status of the offline cache, which holds the app and its models. `fraction` is by size, from 0 to 1. */
export type CacheStatus =
  { kind: 'caching'; fraction: number } | { kind: 'complete' } | { kind: 'failed'; message: string };

export interface OfflineState {
  /** Undefined until the service worker has replied, and under the development server. */
  cacheStatus?: CacheStatus;
  /** Whether a new version is installed, and waits for a reload. */
  hasPendingUpdate: boolean;
}

const sumBytes = (files: readonly SiteFile[]): number => sumBy(files, ({ bytes }) => bytes);

/** Fills the service worker's cache in the background, and watches for new versions of the app. */
export class OfflineStore {
  readonly store = createStore<OfflineState>(() => ({ hasPendingUpdate: false }));
  private readonly waitUntilIdle: () => Promise<void>;

  /** Each batch of downloads starts after `waitUntilIdle` resolves. */
  constructor(waitUntilIdle: () => Promise<void>) {
    this.waitUntilIdle = waitUntilIdle;
  }

  /** `registration` must have an active worker. */
  start(registration: ServiceWorkerRegistration): void {
    const enqueue = createQueue();
    const fillCache = (): void =>
      void enqueue(() =>
        this.cacheMissingFiles(registration.active!).catch((error: unknown) => this.reportError(error)),
      );
    fillCache();
    addEventListener('online', fillCache);
    setInterval(() => {
      if (this.store.getState().cacheStatus?.kind === 'failed') fillCache();
    }, RETRY_INTERVAL_MS);
    this.watchForUpdates(registration);
  }

  reportError(error: unknown): void {
    this.store.setState({ cacheStatus: { kind: 'failed', message: getErrorMessage(error) } });
  }

  private async cacheMissingFiles(worker: ServiceWorker): Promise<void> {
    const { files, totalBytes } = await callServiceWorker(worker, 'missing');
    let remainingBytes = sumBytes(files);
    for (const batch of createBatches(files, MAX_BATCH_BYTES, ({ bytes }) => bytes)) {
      this.store.setState({ cacheStatus: { kind: 'caching', fraction: 1 - remainingBytes / totalBytes } });
      await this.waitUntilIdle();
      const paths = batch.map(({ path }) => path);
      await callServiceWorker(worker, 'store', paths);
      remainingBytes -= sumBytes(batch);
    }
    this.store.setState({ cacheStatus: { kind: 'complete' } });
  }

  private watchForUpdates(registration: ServiceWorkerRegistration): void {
    const trackInstallation = async (): Promise<void> => {
      const newWorker = registration.installing ?? registration.waiting;
      if (newWorker && (await waitForState(newWorker, 'installed')))
        this.store.setState({ hasPendingUpdate: true });
    };
    const checkForUpdate = (): void => void registration.update().catch(() => undefined);
    registration.addEventListener('updatefound', () => void trackInstallation());
    void trackInstallation();
    checkForUpdate();
    setInterval(checkForUpdate, UPDATE_CHECK_INTERVAL_MS);
  }
}
