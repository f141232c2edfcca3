import { useStore } from 'zustand';
import type { ExportState } from '../../session/exporter.ts';
import { useSession } from '../../session/hooks.ts';

export function useExportState<T>(selector: (state: ExportState) => T): T {
  return useStore(useSession().exporter.store, selector);
}
