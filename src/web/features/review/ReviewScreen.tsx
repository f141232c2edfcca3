import { useState, type ReactElement } from 'react';
import { useIsWorking } from '../../session/hooks.ts';
import { PendingPlaceholder } from '../../ui/PendingPlaceholder.tsx';
import { SegmentedControl } from '../../ui/SegmentedControl.tsx';
import { useShortcuts } from '../../ui/use-shortcuts.ts';
import { DiscoveryPanel } from './DiscoveryPanel.tsx';
import { HistoryPanel } from './HistoryPanel.tsx';
import { MapPanel } from './MapPanel.tsx';
import { useReview } from './review-store.ts';
import { RoundPanel } from './RoundPanel.tsx';
import { SearchPanel } from './SearchPanel.tsx';
import { TermListsPanel } from './TermListsPanel.tsx';

const VIEW_LABELS = {
  round: 'Round',
  map: 'Map',
  history: 'History',
  search: 'Search',
  discover: 'Discover types',
};
type View = keyof typeof VIEW_LABELS;

const PANELS = { map: MapPanel, history: HistoryPanel, search: SearchPanel, discover: DiscoveryPanel };

export function ReviewScreen(): ReactElement {
  const round = useReview((state) => state.round);
  const isWorking = useIsWorking();
  const [view, setView] = useState<View>('round');
  const toggleView = (targetView: View): void => setView(view === targetView ? 'round' : targetView);
  useShortcuts({
    p: () => toggleView('map'),
    h: () => toggleView('history'),
    f: () => toggleView('search'),
    d: () => toggleView('discover'),
  });
  const Panel = view === 'round' ? undefined : PANELS[view];
  return (
    <div className="page review">
      <SegmentedControl<View> label="Views" options={VIEW_LABELS} value={view} onChange={setView} />
      {!round ? (
        <section className="card wide">
          <PendingPlaceholder isRunning={isWorking} subject="The first round of suggestions" />
        </section>
      ) : Panel ? (
        <Panel />
      ) : (
        <RoundPanel round={round} />
      )}
      <TermListsPanel />
    </div>
  );
}
