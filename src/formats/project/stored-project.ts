import { z } from 'zod';
import { DEFAULT_THRESHOLD, chunkDocuments, type Doc } from '../../text/document.ts';
import { isModelChoice, type ModelChoice } from '../../project/model.ts';
import type { Correction, Decision, EntityType, Project } from '../../project/project.ts';
import type { CheckedSentence } from '../../project/spot-check.ts';
import { createBatches } from '../../lib/collections.ts';
import { parseWithSchema } from '../json.ts';

/** The format version of project files and of projects in IndexedDB. No release wrote a lower version. */
export const PROJECT_FORMAT = 3;

/**
 * The stored names of the unbounded lists, in stored order. They are split into parts; all other fields form
 * the header.
 */
export const LIST_NAMES = ['documents', 'decisions', 'corrections', 'complete'] as const;
export type ListName = (typeof LIST_NAMES)[number];

/** A project's unbounded lists, under their stored names. */
export interface StoredLists {
  documents: Doc[];
  decisions: Decision[];
  corrections: Correction[];
  /** The stored name of `Project.testDocumentKeys`. */
  complete: string[];
}

export interface StoredProject {
  header: Record<string, unknown>;
  lists: StoredLists;
}

const ITEMS_PER_PART = 1000;

/** Requires a schema for every field of `T`, because parsing drops the fields that a schema omits. */
type SchemaShape<T> = Record<keyof T, z.ZodType>;

const offsetSchema = z.int().nonnegative();
export const answerSchema = z.enum(['accept', 'reject']);

export const typeSchema = z.object({
  id: z.string(),
  name: z.string(),
  // The documented decisions file omits it.
  description: z.string().default(''),
  seeds: z.array(z.string()),
  patterns: z.array(z.string()).optional(),
  hue: z.number().optional(),
} satisfies SchemaShape<EntityType>);

const documentSchema = z.object({
  id: z.string(),
  text: z.string(),
  meta: z.record(z.string(), z.unknown()),
  spans: z.array(z.object({ start: offsetSchema, end: offsetSchema, label: z.string() })),
  file: z.string().optional(),
  pageStarts: z.array(offsetSchema).optional(),
} satisfies SchemaShape<Doc>);

const decisionSchema = z.object({
  term: z.string(),
  typeId: z.string(),
  answer: answerSchema,
  round: z.number().optional(),
  document: z.string().optional(),
} satisfies SchemaShape<Decision>);

const correctionSchema = z.object({
  document: z.string(),
  start: offsetSchema,
  end: offsetSchema,
  text: z.string(),
  typeId: z.string(),
  answer: answerSchema,
} satisfies SchemaShape<Correction>);

const checkedSentenceSchema = z.object({
  document: z.string(),
  start: offsetSchema,
  end: offsetSchema,
  missed: z.number(),
  checked: z.boolean(),
  mentions: z.array(
    z.object({ start: offsetSchema, end: offsetSchema, label: z.string(), wrong: z.boolean() }),
  ),
} satisfies SchemaShape<CheckedSentence>);

const partSchema = z.strictObject({
  documents: z.array(documentSchema).default(() => []),
  decisions: z.array(decisionSchema).default(() => []),
  corrections: z.array(correctionSchema).default(() => []),
  complete: z.array(z.string()).default(() => []),
} satisfies SchemaShape<StoredLists>);

// The documented project file omits the fields that have a default.
const headerSchema = z.object({
  types: z.array(typeSchema),
  groups: z.array(z.array(z.string())).default(() => []),
  unreviewed: z.array(z.object({ term: z.string(), typeId: z.string() })).default(() => []),
  ignored: z.array(z.string()).default(() => []),
  skipped: z.array(z.string()).optional(),
  model: z.custom<ModelChoice>(isModelChoice),
  rounds: z.number(),
  threshold: z.number().default(DEFAULT_THRESHOLD),
  spotCheck: z.array(checkedSentenceSchema).optional(),
} satisfies SchemaShape<ReturnType<typeof separateLists>['headerFields']>);

/**
 * Throws unless `header.format` is `supportedFormat`. Call it before other validation: other formats can have
 * any shape.
 */
export function checkFormatVersion(header: unknown, supportedFormat: number, errorPrefix: string): void {
  const { format } = parseWithSchema(z.object({ format: z.int().positive() }), header, errorPrefix);
  if (format > supportedFormat)
    throw new Error(
      `${errorPrefix}: it was saved by a newer version of Seedbed, in format ${format}. This one reads up to format ${supportedFormat}.`,
    );
  if (format < supportedFormat)
    throw new Error(
      `${errorPrefix}: it was saved by a pre-release version of Seedbed, in format ${format}. This one reads only format ${supportedFormat}.`,
    );
}

/** Maps the in-memory lists of `project` to their stored names. `headerFields` keeps the key order of `project`. */
function separateLists(project: Project): { lists: StoredLists; headerFields: object } {
  const { documents, decisions, corrections, testDocumentKeys, ...headerFields } = project;
  const lists: StoredLists = { documents, decisions, corrections, complete: testDocumentKeys };
  return { lists, headerFields };
}

/** The lists in the result are the arrays of `project`, not copies. */
export function toStoredProject(project: Project): StoredProject {
  const { lists, headerFields } = separateLists(project);
  return { header: { format: PROJECT_FORMAT, ...headerFields }, lists };
}

/** Splits `items` into consecutive parts that each take a few milliseconds to clone or serialize. */
export function splitList(listName: ListName, items: readonly unknown[]): Iterable<unknown[]> {
  return listName === 'documents' ? chunkDocuments(items as Doc[]) : createBatches(items, ITEMS_PER_PART);
}

/**
 * Validates and assembles a stored project. Both project files and IndexedDB are read through it. Each of `parts` has
 * the shape `{ [listName]: items }`. Error messages start with `errorPrefix`.
 */
export async function restoreProject(
  header: unknown,
  parts: AsyncIterable<unknown> | Iterable<unknown>,
  errorPrefix: string,
): Promise<Project> {
  checkFormatVersion(header, PROJECT_FORMAT, errorPrefix);
  const headerFields = parseWithSchema(headerSchema, header, errorPrefix);
  const lists: StoredLists = { documents: [], decisions: [], corrections: [], complete: [] };
  for await (const part of parts) {
    const partLists = parseWithSchema(partSchema, part, errorPrefix);
    for (const listName of LIST_NAMES)
      for (const item of partLists[listName]) (lists[listName] as unknown[]).push(item);
  }
  return {
    documents: lists.documents,
    decisions: lists.decisions,
    corrections: lists.corrections,
    testDocumentKeys: lists.complete,
    ...headerFields,
  };
}
