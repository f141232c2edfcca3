import type { ReactElement } from 'react';
import { usePlayground, usePlaygroundStore } from '../features/playground/playground-store.ts';
import { useProject, useSession } from '../session/hooks.ts';
import { useShortcuts } from '../ui/use-shortcuts.ts';

const UNDO_ICON = (
  <svg viewBox="0 0 16 16" aria-hidden>
    <path d="M6 3 2.5 6.5 6 10M3 6.5h6.5a3.5 3.5 0 0 1 0 7H7" />
  </svg>
);

/** Acts on the playground's undo history if `isPlaygroundOpen`, and otherwise on the project's. */
export function UndoButtons({ isPlaygroundOpen }: { isPlaygroundOpen: boolean }): ReactElement {
  const { projectStore } = useSession();
  const playground = usePlaygroundStore();
  const projectHistory = useProject(({ history }) => history);
  const playgroundHistory = usePlayground(({ history }) => history);
  const { past, future } = isPlaygroundOpen ? playgroundHistory : projectHistory;
  const activeStore = isPlaygroundOpen ? playground : projectStore;
  const undo = (): void => activeStore.undo();
  const redo = (): void => activeStore.redo();
  useShortcuts({ 'mod+z': undo, 'mod+shift+z': redo, 'mod+y': redo });
  return (
    <>
      <button
        className="borderless"
        aria-label="Undo"
        title="Undo (Ctrl+Z)"
        disabled={past.length === 0}
        onClick={undo}
      >
        {UNDO_ICON}
      </button>
      <button
        className="borderless mirrored"
        aria-label="Redo"
        title="Redo (Ctrl+Shift+Z)"
        disabled={future.length === 0}
        onClick={redo}
      >
        {UNDO_ICON}
      </button>
    </>
  );
}
