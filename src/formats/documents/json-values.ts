import { getNonBlankLines, parseEach, type LocatedValue } from '../json-lines.ts';
import { isRecord, parseJson } from '../json.ts';

interface JsonRow extends LocatedValue {
  /** One-based. It counts invalid lines but not blank ones. */
  rowNumber: number;
}

export interface JsonValues {
  values: JsonRow[];
  errors: string[];
}

function isValidJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Returns the only array of objects in a wrapper such as `{"total": 2, "issues": [{…}, {…}]}`. An object that has a
 * prose field is not a wrapper.
 */
function findWrappedList(value: unknown): unknown[] | undefined {
  if (!isRecord(value) || 'text' in value || 'name' in value || 'pattern' in value || isRecord(value.data))
    return undefined;
  const fields = Object.values(value);
  const lists = fields.filter((field) => Array.isArray(field) && field.length > 0 && field.every(isRecord));
  const hasProse = fields.some((field) => typeof field === 'string' && field.split(' ', 6).length > 5);
  return lists.length === 1 && !hasProse ? (lists[0] as unknown[]) : undefined;
}

/**
 * Returns the rows of an object keyed by id, `{"a": {"text": "…"}}`, or in the column orientation of pandas,
 * `{"text": {"0": "…"}}`.
 */
function parseKeyedRows(value: unknown): unknown[] | undefined {
  if (!isRecord(value) || 'data' in value || !Object.values(value).every(isRecord)) return undefined;
  const fields = Object.entries(value) as [string, Record<string, unknown>][];
  if (fields.length > 0 && fields.every(([, row]) => typeof row.text === 'string'))
    return fields.map(([id, row]) => ({ id, ...row }));
  const rowKeys = [...new Set(fields.flatMap(([, column]) => Object.keys(column)))];
  if (rowKeys.length === 0 || !rowKeys.every((key) => /^\d+$/.test(key))) return undefined;
  return rowKeys.map((key) =>
    Object.fromEntries(fields.map(([columnName, column]) => [columnName, column[key]])),
  );
}

/**
 * Parses `text` as JSON or JSON Lines. The format is detected mainly from the content, because tools write both formats
 * under either extension.
 */
export function parseJsonValues(fileName: string, text: string): JsonValues {
  const [firstLine = '', secondLine = ''] = text.trimStart().split(/\s*[\r\n]\s*/, 2);
  const isJsonLines =
    secondLine &&
    (isValidJson(firstLine) ||
      (firstLine[0] !== '[' && firstLine !== '{' && isValidJson(secondLine)) ||
      (/l$|ndjson$/i.test(fileName) && !/^[[{]$|^\[\s*\{/.test(firstLine)));
  if (isJsonLines) {
    const { rows, errors } = parseEach(
      getNonBlankLines(text, fileName),
      ({ value, location }, i): JsonRow => ({
        value: parseJson(value, location),
        location,
        rowNumber: i + 1,
      }),
    );
    return { values: rows, errors };
  }
  if (!firstLine) return { values: [], errors: [] };
  const location = !secondLine && /l$/i.test(fileName) ? `${fileName}, line 1` : fileName;
  const root = parseJson(secondLine ? text : firstLine, location);
  const list = Array.isArray(root) ? (root as unknown[]) : (findWrappedList(root) ?? parseKeyedRows(root));
  const values = list?.map((value, i): JsonRow => ({
    value,
    location: `${fileName}, item ${i + 1}`,
    rowNumber: i + 1,
  }));
  return { values: values ?? [{ value: root, location, rowNumber: 1 }], errors: [] };
}
