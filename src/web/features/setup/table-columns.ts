import type { ColumnSelection } from '../../../formats/documents/column-selection.ts';
import type { ImportedTable } from '../../../formats/import-files.ts';

function getColumnsKey({ columns }: ImportedTable): string {
  return JSON.stringify(columns.map(({ name }) => name).sort());
}

/** Whether the tables have the same column names, in any order. */
export function hasSameColumns(a: ImportedTable, b: ImportedTable): boolean {
  return getColumnsKey(a) === getColumnsKey(b);
}

/**
 * Returns the initial selection for `table`. If it has not been read yet, this is the selection of the last of
 * `earlierTables` with the same columns, so that the rows that a later export repeats are detected as duplicates.
 */
export function suggestColumnSelection(
  table: ImportedTable,
  earlierTables: Iterable<ImportedTable>,
): ColumnSelection {
  const earlierTable = [...earlierTables].findLast((other) => hasSameColumns(other, table));
  return (table.selectionPrompt && earlierTable?.selection) || table.selection;
}
