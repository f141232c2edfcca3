import { INITIAL_PROJECT_ID } from './records.ts';

/** Releases a project's lock. The browser also releases it when the tab closes or crashes. */
export type ReleaseLock = () => void;

/** Tabs of different versions must agree on these names. */
const getLockName = (projectId: string): string => (projectId === INITIAL_PROJECT_ID ? 'seedbed' : projectId);

function requestLock(projectId: string, options: LockOptions): Promise<ReleaseLock | undefined> {
  return new Promise((resolve, reject) => {
    navigator.locks
      .request(getLockName(projectId), options, (lock) =>
        lock ? new Promise<void>((release) => resolve(release)) : resolve(undefined),
      )
      .catch(reject);
  });
}

/** Acquires the lock without waiting. Resolves to undefined if another tab holds it. */
export function tryLockProject(projectId: string): Promise<ReleaseLock | undefined> {
  return requestLock(projectId, { ifAvailable: true });
}

/** Acquires the lock. If another tab holds it, calls `onWait` and waits until it is released or `signal` aborts. */
export async function lockProject(
  projectId: string,
  signal: AbortSignal,
  onWait: () => void,
): Promise<ReleaseLock> {
  const release = await tryLockProject(projectId);
  if (release) return release;
  signal.throwIfAborted();
  onWait();
  return (await requestLock(projectId, { signal }))!;
}
