import { range } from '../../lib/collections.ts';
import { getNonBlankLines } from '../json-lines.ts';
import type { Grid, GridRow } from '../documents/csv.ts';
import type { TypesParseResult } from '../documents/parse-result.ts';
import { getCellTexts, normalizeColumnName, findColumn, buildTable, type Table } from '../documents/table.ts';
import { buildTypes, type TermRow } from './term-rows.ts';

interface CellRow extends Pick<TermRow, 'location' | 'isUnreviewed'> {
  cells: string[];
}

const TYPE_COLUMNS = ['type', 'entity type', 'type name', 'label', 'category', 'class', 'name'];
const TERM_COLUMNS = ['term', 'seed', 'entity', 'example', 'pattern', 'phrase', 'word', 'name'];
/** Headers of columns that have several terms per cell. */
const LIST_COLUMNS = ['seeds', 'terms', 'examples'];
const OTHER_COLUMNS = ['description', 'source', 'variants', 'count', 'score'];

/** Removes the apostrophe prefix that stops a spreadsheet from parsing `cell` as a formula, a number or a date. */
const removeTextPrefix = (cell: string): string =>
  cell.replace(/^'(?=[=+\-@']|.*\d|(?:true|false)$|[^\p{L}]+$)/isu, '');

/** Splits `cell` at `;`, `|` and line breaks, or if it has none, at commas, except as in "N,N-dimethylformamide". */
export function splitList(cell: string): string[] {
  return cell.split(/[;|\n]/.test(cell) ? /[;|\n]/ : /,(?!\S*-)|,(?=\s)/);
}

/** Returns true if `table` unambiguously lists terms rather than documents. */
export function isTermTable(table: Table): boolean {
  const knownColumns = [...TYPE_COLUMNS, ...TERM_COLUMNS, ...LIST_COLUMNS, ...OTHER_COLUMNS];
  return (
    table.columns.every((column) => knownColumns.includes(normalizeColumnName(column))) &&
    Boolean(findColumn(table, ...TYPE_COLUMNS) && findColumn(table, 'term', 'terms', 'seed', 'seeds'))
  );
}

function readNamedColumns(table: Table): TypesParseResult {
  const typeColumn = findColumn(table, ...TYPE_COLUMNS)!;
  const nonTypeColumns = { columns: table.columns.filter((column) => column !== typeColumn) };
  const listColumn = findColumn(nonTypeColumns, ...LIST_COLUMNS);
  const termColumn = findColumn(nonTypeColumns, ...TERM_COLUMNS);
  const numberedColumns = nonTypeColumns.columns.filter((column) =>
    /^(?:seed|term|example) ?\d+$/.test(normalizeColumnName(column)),
  );
  const [descriptionColumn, sourceColumn, variantsColumn] = OTHER_COLUMNS.map((name) =>
    findColumn(table, name),
  );
  let type = '';

  const rows = table.rows.map(({ fields, location }): TermRow => {
    const getCells = (column?: string): string[] =>
      column ? getCellTexts(fields[column]).map(removeTextPrefix) : [];
    // A vertically merged cell has a value only in its first row, so an empty type cell inherits the previous type.
    type = getCells(typeColumn)[0] ?? type;
    const unnamedColumns = Object.keys(fields).filter((column) => /^Column \d+$/.test(column));
    const terms = [
      ...[termColumn, ...numberedColumns].flatMap(getCells),
      ...getCells(listColumn).flatMap(splitList),
      ...(listColumn ? unnamedColumns.flatMap(getCells) : []),
    ];
    const variants = getCells(variantsColumn).flatMap((cell) => cell.split(/;\s+/));
    return {
      type,
      terms,
      location: `${table.name}, ${location}`,
      description: getCells(descriptionColumn)[0],
      group: terms.length === 1 ? [terms[0], ...variants] : [],
      isUnreviewed: getCells(sourceColumn)[0]?.toLowerCase() === 'unreviewed',
    };
  });
  return buildTypes(table.name, rows, table);
}

function isHeader({ cells }: GridRow): boolean {
  const names = cells.map((cell) => normalizeColumnName(cell).replace(/ ?\d+$/, '')).filter(Boolean);
  const type = TYPE_COLUMNS.find((name) => names.includes(name));
  const isCompanionColumn = (name: string): boolean =>
    name !== type && [...TERM_COLUMNS, ...LIST_COLUMNS, 'description'].includes(name);
  return (
    type !== undefined && (names.some(isCompanionColumn) || (names.length === 1 && type.includes('type')))
  );
}

const findHeader = ({ rows }: Grid): GridRow | undefined => rows.slice(0, 10).find(isHeader);

export const hasHeader = (grid: Grid): boolean => findHeader(grid) !== undefined;

function countDuplicates(lines: readonly Pick<CellRow, 'cells'>[], column: number): number {
  const values = lines.flatMap(({ cells }) => cells[column] || []);
  return values.length - new Set(values).size;
}

/** Returns true if every non-comment row has a second cell and one of the first two columns has duplicate values. */
export function isPairGrid({ rows }: Grid): boolean {
  return (
    rows.every(({ cells }) => cells[0].startsWith('#') || cells[1]?.trim()) &&
    countDuplicates(rows, 0) + countDuplicates(rows, 1) > 0
  );
}

/**
 * Parses (term, type) pairs in either order. The type column is the one with more duplicates, or the second on a tie.
 */
function readPairs(sourceName: string, lines: readonly CellRow[], errors: string[]): TypesParseResult {
  const typeIndex = countDuplicates(lines, 0) > countDuplicates(lines, 1) ? 0 : 1;
  const rows = lines.map(({ cells, ...rest }) => ({
    ...rest,
    type: cells[typeIndex] ?? '',
    terms: [cells[1 - typeIndex] ?? ''],
  }));
  const hasExtraColumns = lines.some(({ cells }) => cells.slice(2).some(Boolean));
  return buildTypes(sourceName, rows, {
    errors,
    notices: hasExtraColumns
      ? [`${sourceName} has no header, and only its first two columns were read.`]
      : [],
  });
}

/**
 * Parses lines of `term<TAB>type`. Quotes are literal unless both fields are quoted. Returns undefined if at most half
 * of the lines are such pairs and no type occurs twice.
 */
export function readGazetteer(fileName: string, text: string): TypesParseResult | undefined {
  let isUnreviewed = false;
  const lines = getNonBlankLines(text, fileName).flatMap(({ value, location }) => {
    if (!value.startsWith('#'))
      return {
        cells: value.replace(/^"([^"]*)"\t"([^"]*)"$/, '$1\t$2').split(/\t+/),
        location,
        isUnreviewed,
      };
    isUnreviewed = value === '# unreviewed';
    return [];
  });
  const pairs = lines.filter(({ cells }) => cells.length === 2);
  const invalidLines = lines.filter(({ cells }) => cells.length !== 2);
  if (pairs.length <= invalidLines.length && countDuplicates(pairs, 1) === 0) return undefined;
  return readPairs(
    fileName,
    pairs,
    invalidLines.map(({ location }) => `${location}: expected a term, a tab and its type.`),
  );
}

/** Parses `grid` by its header. A grid without a header is parsed as pairs, or as one column or one row per type. */
export function readTermGrid(sourceName: string, grid: Grid): TypesParseResult {
  const header = findHeader(grid);
  if (header) {
    const hasListColumn = header.cells.some((cell) => LIST_COLUMNS.includes(normalizeColumnName(cell)));
    const typeHeaders = header.cells.filter((cell) => TYPE_COLUMNS.includes(normalizeColumnName(cell)));
    return readNamedColumns(
      buildTable(sourceName, grid, { expectedColumns: typeHeaders, isDelimited: !hasListColumn }),
    );
  }
  const lines = grid.rows
    .filter(({ cells }) => !cells[0].startsWith('#'))
    .map(({ cells, rowNumber }) => ({
      cells: cells.map((cell) => cell.trim()),
      location: `${sourceName}, row ${rowNumber}`,
    }));
  const columnCount = lines.reduce((max, { cells }) => Math.max(max, cells.findLastIndex(Boolean) + 1), 0);
  if (isPairGrid(grid)) return readPairs(sourceName, lines, grid.errors);
  const columns = range(columnCount).map((i) => lines.map(({ cells }) => cells[i] ?? ''));
  const isColumnPerType =
    lines.length > 1 &&
    columns.every((column) => column.findLastIndex(Boolean) + 1 === column.filter(Boolean).length);
  const lists = isColumnPerType
    ? columns.map((cells, i) => ({ cells, location: `${sourceName}, column ${i + 1}` }))
    : lines;
  const rows = lists.map(({ cells: [type, ...terms], location }) => ({ type, terms, location }));
  const notice = `${sourceName} has no header "type, term", so the first cell of each ${isColumnPerType ? 'column' : 'row'} was read as a type, and the others as its seeds.`;
  return buildTypes(sourceName, rows, { errors: grid.errors, notices: [notice] });
}
