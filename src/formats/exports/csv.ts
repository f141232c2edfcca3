import Papa from 'papaparse';
import type { Cell } from './tables.ts';

/**
 * Matches text that a spreadsheet would evaluate as a formula or convert to a number, a date or a boolean (1.10, 3/4,
 * SEPT2). Integers of up to 11 digits without a leading zero, such as ids, are excluded because they survive the
 * conversion.
 */
const NEEDS_TEXT_PREFIX =
  /^(?!(?:0|[1-9]\d{0,10})$)(?:[=+\-@\t\r]|[\d\s.,:/%$€£()-]+(?:e[+-]?\d+|[ap]m)?$|(?:true|false)$|[\d\s/-]*(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\d\s,/-]*$(?<=\d.*))/i;

const formatRow = (cells: Cell[]): string =>
  `${Papa.unparse([cells], { escapeFormulae: NEEDS_TEXT_PREFIX })}\r\n`;

/** Writes CSV for spreadsheets: a byte-order mark declares UTF-8, and an apostrophe prefix forces a cell to be text. */
export function* writeCsv(header: string[], rows: Iterable<Cell[]>): Generator<string> {
  yield `\ufeff${formatRow(header)}`;
  for (const row of rows) yield formatRow(row);
}
