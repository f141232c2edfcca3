import { z } from 'zod';
import type { SharedDecisions } from '../../project/merge.ts';
import type { Supervision } from '../../project/project.ts';
import { parseWithSchema } from '../json.ts';
import { createBlob, serializeJsonLines, readRecords } from '../record-file.ts';
import { answerSchema, checkFormatVersion, typeSchema } from './stored-project.ts';

// Uncompressed JSON Lines, so that anyone can verify that the file contains no document. Types are referenced by name.

const DECISIONS_FORMAT = 1;

const SIGNATURE_PATTERN = /^\s*\{\s*"seedbed"\s*:\s*"decisions"/;

const headerSchema = z.object({
  seedbed: z.literal('decisions', 'it is not a decisions file'),
  lines: z.number(),
  types: z.array(typeSchema.omit({ id: true })),
});

const answerShape = { type: z.string(), answer: answerSchema };
const lineSchema = z.union(
  [
    z.object({ term: z.string(), ...answerShape }),
    z.object({ document: z.string(), start: z.int().nonnegative(), end: z.int().positive(), ...answerShape }),
    z.object({ group: z.array(z.string()).min(1) }),
    // The key of a test document.
    z.object({ complete: z.string() }),
  ],
  'it is no decision, correction or group',
);

export async function isDecisionsFile(file: Blob): Promise<boolean> {
  const prefix = await file
    .slice(0, 64)
    .text()
    .catch(() => '');
  return SIGNATURE_PATTERN.test(prefix);
}

function* generateRecords(supervision: Required<Supervision>): Generator<unknown> {
  const types = supervision.types.filter(({ name }) => name.trim());
  const typeNames = new Map(types.map(({ id, name }) => [id, name.trim()]));
  const decisions = supervision.decisions.filter(({ typeId }) => typeNames.has(typeId));
  const corrections = supervision.corrections.filter(({ typeId }) => typeNames.has(typeId));
  yield {
    seedbed: 'decisions',
    format: DECISIONS_FORMAT,
    lines:
      1 +
      decisions.length +
      supervision.groups.length +
      corrections.length +
      supervision.testDocumentKeys.length,
    types: types.map((type) => ({ ...type, name: type.name.trim(), id: undefined })),
  };
  for (const { term, typeId, answer } of decisions) yield { term, type: typeNames.get(typeId), answer };
  for (const group of supervision.groups) yield { group };
  // A correction's text is omitted, because the recipient can recover it from the document.
  for (const { document, start, end, typeId, answer } of corrections)
    yield { document, start, end, type: typeNames.get(typeId), answer };
  for (const documentKey of supervision.testDocumentKeys) yield { complete: documentKey };
}

export function writeDecisionsFile(supervision: Required<Supervision>): Promise<Blob> {
  return createBlob(serializeJsonLines(generateRecords(supervision)));
}

/** In the result, each type's id is its name. */
export async function readDecisionsFile(file: File): Promise<SharedDecisions> {
  const errorPrefix = `${file.name} cannot be merged`;
  const records = readRecords(file, false, errorPrefix);
  const firstRecord: unknown = (await records.next()).value;
  checkFormatVersion(firstRecord, DECISIONS_FORMAT, errorPrefix);
  const header = parseWithSchema(headerSchema, firstRecord, errorPrefix);
  const types = header.types.map((type) => ({ ...type, id: type.name }));
  const typeNames = new Set(types.map(({ name }) => name));
  const shared: SharedDecisions = { types, decisions: [], groups: [], corrections: [], testDocumentKeys: [] };
  let lineCount = 1;
  for await (const record of records) {
    const lineErrorPrefix = `${errorPrefix}, line ${++lineCount}`;
    const line = parseWithSchema(lineSchema, record, lineErrorPrefix);
    if ('group' in line) shared.groups.push(line.group);
    else if ('complete' in line) shared.testDocumentKeys.push(line.complete);
    else {
      const { type: typeId, ...fields } = line;
      if (!typeNames.has(typeId)) throw new Error(`${lineErrorPrefix}: the file has no type "${typeId}".`);
      if ('term' in fields) shared.decisions.push({ ...fields, typeId });
      else shared.corrections.push({ ...fields, typeId });
    }
  }
  if (lineCount !== header.lines)
    throw new Error(`${errorPrefix}: it has ${lineCount} lines, and should have ${header.lines}.`);
  return shared;
}
