import { useEffect, useState, type ReactElement } from 'react';
import { useStore } from 'zustand';
import { formatAbsentSeedNotices } from '../../project/validation.ts';
import { PlaygroundScreen } from '../features/playground/PlaygroundScreen.tsx';
import { ProjectBar } from '../features/projects/ProjectBar.tsx';
import { ProjectGate } from '../features/projects/ProjectGate.tsx';
import { QualityScreen } from '../features/quality/QualityScreen.tsx';
import { useReadStore } from '../features/read/read-store.ts';
import { ReadScreen } from '../features/read/ReadScreen.tsx';
import { ReviewScreen } from '../features/review/ReviewScreen.tsx';
import { useImports } from '../features/setup/import-store.ts';
import { SetupScreen } from '../features/setup/SetupScreen.tsx';
import { TrainScreen } from '../features/train/TrainScreen.tsx';
import { usePipelineState, useProject, useSession } from '../session/hooks.ts';
import type { Screen } from '../session/workflow.ts';
import { Messages } from '../ui/Messages.tsx';
import { useShortcuts } from '../ui/use-shortcuts.ts';
import { HelpDialog } from './HelpDialog.tsx';
import { ScreenErrorBoundary } from './ScreenErrorBoundary.tsx';
import { StatusBar } from './StatusBar.tsx';
import type { ThemeStore } from './theme.ts';
import { UndoButtons } from './UndoButtons.tsx';

/** Connects Quality to Read, since features do not import each other. */
function ConnectedQualityScreen(): ReactElement {
  const read = useReadStore();
  return <QualityScreen onOpenRange={(documentIndex, range) => read.openRange(documentIndex, range)} />;
}

const SCREENS: Record<Screen, { title: string; View: () => ReactElement }> = {
  setup: { title: 'Set up', View: SetupScreen },
  review: { title: 'Review', View: ReviewScreen },
  train: { title: 'Train', View: TrainScreen },
  read: { title: 'Read', View: ReadScreen },
  quality: { title: 'Quality', View: ConnectedQualityScreen },
  playground: { title: 'Playground', View: PlaygroundScreen },
};
const SCREEN_ORDER = Object.keys(SCREENS) as Screen[];

function AbsentSeedNotices(): ReactElement {
  const types = useProject(({ project }) => project.types);
  const absentSeeds = usePipelineState((state) => state.absentSeeds);
  return <Messages severity="notice" messages={formatAbsentSeedNotices(types, absentSeeds)} />;
}

export function App({ themeStore }: { themeStore: ThemeStore }): ReactElement {
  const { projectStore, workflow } = useSession();
  const screen = useStore(workflow.store, (state) => state.screen);
  const isImporting = useImports(({ activeImportCount }) => activeImportCount > 0);
  const [isHelpOpen, setIsHelpOpen] = useState(false);

  function navigateByOffset(offset: number): void {
    if (!isImporting) workflow.navigate(SCREEN_ORDER[SCREEN_ORDER.indexOf(screen) + offset] ?? screen);
  }
  useShortcuts({
    '?': () => setIsHelpOpen(true),
    ']': () => navigateByOffset(1),
    '[': () => navigateByOffset(-1),
  });
  useEffect(() => void window.scrollTo(0, 0), [screen]);

  const { View } = SCREENS[screen];
  return (
    <>
      <header>
        <div className="top-bar">
          <strong className="brand">Seedbed</strong>
          <nav aria-label="Steps">
            {SCREEN_ORDER.map((targetScreen) => (
              <button
                key={targetScreen}
                aria-current={targetScreen === screen ? 'step' : undefined}
                disabled={isImporting && targetScreen !== 'setup'}
                onClick={() => workflow.navigate(targetScreen)}
              >
                {SCREENS[targetScreen].title}
              </button>
            ))}
          </nav>
          <ProjectBar isImporting={isImporting} />
          <div className="icon-buttons">
            <UndoButtons isPlaygroundOpen={screen === 'playground'} />
            <button
              className="borderless"
              aria-label="Keys and theme"
              title="Keys and theme (?)"
              onClick={() => setIsHelpOpen(true)}
            >
              ?
            </button>
          </div>
        </div>
        <StatusBar />
      </header>
      <main onBlur={() => projectStore.endCoalescing()} onPointerUp={() => projectStore.endCoalescing()}>
        <ScreenErrorBoundary key={screen}>
          {screen === 'playground' ? (
            <View />
          ) : (
            <ProjectGate>
              {(screen === 'setup' || screen === 'review') && <AbsentSeedNotices />}
              <View />
            </ProjectGate>
          )}
        </ScreenErrorBoundary>
      </main>
      {isHelpOpen && <HelpDialog themeStore={themeStore} onClose={() => setIsHelpOpen(false)} />}
    </>
  );
}
