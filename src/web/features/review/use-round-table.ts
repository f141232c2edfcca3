import { useTable, type ReactTable } from '@tanstack/react-table';
import { useEffect, useMemo } from 'react';
import type { Answer } from '../../../project/project.ts';
import { skipTerms } from '../../../project/review-edits.ts';
import { useProject, useSession, useTypeDisplays, useVariantIndex } from '../../session/hooks.ts';
import { createDigitShortcuts, useShortcuts } from '../../ui/use-shortcuts.ts';
import { buildReviewRows, setRowDecisions, type ReviewRow } from './review-row.ts';
import { useReview, useReviewStore, type OpenRound } from './review-store.ts';
import { ROUND_COLUMNS, ROUND_FEATURES, type RoundFeatures } from './round-columns.tsx';

/** One row is *selected*: it has the focus, and its contexts are shown. Any number are *checked*, for a bulk decision. */
export interface RoundTableModel {
  table: ReactTable<RoundFeatures, ReviewRow>;
  /** The index of `selectedRow` among the filtered and sorted rows. */
  displayIndex: number;
  selectedRow?: ReviewRow;
  checkedRows: ReviewRow[];
  /** Applies `action` to the checked rows, or else to the selected row. Undefined withdraws their decisions. */
  applyAction: (action: Answer | 'skip' | undefined, typeId?: string) => void;
}

/** Returns the table for `round`, and registers its keyboard shortcuts. An empty `textFilter` or `typeIdFilter` matches all rows. */
export function useRoundTable(round: OpenRound, textFilter: string, typeIdFilter: string): RoundTableModel {
  const { projectStore } = useSession();
  const review = useReviewStore();
  const project = useProject((state) => state.project);
  const selectedIndex = useReview((state) => state.selectedIndex);
  const variantIndex = useVariantIndex();
  const types = useTypeDisplays();
  const data = useMemo(() => {
    const substring = textFilter.trim().toLowerCase();
    return buildReviewRows(round.rows, project, variantIndex).filter(
      ({ typeId, spellings }) =>
        (!typeIdFilter || typeId === typeIdFilter) &&
        spellings.some(({ text }) => text.toLowerCase().includes(substring)),
    );
  }, [project, round, variantIndex, textFilter, typeIdFilter]);
  const table = useTable({
    features: ROUND_FEATURES,
    columns: ROUND_COLUMNS,
    data,
    // The prefix keeps a term such as "constructor" from colliding with a property of `Object.prototype`.
    getRowId: ({ term }) => `term ${term}`,
  });
  const { rows } = table.getRowModel();
  const displayIndex = Math.max(
    0,
    rows.findIndex(({ original }) => original.index === selectedIndex),
  );
  const selectedRow = rows.at(displayIndex)?.original;
  const checkedRows = table.getSelectedRowModel().rows.map(({ original }) => original);
  const isOrderLocked =
    textFilter !== '' || typeIdFilter !== '' || checkedRows.length > 0 || table.state.sorting.length > 0;
  useEffect(() => {
    review.setOrderLocked(isOrderLocked);
    return () => review.setOrderLocked(false);
  }, [review, isOrderLocked]);

  /** `index` is a display index, and is clamped. */
  function selectRow(index: number): void {
    const row = rows[Math.max(0, Math.min(rows.length - 1, index))];
    if (row) review.selectRow(row.original.index);
  }

  function extendCheckedRange(offset: number): void {
    for (const index of [displayIndex, displayIndex + offset]) rows[index]?.toggleSelected(true);
    selectRow(displayIndex + offset);
  }

  const applyAction: RoundTableModel['applyAction'] = (action, typeId) => {
    const targetRows = checkedRows.length > 0 ? checkedRows : selectedRow ? [selectedRow] : [];
    const terms = targetRows.map(({ term }) => term);
    projectStore.edit((current) =>
      action === 'skip' ? skipTerms(current, terms) : setRowDecisions(current, targetRows, action, typeId),
    );
    table.resetRowSelection();
    if (action) selectRow(rows.findLastIndex(({ original }) => targetRows.includes(original)) + 1);
  };

  useShortcuts({
    a: () => applyAction('accept'),
    r: () => applyAction('reject'),
    s: () => applyAction('skip'),
    m: () => selectedRow?.runnerUpId && applyAction('accept', selectedRow.runnerUpId),
    ...createDigitShortcuts(types, ({ id }) => applyAction('accept', id)),
    delete: () => applyAction(undefined),
    backspace: () => applyAction(undefined),
    arrowdown: () => selectRow(displayIndex + 1),
    arrowup: () => selectRow(displayIndex - 1),
    home: () => selectRow(0),
    end: () => selectRow(Infinity),
    x: () => rows[displayIndex]?.toggleSelected(),
    'shift+arrowdown': () => extendCheckedRange(1),
    'shift+arrowup': () => extendCheckedRange(-1),
    'mod+a': () => table.toggleAllRowsSelected(true),
    escape: () => table.resetRowSelection(),
    n: () => review.finishRound(),
  });
  return { table, displayIndex, selectedRow, checkedRows, applyAction };
}
