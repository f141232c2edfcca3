/**
 * The columns of a table that supply each document's text and id. A name matches every column with that name,
 * case-insensitively.
 */
export interface ColumnSelection {
  /** The cells of these columns are concatenated in this order. */
  textColumns: string[];
  /** If empty, ids are generated from row numbers. */
  idColumn: string;
}

/** The data needed to display a table and select its columns. */
export interface TablePreview {
  /** `example` is the column's first non-empty value, truncated. */
  columns: { name: string; example: string }[];
  /** The truncated cells of the first rows, in the order of `columns`. */
  firstRows: string[][];
  /** The selection that was applied or, if `selectionPrompt` is set, the suggested one. */
  selection: ColumnSelection;
  /** Set if no rows were read because the user must select the text columns. It explains the ambiguity. */
  selectionPrompt?: string;
}

/** Separates the cells of one document with a blank line, which is a sentence boundary. */
export const CELL_SEPARATOR = '\n\n';
