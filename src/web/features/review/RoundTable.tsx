import { FlexRender, type Header } from '@tanstack/react-table';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef, type ReactElement } from 'react';
import type { ReviewRow } from './review-row.ts';
import { useReviewStore } from './review-store.ts';
import type { RoundFeatures } from './round-columns.tsx';
import type { RoundTableModel } from './use-round-table.ts';

/** Must equal the height of a cell in review.css. */
const ROW_HEIGHT_PX = 31;
const ARIA_SORT_VALUES = { asc: 'ascending', desc: 'descending' } as const;

function HeaderCell({ header }: { header: Header<RoundFeatures, ReviewRow> }): ReactElement {
  const { column } = header;
  const sortDirection = column.getIsSorted();
  const title = <FlexRender header={header} />;
  return (
    <th
      className={header.id}
      scope="col"
      aria-sort={sortDirection ? ARIA_SORT_VALUES[sortDirection] : undefined}
    >
      {column.getCanSort() ? <button onClick={column.getToggleSortingHandler()}>{title}</button> : title}
    </th>
  );
}

/** Takes up the height of `rowCount` rows that are not rendered. */
function RowSpacer({ rowCount }: { rowCount: number }): ReactElement | null {
  return rowCount > 0 ? (
    <tbody aria-hidden>
      <tr style={{ height: rowCount * ROW_HEIGHT_PX }} />
    </tbody>
  ) : null;
}

function findSelectedRow(container: HTMLElement | null): HTMLElement | null | undefined {
  return container?.querySelector<HTMLElement>('[aria-current=true]');
}

/** A virtualized table: only the rows in and near the viewport are rendered. */
export function RoundTable({
  table,
  displayIndex,
}: Pick<RoundTableModel, 'table' | 'displayIndex'>): ReactElement {
  const review = useReviewStore();
  const { rows } = table.getRowModel();
  const scrollerRef = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scrollerRef.current,
    estimateSize: () => ROW_HEIGHT_PX,
    overscan: 20,
    paddingStart: ROW_HEIGHT_PX,
    scrollPaddingStart: ROW_HEIGHT_PX,
  });
  const virtualRows = virtualizer.getVirtualItems();

  // The focus follows the selection, unless it is in a filter control or in the table header.
  useEffect(() => {
    virtualizer.scrollToIndex(displayIndex);
    const { activeElement } = document;
    const rowElement = findSelectedRow(scrollerRef.current);
    if (!activeElement?.matches('[type=search], select, thead *') && !rowElement?.contains(activeElement))
      rowElement?.focus();
  }, [displayIndex, virtualizer]);
  // Restores the focus after a click has unmounted the focused button, as "Move to" does.
  useEffect(() => {
    if (document.activeElement === document.body)
      findSelectedRow(scrollerRef.current)?.focus({ preventScroll: true });
  }, [rows, displayIndex, virtualRows.length]);
  useEffect(() => () => review.setHoveredRow(-1), [review]);

  return (
    <div ref={scrollerRef} className="round-scroller" role="group" aria-label="Rows" tabIndex={0}>
      <table className="round" aria-label="Suggestions" aria-rowcount={rows.length + 1}>
        <thead>
          <tr aria-rowindex={1}>
            {table.getFlatHeaders().map((header) => (
              <HeaderCell key={header.id} header={header} />
            ))}
          </tr>
        </thead>
        <RowSpacer rowCount={virtualRows[0]?.index ?? 0} />
        <tbody onPointerLeave={() => review.setHoveredRow(-1)}>
          {virtualRows.map(({ index }) => {
            const row = rows[index];
            return (
              <tr
                key={row.original.index}
                data-answer={row.original.decision?.answer}
                aria-rowindex={index + 2}
                aria-current={index === displayIndex}
                tabIndex={-1}
                onFocus={() => review.selectRow(row.original.index)}
                onPointerMove={() => review.setHoveredRow(row.original.index)}
              >
                {row.getAllCells().map((cell) => (
                  <td key={cell.id} className={cell.column.id}>
                    <FlexRender cell={cell} />
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
        <RowSpacer rowCount={rows.length - 1 - (virtualRows.at(-1)?.index ?? rows.length)} />
      </table>
      {rows.length === 0 && (
        <p className="empty">
          No row of this round matches. Clear the filter, or search the whole corpus under Search.
        </p>
      )}
    </div>
  );
}
