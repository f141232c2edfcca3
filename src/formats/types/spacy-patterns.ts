import { z } from 'zod';
import { parseWithSchema } from '../json.ts';
import { parseEach } from '../json-lines.ts';
import type { JsonValues } from '../documents/json-values.ts';
import { formatList, type TypesParseResult } from '../documents/parse-result.ts';
import { buildTypes, type TermRow } from './term-rows.ts';

const rowSchema = z.object({
  label: z.string('each pattern needs a label'),
  id: z.unknown().optional(),
  source: z.unknown().optional(),
  pattern: z.union(
    [z.string(), z.array(z.record(z.string(), z.unknown()))],
    'expected a string or a list of tokens',
  ),
});
const alternativesSchema = z.union([
  z.string().transform((word) => [word]),
  z.strictObject({ IN: z.array(z.string()) }).transform(({ IN }) => IN),
]);

const WORD_KEYS = ['orth', 'text', 'lower', 'norm', 'lemma'];
/** A token pattern that expands to more phrases than this is treated as a rule and skipped. */
const MAX_PHRASE_COUNT = 1000;
/** Suffixes and infixes that spaCy's tokenizer splits off a word. The source text had no space before them. */
const NO_SPACE_BEFORE = /^(?:[-–/.,:;!?%)\]}+®™]+|['’](?:s|m|re|ve|ll|d)?|n['’]t)$/i;
/** Prefixes and infixes that spaCy's tokenizer splits off a word. The source text had no space after them. */
const NO_SPACE_AFTER = /^[-–/([{$£€#]$/;

/** Returns the phrases that `tokens` matches, or none if the pattern uses a shape, a tag or a repetition operator. */
function expandTokenPattern(tokens: readonly Record<string, unknown>[]): string[] {
  let phrases = [{ text: '', hasTrailingSpace: false, isSpacingExplicit: true }];
  for (const token of tokens) {
    const { op, spacy, ...attributes } = Object.fromEntries(
      Object.entries(token).map(([key, value]) => [key.toLowerCase(), value]),
    );
    const words = alternativesSchema.safeParse(
      attributes[WORD_KEYS.find((key) => key in attributes) ?? ''],
    ).data;
    if (!words || (op !== undefined && op !== '?') || phrases.length * words.length > MAX_PHRASE_COUNT)
      return [];
    const extendedPhrases = phrases.flatMap(({ text, hasTrailingSpace, isSpacingExplicit }) =>
      words.map((word) => ({
        text:
          text + (hasTrailingSpace && (isSpacingExplicit || !NO_SPACE_BEFORE.test(word)) ? ' ' : '') + word,
        hasTrailingSpace: typeof spacy === 'boolean' ? spacy : !NO_SPACE_AFTER.test(word),
        isSpacingExplicit: typeof spacy === 'boolean',
      })),
    );
    phrases = op ? [...phrases, ...extendedPhrases] : extendedPhrases;
  }
  return phrases.map(({ text }) => text.replace(/\s+/g, ' '));
}

/** Parses `{label, pattern}` records, the format of spaCy's EntityRuler and of Prodigy. */
export function readSpacyPatterns(fileName: string, { values, errors }: JsonValues): TypesParseResult {
  const ruleLocations: string[] = [];
  const parsed = parseEach(values, ({ value, location }): TermRow & { id: unknown } => {
    const { label, pattern, id, source } = parseWithSchema(rowSchema, value, location);
    const terms = typeof pattern === 'string' ? [pattern] : expandTokenPattern(pattern);
    if (terms.length === 0) ruleLocations.push(location.slice(fileName.length + 2) || 'item 1');
    return { type: label, terms, location, id, isUnreviewed: source === 'unreviewed' };
  });
  // Patterns that share an `id` form a variant group if the `id` equals one of their terms. It is the preferred name.
  const preferredNames = new Set(parsed.rows.flatMap(({ id, terms }) => terms.filter((term) => term === id)));
  const rows = parsed.rows.map(({ id, ...row }) =>
    typeof id === 'string' && preferredNames.has(id) ? { ...row, group: [id, ...row.terms] } : row,
  );
  const notices =
    ruleLocations.length > 0
      ? [`${fileName}: left out for matching by a rule, and not by words: ${formatList(ruleLocations)}.`]
      : [];
  return buildTypes(fileName, rows, { errors: [...errors, ...parsed.errors], notices });
}
