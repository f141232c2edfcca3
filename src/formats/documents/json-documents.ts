import type { Doc } from '../../text/document.ts';
import { isRecord } from '../json.ts';
import { parseEach } from '../json-lines.ts';
import { createTablePreview, readTables } from './columns.ts';
import { isDocumentRow, readDocumentRow } from './json-rows.ts';
import { isTypeRows } from '../types/json-types.ts';
import { parseJsonValues, type JsonValues } from './json-values.ts';
import {
  formatList,
  quoteNames,
  createParseResult,
  type ParseResult,
  type ReadOptions,
} from './parse-result.ts';
import { getCellTexts, findColumn, type Table, type TableRow } from './table.ts';

/** Number of rows sampled to determine the fields of a file of documents. */
const PREVIEW_SAMPLE_SIZE = 200;

/**
 * Flattens `value` to dotted paths: `{"fields": {"summary": 1}}` has the column `fields.summary`. An array of objects
 * has one column per field, which lists the values of all its elements.
 */
function flattenFields(value: unknown, path = '', fields = new Map<string, unknown>()): Map<string, unknown> {
  if (isRecord(value))
    for (const [key, child] of Object.entries(value))
      flattenFields(child, path ? `${path}.${key}` : key, fields);
  else if (Array.isArray(value) && value.some(isRecord))
    for (const child of value) flattenFields(child, path, fields);
  else fields.set(path, fields.has(path) ? [fields.get(path), value].flat() : value);
  return fields;
}

function buildJsonTable(fileName: string, { values, errors }: JsonValues): Table {
  const columns = new Set<string>();
  const result = parseEach(values, ({ value, location }): TableRow => {
    if (!isRecord(value)) throw new Error(`${location}: expected an object such as {"text": "…"}.`);
    const fields = flattenFields(value);
    for (const [column, fieldValue] of fields) if (getCellTexts(fieldValue).length > 0) columns.add(column);
    return { fields: Object.fromEntries(fields), location: location.slice(fileName.length + 2) || 'item 1' };
  });
  return {
    name: fileName,
    columns: [...columns],
    rows: result.rows,
    errors: [...errors, ...result.errors],
    notices: [],
  };
}

function applyIdColumn(document: Doc, column: string, defaultId: string): Doc {
  const [id = defaultId] = getCellTexts(document.meta[column.replace(/^(?:meta|data)\./, '')]);
  return { ...document, id };
}

/**
 * Reads a JSON or JSON Lines file. If any row is in a known document format, each row is read as a document, with its
 * text unmodified. If none is, or `options` selects text columns other than `text`, the rows are read as a table.
 */
export function readJsonDocuments(fileName: string, text: string, options: ReadOptions): ParseResult {
  const json = parseJsonValues(fileName, text);
  const values = json.values.map(({ value }) => value);
  if (isTypeRows(values)) return createParseResult({ isTypesFile: true });
  const sampleTable = buildJsonTable(fileName, {
    values: json.values.slice(0, PREVIEW_SAMPLE_SIZE),
    errors: [],
  });
  const { textColumns = [], idColumn } = options;
  const otherTextColumns = textColumns.filter((column) => column.toLowerCase() !== 'text');
  if (!values.some(isDocumentRow) || otherTextColumns.some((column) => findColumn(sampleTable, column)))
    return readTables(fileName, [buildJsonTable(fileName, json)], options, (cell) => cell);

  const matchedIdColumn =
    idColumn && findColumn(sampleTable, idColumn, `meta.${idColumn}`, `data.${idColumn}`);
  const { rows, errors } = parseEach(json.values, ({ value, location, rowNumber }) => {
    const document = readDocumentRow(value, location, `${fileName}:${rowNumber}`);
    return idColumn === '' || (matchedIdColumn && matchedIdColumn !== 'id')
      ? applyIdColumn(document, matchedIdColumn ?? '', `${fileName}:${rowNumber}`)
      : document;
  });
  // A missing column is only a notice, because `options` may be intended for another file of the same import.
  const missingColumns = [...otherTextColumns, ...(idColumn && !matchedIdColumn ? [idColumn] : [])];
  const hasSelectableColumns =
    sampleTable.columns.includes('text') &&
    sampleTable.columns.some((column) => column !== 'id' && column !== 'text');
  return {
    documents: rows,
    errors: [...json.errors, ...errors],
    notices:
      missingColumns.length > 0
        ? [
            `${fileName} has no field ${formatList(quoteNames(missingColumns))}, and was read by its "text" and "id".`,
          ]
        : [],
    ...(hasSelectableColumns &&
      rows.every(({ spans }) => spans.length === 0) && {
        table: createTablePreview([sampleTable], {
          textColumns: ['text'],
          idColumn: matchedIdColumn ?? findColumn(sampleTable, 'id') ?? '',
        }),
      }),
  };
}
