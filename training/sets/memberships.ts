import { readInputFile } from '../../src/cli/io/inputs.ts';
import { parseCsv } from '../../src/formats/documents/csv.ts';
import { buildTable, findColumn, getCellTexts } from '../../src/formats/documents/table.ts';
import { parseEach } from '../../src/formats/json-lines.ts';
import { decodeText } from '../../src/formats/text.ts';
import { throwIfErrors } from '../../src/lib/errors.ts';
import type { Membership } from './entity-sets.ts';

/** Reads the CSV file that `--categories` names. Returns undefined if `path` is undefined. */
export async function readMemberships(path: string | undefined): Promise<Membership[] | undefined> {
  if (path === undefined) return undefined;
  const expectedColumns = ['entity', 'category'];
  const table = buildTable(path, parseCsv(decodeText(await readInputFile(path)), path), {
    expectedColumns,
    isDelimited: true,
  });
  const columns = expectedColumns.flatMap((name) => findColumn(table, name) ?? []);
  if (columns.length < expectedColumns.length)
    throw new Error(`${path}: the header must name the columns entity and category.`);
  const { rows, errors } = parseEach(table.rows, ({ fields, location }) => {
    const [entity, category] = columns.map((column) => getCellTexts(fields[column])[0]);
    if (!entity || !category)
      throw new Error(`${path}, ${location}: it needs both an entity and a category.`);
    return { entity, category };
  });
  throwIfErrors([...table.errors, ...errors]);
  return rows;
}
