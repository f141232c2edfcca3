import type { ReactElement } from 'react';
import { useStore } from 'zustand';
import type { CacheStatus, OfflineStore } from './offline-store.ts';

function formatCacheStatus(status: CacheStatus): string {
  if (status.kind === 'failed') return `Not ready offline: ${status.message}`;
  return status.kind === 'complete'
    ? 'Ready offline'
    : `Storing for offline use, ${Math.floor(status.fraction * 100)}%`;
}

export function OfflineStatus({ offline }: { offline: OfflineStore }): ReactElement | null {
  const { cacheStatus, hasPendingUpdate } = useStore(offline.store);
  if (!cacheStatus) return null;
  return (
    <footer className="offline-status">
      <span aria-live="polite">
        {hasPendingUpdate && (
          <span className="update">
            A new version is ready. It starts when you reload, with no other Seedbed tab open.
            <button onClick={() => location.reload()}>Reload</button>
          </span>
        )}
      </span>
      <span>{formatCacheStatus(cacheStatus)}</span>
    </footer>
  );
}
