import { useEffect, useRef, type ReactElement } from 'react';
import {
  useCurrentTraining,
  useIsWorking,
  usePipelineState,
  useProject,
  useSession,
} from '../../session/hooks.ts';
import { isSameTermSupervision } from '../../session/supervision.ts';
import { formatPercent } from '../../ui/format-number.ts';
import { PendingPlaceholder } from '../../ui/PendingPlaceholder.tsx';
import { useShortcuts } from '../../ui/use-shortcuts.ts';
import { DocumentCard } from './DocumentCard.tsx';
import { Filters } from './Filters.tsx';
import { Inspector } from './Inspector.tsx';
import {
  getCursorPosition,
  selectAdjacentMention,
  selectAdjacentWord,
  type Direction,
} from './navigation.ts';
import { useRead, useReadStore } from './read-store.ts';
import { repeatDuringLayout } from './repeat-during-layout.ts';
import { ShortcutHints } from './ShortcutHints.tsx';
import { ThresholdSlider } from './ThresholdSlider.tsx';
import { TypeLegend } from './TypeLegend.tsx';
import { useMentionCounts } from './use-mention-counts.ts';
import { PAGE_SIZE, useSearchPage } from './use-search-page.ts';

function scrollSelectionIntoView(): void {
  document.querySelector('.document-text [aria-current]')?.scrollIntoView({ block: 'nearest' });
}

function DocumentBrowser(): ReactElement {
  const { workflow, exporter } = useSession();
  const readStore = useReadStore();
  const { offset, openedHit, isUncertaintyQueue, selection } = useRead((state) => state);
  const documentCount = useProject(({ project }) => project.documents.length);
  const isWorking = useIsWorking();
  const trainedSupervision = usePipelineState(({ training }) => training?.supervision);
  const isRetraining = useProject(({ project }) => !isSameTermSupervision(trainedSupervision, project));
  const isTaggerStale = !useCurrentTraining();
  const mentionCounts = useMentionCounts();
  const { hits, total, isPending } = useSearchPage(mentionCounts?.taggedDocumentCount ?? 0);
  const pageOffset = openedHit ? 0 : offset;
  const hasNextPage = pageOffset + PAGE_SIZE < total;
  /** True from when keyboard navigation passes the end of a page until the next page has loaded. */
  const shouldResumeNavigation = useRef(false);

  /** Returns false if there is no page in `direction`. */
  function changePage(direction: Direction): boolean {
    const newOffset = pageOffset + direction * PAGE_SIZE;
    if (newOffset < 0 || newOffset >= total) return false;
    readStore.showList({ offset: newOffset });
    window.scrollTo(0, 0);
    return true;
  }

  async function moveSelection(direction: Direction): Promise<void> {
    if (isPending) return;
    const isPastLastMention = !(await selectAdjacentMention(readStore, hits, direction));
    if (isPastLastMention && direction > 0) shouldResumeNavigation.current = changePage(1);
  }

  function toggleTestDocumentAtCursor(): void {
    const hit = hits[getCursorPosition(readStore).cardIndex];
    if (hit && !hit.passage) void readStore.toggleTestDocument(hit.index);
  }

  useEffect(() => {
    if (openedHit) readStore.selectRange(openedHit, 0, openedHit.match!);
    else if (shouldResumeNavigation.current && !isPending) void selectAdjacentMention(readStore, hits, 1);
    if (!isPending) shouldResumeNavigation.current = false;
  }, [readStore, openedHit, hits, isPending]);
  useEffect(() => selection && repeatDuringLayout(scrollSelectionIntoView), [selection]);
  useShortcuts({
    arrowright: () => void moveSelection(1),
    arrowleft: () => void moveSelection(-1),
    w: () => selectAdjacentWord(readStore, hits, 1),
    'shift+w': () => selectAdjacentWord(readStore, hits, -1),
    escape: () => readStore.setSelection(undefined),
    c: toggleTestDocumentAtCursor,
    n: () => changePage(1),
    p: () => changePage(-1),
    l: () => workflow.retrain(),
  });

  return (
    <div className="page read" aria-busy={isRetraining || isPending}>
      <aside className="card side" aria-label="Filters and types">
        <Filters />
        <ThresholdSlider />
        <TypeLegend counts={mentionCounts?.counts} />
      </aside>
      <div className="stack">
        <div className="row space-between wrap">
          <div className="row">
            <h1>
              {openedHit
                ? 'One document'
                : total === 0
                  ? isPending
                    ? 'Searching…'
                    : 'Nothing found'
                  : `${pageOffset + 1}–${pageOffset + hits.length} of ${total.toLocaleString('en')}`}
            </h1>
            {openedHit ? (
              <button onClick={() => readStore.showList({ offset })}>Back to the list</button>
            ) : (
              <>
                <button aria-label="Previous" disabled={pageOffset === 0} onClick={() => changePage(-1)}>
                  ‹
                </button>
                <button aria-label="Next" disabled={!hasNextPage} onClick={() => changePage(1)}>
                  ›
                </button>
              </>
            )}
          </div>
          <div className="row">
            <button
              disabled={!isTaggerStale || isWorking}
              title="Trains the head on your corrections (L)"
              onClick={() => workflow.retrain()}
            >
              Retrain
            </button>
            <button
              className="primary"
              disabled={isWorking}
              onClick={() => void exporter.exportMentions('spans')}
            >
              Download mentions
            </button>
          </div>
        </div>
        {total === 0 && !isPending && (
          <p className="card empty">
            {isUncertaintyQueue ? 'No mention is in doubt' : 'No document matches'}. Clear a filter, or lower
            the threshold.
          </p>
        )}
        {hits.map((hit, cardIndex) => (
          <DocumentCard
            key={`${hit.index} ${hit.passage ? cardIndex : ''}`}
            hit={hit}
            cardIndex={cardIndex}
          />
        ))}
        {mentionCounts && mentionCounts.taggedDocumentCount < documentCount && (
          <p className="muted hint">
            Counts, and filters on mentions, cover the{' '}
            {formatPercent(mentionCounts.taggedDocumentCount / documentCount)} of the documents that are
            marked so far.
          </p>
        )}
        {hasNextPage && <button onClick={() => changePage(1)}>Next page</button>}
      </div>
      {selection && hits[selection.cardIndex]?.index === selection.documentIndex ? (
        <Inspector
          hit={hits[selection.cardIndex]}
          selection={selection}
          onAdvance={() => void moveSelection(1)}
        />
      ) : (
        <ShortcutHints />
      )}
    </div>
  );
}

export function ReadScreen(): ReactElement {
  // A stale training counts too, so that its highlights stay on screen during retraining.
  const isTrained = usePipelineState(({ training }) => training !== undefined);
  const isWorking = useIsWorking();
  return isTrained ? (
    <DocumentBrowser />
  ) : (
    <PendingPlaceholder isRunning={isWorking} subject="The documents, with their mentions marked," />
  );
}
