import {
  createColumnHelper,
  createSortedRowModel,
  rowSelectionFeature,
  rowSortingFeature,
  sortFn_alphanumeric,
  sortFn_text,
  tableFeatures,
  type Row,
} from '@tanstack/react-table';
import type { ReactElement } from 'react';
import type { Answer } from '../../../project/project.ts';
import { useSession } from '../../session/hooks.ts';
import { formatCount } from '../../ui/format-number.ts';
import { TypeTag } from '../../ui/TypeTag.tsx';
import { setRowDecisions, type ReviewRow } from './review-row.ts';

/** The library's row selection holds the checked rows. */
export const ROUND_FEATURES = tableFeatures({
  rowSelectionFeature,
  rowSortingFeature,
  sortedRowModel: createSortedRowModel(),
  sortFns: { alphanumeric: sortFn_alphanumeric, text: sortFn_text },
});

export type RoundFeatures = typeof ROUND_FEATURES;

const ANSWER_LABELS: Record<Answer, string> = { accept: 'Accept', reject: 'Reject' };

/** A toggle button: clicking it while it is pressed withdraws the decision. */
function AnswerButton({ row, answer }: { row: ReviewRow; answer: Answer }): ReactElement {
  const { projectStore } = useSession();
  const isPressed = row.decision?.answer === answer;
  const label = isPressed && row.decision?.typeId !== row.typeId ? 'Moved' : ANSWER_LABELS[answer];
  return (
    <button
      className={answer}
      tabIndex={-1}
      aria-label={`${label} ${row.term}`}
      aria-pressed={isPressed}
      onClick={() =>
        projectStore.edit((project) => setRowDecisions(project, [row], isPressed ? undefined : answer))
      }
    >
      {label}
    </button>
  );
}

/**
 * Checks the rows from `row` to the nearest checked row above it, or else below it. If none is checked, toggles `row`. The
 * library's range selection is unsuitable, because its anchor ignores rows that were checked with the keyboard.
 */
function checkRowRange(row: Row<RoundFeatures, ReviewRow>): void {
  const { rows } = row.table.getRowModel();
  const rowIndex = rows.indexOf(row);
  const indexAbove = rows.findLastIndex((otherRow, i) => i < rowIndex && otherRow.getIsSelected());
  const anchorIndex = indexAbove >= 0 ? indexAbove : rows.findIndex((otherRow) => otherRow.getIsSelected());
  if (anchorIndex < 0) return row.toggleSelected();
  for (const rangeRow of rows.slice(Math.min(anchorIndex, rowIndex), Math.max(anchorIndex, rowIndex) + 1))
    rangeRow.toggleSelected(true);
}

const columnHelper = createColumnHelper<RoundFeatures, ReviewRow>();

/** A column's id is also the CSS class of its cells. */
export const ROUND_COLUMNS = columnHelper.columns([
  columnHelper.display({
    id: 'checkbox',
    header: ({ table }) => (
      <input
        type="checkbox"
        aria-label="Pick all rows"
        checked={table.getIsAllRowsSelected()}
        onChange={table.getToggleAllRowsSelectedHandler()}
      />
    ),
    cell: ({ row }) => (
      <input
        type="checkbox"
        tabIndex={-1}
        aria-label={`Pick row ${row.original.term}`}
        checked={row.getIsSelected()}
        readOnly
        onClick={({ shiftKey }) => (shiftKey ? checkRowRange(row) : row.toggleSelected())}
      />
    ),
  }),
  // Sorted by the suggested type, so that moving a term to another type does not move its row.
  columnHelper.accessor('suggestedTypeName', {
    id: 'type',
    header: 'Type',
    sortFn: 'alphanumeric',
    cell: ({ row }) => <TypeTag type={row.original.type} />,
  }),
  columnHelper.accessor('term', {
    header: 'Term',
    sortFn: 'text',
    cell: ({ row }) => {
      const { term, spellings, isSkipped } = row.original;
      const variantCount = spellings.length - 1;
      return (
        <>
          <bdi title={term}>{term}</bdi>
          {variantCount > 0 && (
            <span className="muted" title={formatCount(variantCount, 'variant')}>
              &nbsp;+{variantCount}
            </span>
          )}
          {isSkipped && <span className="muted"> skipped</span>}
        </>
      );
    },
  }),
  columnHelper.accessor((row) => row.nearest.join(', '), {
    id: 'nearest',
    header: 'Is like',
    sortFn: 'alphanumeric',
    cell: ({ cell }) => <span title={cell.getValue()}>{cell.getValue()}</span>,
  }),
  columnHelper.accessor('count', {
    header: 'Count',
    cell: ({ cell }) => cell.getValue().toLocaleString('en'),
  }),
  columnHelper.accessor('score', { header: 'Score', cell: ({ cell }) => cell.getValue().toFixed(2) }),
  columnHelper.display({
    id: 'answer',
    header: 'Decision',
    cell: ({ row }) => (
      <>
        <AnswerButton row={row.original} answer="accept" />
        <AnswerButton row={row.original} answer="reject" />
      </>
    ),
  }),
]);
