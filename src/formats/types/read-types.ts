import { z } from 'zod';
import { validateGroups, validateTypes } from '../../project/validation.ts';
import type { Decision, EntityType } from '../../project/project.ts';
import { getTermKey } from '../../text/term.ts';
import { throwIfErrors } from '../../lib/errors.ts';
import { getExtension } from '../../lib/file-names.ts';
import { parseWithSchema } from '../json.ts';
import { readJsonLines } from '../json-lines.ts';
import { parseCsv } from '../documents/csv.ts';
import { readJsonTypes } from './json-types.ts';
import type { TypesParseResult } from '../documents/parse-result.ts';
import { readSeedLines } from './seed-lines.ts';
import { hasHeader, isPairGrid, readGazetteer, readTermGrid } from './term-tables.ts';
import { decodeWithNotices, stripCodeFence, type InputFile } from '../text.ts';

export type { TypesParseResult };

const decisionSchema = z.object({
  term: z.string().trim().refine(getTermKey, 'expected a term'),
  type: z.string().trim(),
  answer: z.enum(['accept', 'reject']),
});

function parseTypes(fileName: string, text: string): TypesParseResult {
  const extension = getExtension(fileName);
  const isTable = extension === '.csv' || extension === '.tsv';
  if (/json/.test(extension) || (!isTable && /^\s*[[{]\s*["{]/.test(text)))
    return readJsonTypes(fileName, text);
  const grid = parseCsv(text, fileName);
  if (hasHeader(grid)) return readTermGrid(fileName, grid);
  return (
    readGazetteer(fileName, text) ??
    (isTable || isPairGrid(grid) ? readTermGrid(fileName, grid) : readSeedLines(fileName, text))
  );
}

function assertValidTypes(sourceName: string, result: TypesParseResult): TypesParseResult {
  const errors = [...validateTypes(result.types), ...validateGroups(result.groups)].map(
    (error) => `${sourceName}: ${error}`,
  );
  if (errors.length > 0) throwIfErrors([...(result.errors ?? []), ...errors]);
  return result;
}

/**
 * Reads types from any supported text format. Each type's id is its name. Throws if the types or groups are invalid.
 * Errors in individual lines are returned in the result.
 */
export function readTypes(file: InputFile): TypesParseResult {
  const { text, notices } = decodeWithNotices(file);
  const result = assertValidTypes(file.name, parseTypes(file.name, stripCodeFence(text)));
  return notices.length > 0 ? { ...result, notices: [...notices, ...(result.notices ?? [])] } : result;
}

/**
 * Reads types from a text format or a workbook. In a workbook it reads the first sheet with a header, or else sheet 1.
 */
export async function readTypesFile(file: InputFile): Promise<TypesParseResult> {
  if (getExtension(file.name) !== '.xlsx') return readTypes(file);
  const sheets = await (await import('../documents/xlsx.ts')).readSheets(file);
  const { name, grid } = sheets.find((sheet) => hasHeader(sheet.grid)) ?? sheets[0] ?? {};
  if (!grid) throw new Error(`${file.name} has no text in it.`);
  return assertValidTypes(name, readTermGrid(name, grid));
}

/** Reads JSON lines of `{term, type, answer}`, oldest first. Throws if a line is invalid or contradicts a seed. */
export function readDecisions(file: InputFile, types: readonly EntityType[]): Decision[] {
  const { rows, errors } = readJsonLines(file, (value, where): Decision => {
    const { term, type: name, answer } = parseWithSchema(decisionSchema, value, where);
    const type = types.find((candidate) => candidate.name === name);
    if (!type) throw new Error(`${where}: there is no type named "${name}".`);
    const seedType = types.find(({ seeds }) => seeds.some((seed) => getTermKey(seed) === getTermKey(term)));
    if (seedType && (answer === 'accept') !== (seedType === type)) {
      throw new Error(
        `${where}: "${term}" is a seed of "${seedType.name}". Remove the seed or this decision.`,
      );
    }
    return { term, typeId: type.id, answer };
  });
  throwIfErrors(errors);
  return rows;
}
