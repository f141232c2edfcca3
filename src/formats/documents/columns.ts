import { CELL_SEPARATOR, type ColumnSelection, type TablePreview } from './column-selection.ts';
import type { Doc } from '../../text/document.ts';
import { sumBy, topK } from '../../lib/collections.ts';
import {
  formatList,
  mergeParseResults,
  quoteNames,
  createParseResult,
  type ParseResult,
  type ReadOptions,
} from './parse-result.ts';
import {
  getCellTexts,
  normalizeColumnName,
  countWords,
  findColumn,
  isTextColumnName,
  type Table,
} from './table.ts';

/** Number of values sampled from a column to classify it. */
const SAMPLE_SIZE = 200;
/** Minimum mean word count of a prose column. */
const MIN_PROSE_WORD_COUNT = 3;
const PREVIEW_ROW_COUNT = 3;
const PREVIEW_CELL_LENGTH = 300;
/** Patterns of normalized id column names, in descending order of priority. */
const ID_COLUMN_PATTERNS = [/^id$/, /^(?:issue )?key$/, /\bid$|^(?:number|uuid)$/];

/** Returns about the first `SAMPLE_SIZE` non-empty values of `column`, truncated to `PREVIEW_CELL_LENGTH`. */
function sampleColumn({ rows }: Table, column: string): string[] {
  const sample: string[] = [];
  for (const { fields } of rows) {
    if (
      sample.push(...getCellTexts(fields[column]).map((cell) => cell.slice(0, PREVIEW_CELL_LENGTH))) >=
      SAMPLE_SIZE
    )
      break;
  }
  return sample;
}

/**
 * Returns the word count of the distinct sampled values of `column`, divided by the number of sampled values, so that a
 * long repeated value, such as a status, is not classified as prose. Duplicates count if `column` has a typical text
 * column name.
 */
function computeMeanWordCount(table: Table, column: string): number {
  const sample = sampleColumn(table, column);
  const countedValues = isTextColumnName(column) ? sample : new Set(sample);
  return sumBy(countedValues, countWords) / Math.max(1, sample.length);
}

/** Returns the candidate text columns of `table`, and whether they can be used without asking the user. */
function inferTextColumns(table: Table): { columns: string[]; isUnambiguous: boolean } {
  const textColumn = findColumn(table, 'text');
  if (textColumn) return { columns: [textColumn], isUnambiguous: true };
  const meanWordCounts = new Map(
    table.columns.map((column) => [column, computeMeanWordCount(table, column)]),
  );
  const columnsWithWords = table.columns.filter((column) => meanWordCounts.get(column)! > 0);
  const proseColumns = columnsWithWords.filter(
    (column) => meanWordCounts.get(column)! >= MIN_PROSE_WORD_COUNT,
  );
  const columns =
    [proseColumns, columnsWithWords.filter(isTextColumnName), columnsWithWords].find(
      ({ length }) => length > 0,
    ) ?? [];
  if (columns !== columnsWithWords || columns.length === 1)
    return { columns, isUnambiguous: columns.length === 1 };
  return {
    columns: topK(columnsWithWords, 1, (column) => meanWordCounts.get(column)!),
    isUnambiguous: false,
  };
}

/**
 * Returns the first column that matches `ID_COLUMN_PATTERNS` and is named "id" or has unique values, or '' if there is
 * none.
 */
function inferIdColumn({ columns, rows }: Table, textColumns: readonly string[]): string {
  const isUnique = (column: string): boolean =>
    new Set(rows.flatMap(({ fields }) => getCellTexts(fields[column]).slice(0, 1))).size === rows.length;
  const candidates = ID_COLUMN_PATTERNS.flatMap((pattern) =>
    columns.filter((column) => pattern.test(normalizeColumnName(column.replace(/(?<=[a-z])I[dD]$/, ' id')))),
  ).filter((column) => !textColumns.includes(column));
  return candidates.find((column) => normalizeColumnName(column) === 'id' || isUnique(column)) ?? '';
}

const countCharacters = ({ rows }: Table): number =>
  sumBy(rows, ({ fields }) => getCellTexts(Object.values(fields)).join('').length);

export function createTablePreview(tables: readonly Table[], selection: ColumnSelection): TablePreview {
  const columnNames = [...new Set(tables.flatMap(({ columns }) => columns))];
  const findExample = (name: string): string => tables.flatMap((table) => sampleColumn(table, name))[0] ?? '';
  return {
    columns: columnNames.map((name) => ({ name, example: findExample(name) })),
    firstRows: tables[0].rows
      .slice(0, PREVIEW_ROW_COUNT)
      .map(({ fields }) =>
        columnNames.map((name) =>
          getCellTexts(fields[name]).join(CELL_SEPARATOR).slice(0, PREVIEW_CELL_LENGTH),
        ),
      ),
    selection,
  };
}

function readRows(
  table: Table,
  selection: ColumnSelection,
  normalizeCell: (cell: string) => string,
): ParseResult {
  const textColumns = selection.textColumns.flatMap((name) => findColumn(table, name) ?? []);
  if (textColumns.length === 0)
    return createParseResult({
      notices: [
        `${table.name} was left out: it has no column ${formatList(quoteNames(selection.textColumns))}.`,
      ],
    });
  const idColumn = selection.idColumn && findColumn(table, selection.idColumn);
  const emptyRowLocations: string[] = [];
  const documents = table.rows.flatMap(({ fields, location }, i): Doc[] => {
    const text = textColumns
      .flatMap((column) => getCellTexts(fields[column]).map(normalizeCell))
      .join(CELL_SEPARATOR);
    if (!text) emptyRowLocations.push(location);
    const id = (idColumn && getCellTexts(fields[idColumn])[0]) || `${table.name}:${i + 1}`;
    const metaEntries = Object.entries(fields).filter(
      ([name]) => name !== idColumn && !textColumns.includes(name),
    );
    return text ? [{ id, text, meta: Object.fromEntries(metaEntries), spans: [] }] : [];
  });
  const emptyRowsNotice = `${table.name}: left out for having nothing under ${formatList(quoteNames(textColumns))}: ${formatList(emptyRowLocations)}.`;
  return {
    documents,
    errors: table.errors,
    notices: [...table.notices, ...(emptyRowLocations.length > 0 ? [emptyRowsNotice] : [])],
  };
}

/**
 * Reads one document per row of `inputTables`, applying `normalizeCell` to each text cell. Columns that `options` does
 * not specify are inferred from the table with the most text.
 */
export function readTables(
  fileName: string,
  inputTables: readonly Table[],
  options: ReadOptions,
  normalizeCell: (cell: string) => string,
): ParseResult {
  const nonEmptyTables = inputTables.filter(({ rows }) => rows.length > 0);
  if (nonEmptyTables.length === 0)
    return createParseResult({ errors: inputTables.flatMap(({ errors }) => errors) });
  const tables = nonEmptyTables.length > 1 ? topK(nonEmptyTables, Infinity, countCharacters) : nonEmptyTables;
  const combinedTable = { columns: [...new Set(tables.flatMap(({ columns }) => columns))] };
  const columnListMessage = `Its columns are ${formatList(quoteNames(combinedTable.columns), 40)}.`;
  function requireColumn(column: string): string {
    const match = findColumn(combinedTable, column);
    if (!match) throw new Error(`${fileName} has no column "${column}". ${columnListMessage}`);
    return match;
  }
  const { columns, isUnambiguous } = options.textColumns?.length
    ? { columns: [...new Set(options.textColumns.map(requireColumn))], isUnambiguous: true }
    : inferTextColumns(tables[0]);
  const idColumn = options.idColumn
    ? requireColumn(options.idColumn)
    : (options.idColumn ?? inferIdColumn(tables[0], columns));
  const selection = { textColumns: columns, idColumn };
  const preview = createTablePreview(tables, selection);
  if (isUnambiguous)
    return {
      ...mergeParseResults(
        nonEmptyTables.map((nonEmptyTable) => readRows(nonEmptyTable, selection, normalizeCell)),
      ),
      table: preview,
    };
  const selectionPrompt =
    columns.length > 1
      ? `${fileName} has text in several columns: ${formatList(quoteNames(columns))}.`
      : `${fileName} has no obvious text column. ${columnListMessage}`;
  return createParseResult({ errors: [selectionPrompt], table: { ...preview, selectionPrompt } });
}
