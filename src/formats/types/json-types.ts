import { z } from 'zod';
import { getTermKey } from '../../text/term.ts';
import { isRecord, parseWithSchema } from '../json.ts';
import type { LocatedValue } from '../json-lines.ts';
import { parseJsonValues } from '../documents/json-values.ts';
import type { TypesParseResult } from '../documents/parse-result.ts';
import { readSpacyPatterns } from './spacy-patterns.ts';

/** Integers such as years may be unquoted. Other numbers are rejected, because JSON parses 1.10 as 1.1. */
const termSchema = z.union([z.string().trim(), z.int().transform(String)], 'expected a string in quotes');
const typeSchema = z
  .looseObject(
    {
      name: z.string('each type needs a name').trim(),
      description: z.string('expected a string').trim().nullish(),
      seeds: z.array(termSchema, 'expected a list of strings').nullish(),
      patterns: z.array(z.string(), 'expected a list of regular expressions').nullish(),
      variants: z
        .record(z.string(), z.array(termSchema), 'expected a list of variants under each name')
        .nullish(),
    },
    'expected a list such as [{"name": "library", "seeds": ["React"]}]',
  )
  // Reject an unknown array field if `seeds` is absent: a misspelled key would silently create a zero-shot type.
  .refine(
    (type) =>
      type.seeds ||
      !Object.entries(type).some(([key, value]) => Array.isArray(value) && !TYPE_FIELDS.includes(key)),
    'its list of examples must be called "seeds"',
  );

const TYPE_FIELDS = ['name', 'description', 'seeds', 'patterns', 'variants', 'unreviewed'];

const isSpacyPattern = (row: unknown): boolean =>
  isRecord(row) && 'label' in row && 'pattern' in row && !('text' in row);

/** Returns true if `rows` is one object that maps type names to seeds, such as `{"editor": ["Vim", "Emacs"]}`. */
function isSeedMap(rows: readonly unknown[]): rows is [Record<string, string[]>] {
  const lists = rows.length === 1 && isRecord(rows[0]) ? Object.values(rows[0]) : [];
  return (
    lists.length > 0 &&
    lists.every((list) => Array.isArray(list) && !list.some((item) => typeof item === 'object'))
  );
}

/** Returns true if `rows` are unambiguously types or spaCy patterns rather than documents. */
export function isTypeRows(rows: readonly unknown[]): boolean {
  if (rows.length === 0 || !rows.every(isRecord)) return false;
  if (rows.some(isSpacyPattern)) return true;
  if (rows.some((row) => 'text' in row)) return false;
  return rows.some(
    (row) =>
      'name' in row &&
      Object.keys(row).some((key) => /^(?:seeds?|patterns)$/.test(key) && Array.isArray(row[key])),
  );
}

/**
 * Parses a list of `{name, description, seeds, patterns, variants}`, a map of type names to seeds, or spaCy patterns.
 */
export function readJsonTypes(fileName: string, text: string): TypesParseResult {
  const json = parseJsonValues(fileName, text);
  const values = json.values.map(({ value }) => value);
  if (values.some(isSpacyPattern)) return readSpacyPatterns(fileName, json);
  const entries: LocatedValue[] = isSeedMap(values)
    ? Object.entries(values[0]).map(([type, seeds]) => ({
        value: { name: type, seeds },
        location: `${fileName}, "${type}"`,
      }))
    : json.values;
  const rows = entries.map(({ value, location }) =>
    parseWithSchema(typeSchema, typeof value === 'string' ? { name: value } : value, location),
  );
  return {
    types: rows.map((row) => ({
      id: row.name,
      name: row.name,
      description: row.description ?? '',
      seeds: (row.seeds ?? []).filter(getTermKey),
      ...(row.patterns?.length ? { patterns: row.patterns } : {}),
    })),
    groups: rows.flatMap(({ variants }) =>
      Object.entries(variants ?? {}).map(([preferredName, variantTerms]) =>
        [preferredName.trim(), ...variantTerms].filter(getTermKey),
      ),
    ),
    ...(json.errors.length > 0 && { errors: json.errors }),
  };
}
