import type { OfflineApi, OfflineReply } from '../../../hosting/site.ts';

/** Calls `method` of `worker`. Each call opens a new channel, because the browser terminates an idle service worker. */
export function callServiceWorker<Method extends keyof OfflineApi>(
  worker: ServiceWorker,
  method: Method,
  ...args: Parameters<OfflineApi[Method]>
): ReturnType<OfflineApi[Method]> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage([method, ...args], [port2]);
  return new Promise<unknown>((resolve, reject) => {
    port1.onmessage = ({ data }: MessageEvent<OfflineReply>) => {
      port1.close();
      if ('error' in data) reject(new Error(data.error));
      else resolve(data.value);
    };
  }) as ReturnType<OfflineApi[Method]>;
}

/** Resolves with true once `worker` is in `state` or activated, or with false if it becomes redundant first. */
export function waitForState(worker: ServiceWorker, state: 'installed' | 'activated'): Promise<boolean> {
  return new Promise((resolve) => {
    function checkState(): void {
      if ([state, 'activated', 'redundant'].includes(worker.state)) resolve(worker.state !== 'redundant');
    }
    worker.addEventListener('statechange', checkState);
    checkState();
  });
}
