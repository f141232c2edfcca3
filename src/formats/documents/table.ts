import { range } from '../../lib/collections.ts';
import type { Grid, GridRow } from './csv.ts';

export interface TableRow {
  /** Maps column names to cells, omitting empty cells. The value is an array if several columns share the name. */
  fields: Record<string, unknown>;
  /** Location for messages, such as "row 7". */
  location: string;
}

export interface Table {
  /** Identifies the table in messages and in generated document ids. */
  name: string;
  columns: string[];
  rows: TableRow[];
  errors: string[];
  notices: string[];
}

/** Number of leading rows searched for the header. */
const HEADER_SEARCH_ROW_COUNT = 30;
/** Minimum fraction of the commonly populated columns that a header must name. */
const MIN_NAMED_COLUMN_FRACTION = 0.7;
const WORD_COUNT_PREFIX_LENGTH = 300;
const TEXT_COLUMN_NAMES = new Set(
  'text content body description summary abstract message comment sentence document review title note'.split(
    ' ',
  ),
);

/** Normalizes case and word separators, for comparing column names. */
export const normalizeColumnName = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[\s_-]+/g, ' ')
    .trim();

export const isTextColumnName = (name: string): boolean =>
  TEXT_COLUMN_NAMES.has(normalizeColumnName(name).replace(/s$/, ''));

/**
 * Counts the words in the first `WORD_COUNT_PREFIX_LENGTH` characters of `text`. In scripts without spaces, two
 * characters count as one word.
 */
export function countWords(text: string): number {
  const segmentedText = text
    .slice(0, WORD_COUNT_PREFIX_LENGTH)
    .replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{2}/gu, ' $& ');
  return segmentedText.split(/\s+/).filter((word) => /\p{L}/u.test(word)).length;
}

/**
 * Tests whether `cell` is a number, a date or a sentence, and so not a column name. Survey questions count as names.
 */
function isDataValue(cell: string): boolean {
  if (/\d/.test(cell) && !/\p{L}/u.test(cell)) return true;
  return !/[?:)\]]$/.test(cell) && countWords(cell) > (/[.!。]$/.test(cell) ? 2 : 10);
}

/** Returns the indexes of the columns that are non-empty in more than `fractionThreshold` of `rows`. */
function findPopulatedColumns(rows: readonly string[][], fractionThreshold: number): number[] {
  return range(Math.max(0, ...rows.map(({ length }) => length))).filter(
    (column) => rows.filter((cells) => cells[column]).length > fractionThreshold * rows.length,
  );
}

/**
 * Tests whether one of `cells` resembles its column in `rowsBelow`: it differs only in digits, like A-1 above A-2, or
 * it recurs, like a status.
 */
function resemblesRowsBelow(cells: readonly string[], rowsBelow: readonly string[][]): boolean {
  const maskDigits = (cell = ''): string => cell.replace(/\d+/g, '0');
  const differingRows = rowsBelow.filter((row) => row.join() !== cells.join());
  return cells.some(
    (cell, column) =>
      cell &&
      differingRows.length > 0 &&
      (differingRows.every((row) => maskDigits(row[column]) === maskDigits(cell)) ||
        differingRows.filter((row) => row[column] === cell).length > 1),
  );
}

/**
 * Returns the index of the header in `topRows`, or -1. A title above the header is recognized by filling too few
 * columns. `expectedKeys` are normalized column names.
 */
function findHeaderIndex(topRows: readonly string[][], expectedKeys: readonly string[]): number {
  const expectedRowIndex = topRows.findIndex((cells) =>
    cells.some((cell) => expectedKeys.includes(normalizeColumnName(cell))),
  );
  if (expectedRowIndex >= 0) return expectedRowIndex;
  const [, ...laterColumns] = findPopulatedColumns(topRows, 0);
  const commonColumns = findPopulatedColumns(topRows, 0.5).filter((column) => laterColumns.includes(column));
  const wideRowIndex = topRows.findIndex(
    (cells) =>
      laterColumns.some((column) => cells[column]) &&
      commonColumns.filter((column) => cells[column]).length >=
        MIN_NAMED_COLUMN_FRACTION * commonColumns.length,
  );
  const hasOnlyNames = (rowIndex: number): boolean =>
    !topRows[rowIndex].some(isDataValue) &&
    (topRows[rowIndex].some(isTextColumnName) ||
      !resemblesRowsBelow(topRows[rowIndex], topRows.slice(rowIndex + 1)));
  if (wideRowIndex >= 0 && hasOnlyNames(wideRowIndex)) return wideRowIndex;
  const textNameRowIndex = topRows.findIndex(
    (cells) => cells.some(isTextColumnName) && !cells.some(isDataValue),
  );
  if (textNameRowIndex >= 0 || wideRowIndex >= 0) return textNameRowIndex;
  return topRows[0]?.every((cell) => !isDataValue(cell) && (countWords(cell) <= 2 || cell.endsWith('?')))
    ? 0
    : -1;
}

const trimCells = ({ cells }: GridRow): string[] => cells.map((cell) => cell.trim());
const formatExcerpt = (cells: readonly string[]): string => cells.filter(Boolean).join(' ').slice(0, 60);

/** Tests whether `header` could be a short data row: it has a multi-word cell and no typical column name. */
function isAmbiguousHeader(header: readonly string[], expectedColumns: readonly string[]): boolean {
  const words = header.flatMap((cell) => normalizeColumnName(cell).split(' '));
  return (
    expectedColumns.length === 0 &&
    !words.some((word) => isTextColumnName(word) || /^id$|\?$/.test(word)) &&
    header.some((cell) => countWords(cell) > 1)
  );
}

/**
 * Detects the header of `grid`, and keys each row's cells by column name. A row that contains one of `expectedColumns`
 * is the header. If `isDelimited`, the grid was parsed from delimited text, so a row with extra cells has an unquoted
 * delimiter and is reported as an error.
 */
export function buildTable(
  name: string,
  grid: Grid,
  {
    expectedColumns = [],
    isDelimited = false,
  }: { expectedColumns?: readonly string[]; isDelimited?: boolean } = {},
): Table {
  const topRows = grid.rows.slice(0, HEADER_SEARCH_ROW_COUNT).map(trimCells);
  const headerIndex = findHeaderIndex(topRows, expectedColumns.map(normalizeColumnName));
  const header = topRows[headerIndex] ?? [];
  const spellingByKey = new Map<string, string>();
  const columnNames = header.map((cell) =>
    spellingByKey.getOrInsertComputed(normalizeColumnName(cell), () => cell.replace(/\s+/g, ' ')),
  );
  const repeatedNames = new Set(columnNames.filter((column, i) => column && columnNames.indexOf(column) < i));
  const columnCount = headerIndex >= 0 ? header.length : Math.min(...topRows.map(({ length }) => length));
  const columns = new Set(columnNames.filter(Boolean));
  const rows: TableRow[] = [];
  const errors = [...grid.errors];
  for (const row of grid.rows.slice(headerIndex + 1)) {
    const cells = trimCells(row);
    // Concatenated exports repeat the header.
    if (headerIndex >= 0 && cells.every((cell, i) => cell === (header[i] ?? ''))) continue;
    if (isDelimited && cells.slice(columnCount).some(Boolean)) {
      errors.push(
        `${name}, row ${row.rowNumber} has ${cells.length} cells, and the table has ${columnCount} columns. Put quotes around a cell that has the separator in it.`,
      );
      continue;
    }
    const fields = new Map<string, string | string[]>();
    cells.forEach((cell, i) => {
      if (!cell) return;
      const column = columnNames[i] || `Column ${i + 1}`;
      columns.add(column);
      fields.set(column, repeatedNames.has(column) ? [...(fields.get(column) ?? []), cell] : cell);
    });
    rows.push({ fields: Object.fromEntries(fields), location: `row ${row.rowNumber}` });
  }
  const notices =
    headerIndex > 0
      ? [
          `${name}: the header is in row ${grid.rows[headerIndex].rowNumber}. What is above it was left out ("${formatExcerpt(topRows[0])}").`,
        ]
      : [];
  if (isAmbiguousHeader(header, expectedColumns))
    notices.push(
      `${name}: row ${grid.rows[headerIndex].rowNumber} was taken for the header ("${formatExcerpt(header)}"). If it is a document, put a header above it.`,
    );
  return { name, columns: [...columns], rows, errors, notices };
}

/** Returns the column that matches the earliest of `names`, comparing normalized names. */
export function findColumn({ columns }: Pick<Table, 'columns'>, ...names: string[]): string | undefined {
  return names
    .map((name) => columns.find((column) => normalizeColumnName(column) === normalizeColumnName(name)))
    .find(Boolean);
}

/** Returns the non-blank strings and the numbers in `value`, as strings, flattening arrays. */
export function getCellTexts(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(getCellTexts);
  return (typeof value === 'string' && value.trim()) || typeof value === 'number' ? [String(value)] : [];
}
