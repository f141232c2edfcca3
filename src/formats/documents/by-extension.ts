import { decodeWithNotices, stripCodeFence, type InputFile } from '../text.ts';
import { unwrapText } from './unwrap.ts';
import { readTables } from './columns.ts';
import { isConll, readConll } from './conll.ts';
import { parseCsv, type Grid } from './csv.ts';
import { readJsonDocuments } from './json-documents.ts';
import {
  createSingleDocumentList,
  createParseResult,
  type ParseResult,
  type ReadOptions,
} from './parse-result.ts';
import { normalizeColumnName, isTextColumnName, buildTable } from './table.ts';
import { isTermTable } from '../types/term-tables.ts';
import type { DocumentExtension } from './extensions.ts';

type Reader = (file: InputFile, options: ReadOptions) => Promise<ParseResult>;

/** Creates a reader that decodes the file, passes its text to `parseText` and prepends the decoder's notices. */
function createTextReader(
  parseText: (name: string, text: string, options: ReadOptions) => ParseResult | Promise<ParseResult>,
): Reader {
  return async (file, options) => {
    const { text, notices } = decodeWithNotices(file);
    const result = await parseText(file.name, text, options);
    return { ...result, notices: [...notices, ...result.notices] };
  };
}

function readGrids(
  name: string,
  grids: { name: string; grid: Grid }[],
  options: ReadOptions,
  isDelimited: boolean,
): ParseResult {
  const expectedColumns = options.textColumns ?? [];
  const tables = grids.map((sheet) => buildTable(sheet.name, sheet.grid, { expectedColumns, isDelimited }));
  if (expectedColumns.length === 0 && tables.length === 1 && isTermTable(tables[0]))
    return createParseResult({ isTypesFile: true });
  return readTables(name, tables, options, unwrapText);
}

const isSelectedColumn = (column: string, { textColumns = [] }: ReadOptions): boolean =>
  textColumns.some((selected) => normalizeColumnName(selected) === normalizeColumnName(column));

function readDelimitedText(name: string, text: string, options: ReadOptions): ParseResult {
  if (isConll(text)) return readConll(name, text);
  const isHeader = (line: string): boolean => isTextColumnName(line) || isSelectedColumn(line, options);
  return readGrids(name, [{ name, grid: parseCsv(stripCodeFence(text), name, isHeader) }], options, true);
}

const readPlainTextFile = createTextReader((name, text, options) => {
  // Excel saves tab-delimited tables with the extension .txt.
  const header = /^.*/.exec(text)![0].split('\t');
  const isTable =
    header.length > 1 &&
    header.some((cell) => cell.toLowerCase() === 'text' || isSelectedColumn(cell, options));
  if (isTable || isConll(text)) return readDelimitedText(name, text, options);
  return createParseResult({ documents: createSingleDocumentList(name, unwrapText(text)) });
});
const readDelimitedFile = createTextReader(readDelimitedText);
const readJsonFile = createTextReader((name, text, options) =>
  readJsonDocuments(name, stripCodeFence(text), options),
);
const readConllFile = createTextReader(readConll);
const readMarkdownFile = createTextReader(async (name, text) =>
  (await import('./markdown.ts')).readMarkdown(name, text),
);
const readHtmlFile: Reader = async (file) => (await import('./html.ts')).readHtml(file);

/** Readers that depend on a large library import it on first use. */
export const READERS_BY_EXTENSION: Record<DocumentExtension, Reader> = {
  '.txt': readPlainTextFile,
  '.text': readPlainTextFile,
  '.log': readPlainTextFile,
  '.md': readMarkdownFile,
  '.markdown': readMarkdownFile,
  '.html': readHtmlFile,
  '.htm': readHtmlFile,
  '.xhtml': readHtmlFile,
  '.csv': readDelimitedFile,
  '.tsv': readDelimitedFile,
  '.xlsx': async (file, options) =>
    readGrids(file.name, await (await import('./xlsx.ts')).readSheets(file), options, false),
  '.json': readJsonFile,
  '.jsonl': readJsonFile,
  '.ndjson': readJsonFile,
  '.pdf': async (file) => (await import('./pdf.ts')).readPdf(file),
  '.docx': async (file) => (await import('./docx.ts')).readDocx(file),
  '.conll': readConllFile,
  '.iob': readConllFile,
  '.iob2': readConllFile,
  '.bio': readConllFile,
  '.ann': ({ name }) =>
    Promise.reject(
      new Error(`${name} has brat's labels, and needs the .txt file of the same name. Add both together.`),
    ),
};
