import { useRef, useState, type ReactElement } from 'react';
import { useProject, useTypeDisplays } from '../../session/hooks.ts';
import { formatCount } from '../../ui/format-number.ts';
import { SearchField } from '../../ui/SearchField.tsx';
import { useShortcuts } from '../../ui/use-shortcuts.ts';
import { ContextPanel } from './ContextPanel.tsx';
import { ROUND_SIZES, useReview, useReviewStore, type OpenRound } from './review-store.ts';
import { RoundTable } from './RoundTable.tsx';
import { useRoundTable } from './use-round-table.ts';

function ClearSkippedButton(): ReactElement | null {
  const review = useReviewStore();
  const skippedCount = useProject(({ project }) => project.skipped?.length ?? 0);
  return skippedCount > 0 ? (
    <button className="borderless small" onClick={() => review.clearSkippedTerms()}>
      Offer {formatCount(skippedCount, 'skipped term')} again
    </button>
  ) : null;
}

export function RoundPanel({ round }: { round: OpenRound }): ReactElement {
  const review = useReviewStore();
  const isRanking = useReview((state) => state.isRanking);
  const roundSize = useReview((state) => state.roundSize);
  const types = useTypeDisplays();
  const [textFilter, setTextFilter] = useState('');
  const [typeIdFilter, setTypeIdFilter] = useState('');
  const filterInputRef = useRef<HTMLInputElement>(null);
  const { table, displayIndex, selectedRow, checkedRows, applyAction } = useRoundTable(
    round,
    textFilter,
    typeIdFilter,
  );
  useShortcuts({ '/': () => filterInputRef.current?.focus() });
  if (round.rows.length === 0) {
    return (
      <section className="card empty wide">
        <p>
          There is nothing to suggest. Terms are suggested for types that have seeds, until the documents have
          no more. Add seeds under Search or Discover types, or go on to Read.
        </p>
        <ClearSkippedButton />
      </section>
    );
  }
  return (
    <>
      <section className="card" aria-label="Round">
        <div className="row space-between">
          <div className="row baseline">
            <h1>Round {round.number}</h1>
            <p className="muted">
              {round.isProvisional ? 'ranked on a sample' : formatCount(round.candidateCount, 'candidate')}
            </p>
          </div>
          {/* Ignores the second click of a double click, which would skip a whole round. */}
          <button
            className="primary"
            disabled={isRanking}
            onClick={({ detail }) => detail <= 1 && review.finishRound()}
          >
            Next round
          </button>
        </div>
        {checkedRows.length > 0 ? (
          <div className="row toolbar" role="group" aria-label="Picked rows">
            <strong>{formatCount(checkedRows.length, 'row')} picked</strong>
            <button onClick={() => applyAction('accept')}>Accept all</button>
            <button onClick={() => applyAction('reject')}>Reject all</button>
            <button onClick={() => applyAction('skip')}>Skip all</button>
            <button className="borderless" onClick={() => table.resetRowSelection()}>
              Clear
            </button>
          </div>
        ) : (
          <div className="row toolbar">
            <SearchField
              ref={filterInputRef}
              label="Filter the rows"
              value={textFilter}
              onChange={setTextFilter}
            />
            <select
              className="field"
              aria-label="Rows of one type"
              value={typeIdFilter}
              onChange={({ target }) => setTypeIdFilter(target.value)}
            >
              <option value="">All types</option>
              {types.map(
                ({ id, name, isZeroShot }) =>
                  !isZeroShot && (
                    <option key={id} value={id}>
                      {name}
                    </option>
                  ),
              )}
            </select>
            <select
              className="field"
              aria-label="Rows in a round"
              value={roundSize}
              onChange={({ target }) => review.setRoundSize(Number(target.value))}
            >
              {ROUND_SIZES.map((size) => (
                <option key={size} value={size}>
                  {size} rows
                </option>
              ))}
            </select>
          </div>
        )}
        <RoundTable key={round.number} table={table} displayIndex={displayIndex} />
        <div className="row space-between wrap">
          <p className="muted shortcut-hints">
            <kbd>A</kbd> accept <kbd>R</kbd> reject <kbd>S</kbd> skip <kbd>1</kbd>–<kbd>9</kbd> move{' '}
            <kbd>X</kbd> pick <kbd>N</kbd> next round
          </p>
          <ClearSkippedButton />
        </div>
      </section>
      {selectedRow ? (
        <ContextPanel
          row={selectedRow}
          checkedCount={checkedRows.length}
          onMove={(id) => applyAction('accept', id)}
        />
      ) : (
        <div />
      )}
    </>
  );
}
