import { RESPONSE_HEADERS } from '../../../hosting/policy.ts';
import { SERVICE_WORKER_FILE } from '../../../hosting/site.ts';
import { getErrorMessage } from '../../../lib/errors.ts';
import type { OfflineStore } from './offline-store.ts';
import { callServiceWorker, waitForState } from './service-worker-client.ts';
import type { StartupError } from './startup-errors.ts';

const POLICY_HEADER = 'Content-Security-Policy';
/** The value of `history.state` across a reload by `reloadPage`. It prevents a reload loop. */
const RELOAD_MARKER = 'seedbed-reloaded';
const ACTIVATION_TIMEOUT_MS = 2000;

const getServiceWorkerUrl = (): string => new URL(SERVICE_WORKER_FILE, document.baseURI).href;

/** Compares the script's URL, because a site at a parent path of the same origin may have a service worker too. */
const isControlled = (): boolean => navigator.serviceWorker?.controller?.scriptURL === getServiceWorkerUrl();

async function isPolicySentByHost(): Promise<boolean> {
  const response = await fetch(import.meta.url, { cache: 'force-cache' }).catch(() => undefined);
  return response?.headers.get(POLICY_HEADER)?.includes(RESPONSE_HEADERS[POLICY_HEADER]) ?? false;
}

function reloadPage(): Promise<never> {
  history.replaceState(RELOAD_MARKER, '');
  location.reload();
  return new Promise(() => undefined);
}

/** Returns whether `reloadPage` caused this page load, and clears the marker. */
function consumeReloadMarker(): boolean {
  const hasMarker = history.state === RELOAD_MARKER;
  if (hasMarker) history.replaceState(null, '');
  return hasMarker;
}

/** Resolves once the registration has an activated worker. */
async function registerServiceWorker(): Promise<ServiceWorkerRegistration> {
  const registration = await navigator.serviceWorker?.register(getServiceWorkerUrl(), {
    updateViaCache: 'none',
  });
  if (!registration) throw new Error('this browser has no service workers, or blocks them');
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  if (!worker || !(await waitForState(worker, 'activated')))
    throw new Error("the app's files could not be stored");
  return registration;
}

/** Returns whether a waiting worker agreed to take over. Call it only before the app starts, since the page must then reload. */
async function activatePendingUpdate({ waiting }: ServiceWorkerRegistration): Promise<boolean> {
  if (!waiting || !(await callServiceWorker(waiting, 'takeOver'))) return false;
  // A pending request can keep the old worker alive for minutes. The reload releases it, and retries the activation if needed.
  await Promise.race([
    waitForState(waiting, 'activated'),
    new Promise((resolve) => setTimeout(resolve, ACTIVATION_TIMEOUT_MS)),
  ]);
  return true;
}

/** Resolves if the active service worker served this page and has the same version. Otherwise reloads the page. */
async function ensureServedByWorker(): Promise<ServiceWorkerRegistration> {
  // Registering again would wait for any update that is being downloaded.
  const registration = await (isControlled() ? navigator.serviceWorker.ready : registerServiceWorker());
  const wasReloaded = consumeReloadMarker();
  if (!isControlled()) {
    if (wasReloaded) throw new Error('the browser bypasses the service worker');
    // A forced reload bypasses the service worker, and the user then expects the host's latest version.
    await registration.update().catch(() => undefined);
    if (registration.installing) await waitForState(registration.installing, 'installed');
  }
  if ((await activatePendingUpdate(registration)) || !isControlled()) return reloadPage();
  // Another version may have been activated while this page was loading.
  return (await callServiceWorker(registration.active!, 'claim', import.meta.url))
    ? registration
    : reloadPage();
}

/** Puts a running page under the service worker's control, without a reload. The host must have sent the policy. */
async function claimRunningPage(): Promise<ServiceWorkerRegistration> {
  const registration = await registerServiceWorker();
  if (await callServiceWorker(registration.active!, 'claim', import.meta.url)) return registration;
  throw new Error('another version is stored, until you reload the page');
}

function createMissingPolicyError(error: unknown): StartupError {
  return {
    cause:
      "This host does not send Seedbed's Content-Security-Policy, which keeps your text on this device, and the " +
      `service worker that would add it cannot run: ${getErrorMessage(error).replace(/\.$/, '')}.`,
    remedy:
      'Allow this site to store data, leave any private window, and check that its certificate is trusted. Or ask ' +
      `for the host to send this header with every file: ${POLICY_HEADER}: ${RESPONSE_HEADERS[POLICY_HEADER]}`,
  };
}

/**
 * Sets up the service worker, which may reload the page, and starts `offline`. Resolves with undefined once every new web
 * worker is subject to the Content Security Policy, whether the host or the service worker sends it. The app must not start
 * earlier. Does nothing under the development server.
 */
export async function setUpHosting(offline: OfflineStore): Promise<StartupError | undefined> {
  if (import.meta.env.DEV) return undefined;
  const wasControlled = isControlled();
  if (!wasControlled && (await isPolicySentByHost())) {
    claimRunningPage().then(
      (registration) => offline.start(registration),
      (error: unknown) => offline.reportError(error),
    );
    return undefined;
  }
  try {
    offline.start(await ensureServedByWorker());
  } catch (error) {
    if (!wasControlled) return createMissingPolicyError(error);
    offline.reportError(error);
  }
  return undefined;
}
