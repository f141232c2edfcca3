import { wrap, type Remote } from 'comlink';

export interface Connection<Api> {
  /** Runs `action` against the worker's API. Rejects if the worker crashes or is closed, where Comlink would hang. */
  call: <T>(action: (api: Remote<Api>) => Promise<T>) => Promise<T>;
  /** Terminates the worker. Pending and later calls reject with `reason`, which defaults to an `AbortError`. */
  close: (reason?: Error) => void;
}

export function connect<Api>(worker: Worker): Connection<Api> {
  const api = wrap<Api>(worker);
  const pendingRejecters = new Set<(error: Error) => void>();
  let terminationError: Error | undefined;

  function terminateWorker(error: Error): void {
    terminationError ??= error;
    worker.terminate();
    pendingRejecters.forEach((reject) => reject(error));
  }

  worker.addEventListener('error', (event) => {
    // An unhandled error would propagate to a parent worker, whose connection would then terminate it too.
    event.preventDefault();
    terminateWorker(
      new Error(
        `A background worker stopped: ${event.message || 'its script could not be loaded. Check the connection, or reload the page'}.`,
      ),
    );
  });
  return {
    call: (action) =>
      new Promise((resolve, reject) => {
        if (terminationError) return reject(terminationError);
        pendingRejecters.add(reject);
        void action(api)
          .then(resolve, reject)
          .finally(() => pendingRejecters.delete(reject));
      }),
    close: (reason = new DOMException('The worker was closed.', 'AbortError')) => terminateWorker(reason),
  };
}
