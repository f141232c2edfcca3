import readWorkbook from 'read-excel-file/universal';
import { getErrorMessage } from '../../lib/errors.ts';
import type { InputFile } from '../text.ts';
import { isNonEmptyRow, type Grid, type GridRow } from './csv.ts';
import { repackOfficeXml } from './zip.ts';

/** Converts `value` to text. A date is in ISO 8601, rounded to the second, without a time if that is midnight. */
function formatCellValue(value: unknown): string {
  if (!(value instanceof Date)) return String(value ?? '').replace(/\r\n?/g, '\n');
  return (
    new Date(Math.round(value.getTime() / 1000) * 1000).toJSON()?.replace(/(?:T00:00:00)?\.000Z$/, '') ?? ''
  );
}

/** Returns the non-empty sheets. `name` is the file name, followed by the sheet name if there are several. */
export async function readSheets(file: InputFile): Promise<{ name: string; grid: Grid }[]> {
  const sheets = await readWorkbook(new Blob([repackOfficeXml(file)])).catch((cause: unknown) => {
    throw new Error(`${file.name} cannot be read as a workbook (${getErrorMessage(cause)}).`, { cause });
  });
  const nonEmptySheets = sheets
    .map(({ sheet, data }) => ({
      sheet,
      rows: data
        .map((cells, i): GridRow => ({ cells: cells.map(formatCellValue), rowNumber: i + 1 }))
        .filter(isNonEmptyRow),
    }))
    .filter(({ rows }) => rows.length > 0);
  return nonEmptySheets.map(({ sheet, rows }) => {
    const grid: Grid = { rows, errors: [] };
    return { name: nonEmptySheets.length > 1 ? `${file.name}:${sheet}` : file.name, grid };
  });
}
