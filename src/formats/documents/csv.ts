import Papa from 'papaparse';
import { topK } from '../../lib/collections.ts';

export interface GridRow {
  cells: string[];
  /** One-based row number, as displayed in a spreadsheet. */
  rowNumber: number;
}

export interface Grid {
  /** Empty rows are omitted. */
  rows: GridRow[];
  errors: string[];
}

const DELIMITERS = ['\t', ',', ';', '|'];
/** Placeholder delimiter (the ASCII unit separator) for a single-column file, in which commas are part of the text. */
const NO_DELIMITER = '\x1f';
const SAMPLE_ROW_COUNT = 50;

export const isNonEmptyRow = ({ cells }: GridRow): boolean => cells.some((cell) => cell.trim());

/**
 * Removes the spaces after each unquoted `delimiter` if the first delimited line is padded with them. In `a, "b, c"`
 * the quote opens a cell, but Papa Parse treats it as text if a space precedes it.
 */
function removeDelimiterPadding(text: string, delimiter: string): string {
  if (!',;'.includes(delimiter)) return text;
  const firstLine = new RegExp(`^.*${delimiter}.*$`, 'm').exec(text.slice(0, 10_000))?.[0];
  if (!firstLine || new RegExp(`${delimiter}[^ ]`).test(firstLine)) return text;
  return text.replace(new RegExp(`("[^"]*")|(${delimiter}) +`, 'g'), '$1$2');
}

/**
 * Scores `delimiter` by how many of the first rows of `text` it splits into the same number of cells. Returns 0 if it
 * leaves most rows unsplit.
 */
function scoreDelimiter(text: string, delimiter: string): number {
  const { data } = Papa.parse<string[]>(removeDelimiterPadding(text.slice(0, 2 ** 20), delimiter), {
    delimiter,
    newline: '\n',
    preview: SAMPLE_ROW_COUNT,
  });
  const rows = data.filter((cells) => cells.join('').trim());
  const multiCellRows = rows.filter((cells) => cells.length > 1);
  if (2 * multiCellRows.length < rows.length) return 0;
  const rowCountsByWidth = [...Map.groupBy(multiCellRows, (cells) => cells.length).values()].map(
    ({ length }) => length,
  );
  // Tie-breaker: a comma in prose is followed by a space, and a delimiter rarely is.
  const unpaddedRowCount = multiCellRows.filter((cells) => !cells[1].startsWith(' ')).length;
  return Math.max(0, ...rowCountsByWidth) + unpaddedRowCount / (rows.length + 1);
}

function detectDelimiter(text: string, isHeader: (line: string) => boolean): string {
  if (isHeader(/\S.*/.exec(text)?.[0].replaceAll('"', '') ?? '')) return NO_DELIMITER;
  const candidates = DELIMITERS.map((delimiter) => ({
    delimiter,
    score: scoreDelimiter(text, delimiter),
  }));
  const [best] = topK(candidates, 1, ({ score }) => score);
  return best.score > 0 ? best.delimiter : NO_DELIMITER;
}

/**
 * Tests whether a literal quote made the parser merge several tab-delimited rows: each line of `source` has `cellCount`
 * cells.
 */
function hasMergedRows(source: string, cellCount: number): boolean {
  const lines = source.replace(/\n$/, '').split('\n');
  return cellCount > 1 && lines.length > 1 && lines.every((line) => line.split('\t').length === cellCount);
}

/**
 * Parses `text` into rows. After a row with a malformed quote, which would otherwise consume the following rows,
 * parsing resumes at the next line.
 */
function parseRows(text: string, delimiter: string, fileName: string): Grid {
  const grid: Grid = { rows: [], errors: [] };
  let rowNumber = 0;
  for (let remainingText = text; remainingText;) {
    const input = remainingText;
    let rowStart = 0;
    remainingText = '';
    Papa.parse<string[]>(input, {
      delimiter,
      newline: '\n',
      step({ data, errors, meta }, parser) {
        rowNumber++;
        const isMerged = delimiter === '\t' && hasMergedRows(input.slice(rowStart, meta.cursor), data.length);
        if (errors.length === 0 && !isMerged) {
          grid.rows.push({ cells: data, rowNumber });
          rowStart = meta.cursor;
          return;
        }
        const lineEnd = (input.indexOf('\n', rowStart) + 1 || input.length + 1) - 1;
        // Tab-delimited and single-column files often use no quoting, so the quotes are treated as text.
        if (delimiter === '\t' || delimiter === NO_DELIMITER)
          grid.rows.push({ cells: input.slice(rowStart, lineEnd).split(delimiter), rowNumber });
        else
          grid.errors.push(
            `${fileName}, row ${rowNumber}: a quoted cell is not closed, or has a quote in it that is not doubled.`,
          );
        remainingText = input.slice(lineEnd + 1);
        parser.abort();
      },
    });
  }
  return { ...grid, rows: grid.rows.filter(isNonEmptyRow) };
}

/**
 * Parses `source` as delimited by commas, semicolons, tabs or pipes, detecting the delimiter. `isHeader` tests whether
 * the entire first line is the name of a single column.
 */
export function parseCsv(
  source: string,
  fileName: string,
  isHeader: (line: string) => boolean = () => false,
): Grid {
  const normalizedSource = source.replace(/\r\n?/g, '\n');
  // Excel's `sep=` directive. Its line is left as an empty row, which preserves the row numbers.
  const [delimiterDirective = '', declaredDelimiter] = /^"?sep=(.)"?(?=\n)/i.exec(normalizedSource) ?? [];
  const text = normalizedSource.slice(delimiterDirective.length);
  const delimiter = declaredDelimiter ?? detectDelimiter(text, isHeader);
  return parseRows(removeDelimiterPadding(text, delimiter), delimiter, fileName);
}
