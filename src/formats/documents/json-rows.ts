import { z } from 'zod';
import type { Doc, Span } from '../../text/document.ts';
import { isRecord, parseWithSchema } from '../json.ts';
import { fromCodePoints } from '../offsets.ts';
import { flattenTask, isRegion, isLabelStudioTask, convertRegionsToSpans } from './label-studio.ts';
import { checkSpans, deduplicateSpans, joinTokens, decodeTags } from './spans.ts';

type Fields = Record<string, unknown>;

const offsetSchema = z.number().int().nonnegative();
const identifierSchema = z.union([z.string(), z.number()], 'expected a string or a number').nullish();
const labelSchema = identifierSchema.transform((name) => String(name ?? ''));
const rowSchema = z.looseObject(
  {
    id: identifierSchema,
    text: z.string('each row needs this field, with the document as a string'),
    meta: z.record(z.string(), z.unknown()).nullish(),
    spans: z
      .array(
        z.object({
          start: offsetSchema,
          end: offsetSchema,
          label: labelSchema,
          answer: z.unknown().optional(),
        }),
      )
      .nullish(),
  },
  'expected an object such as {"text": "…"}',
);
const triplesSchema = z.array(z.tuple([offsetSchema, offsetSchema, labelSchema], z.unknown()));
const entitiesSchema = z.array(
  z.object({ start_offset: offsetSchema, end_offset: offsetSchema, label: labelSchema }),
);
const tokensSchema = z.array(z.string());
const huggingFaceRowSchema = z.looseObject({
  tokens: tokensSchema,
  ner_tags: z.array(z.string('expected the names of tags, not their numbers')),
});
const glinerRowSchema = z.looseObject({ tokenized_text: tokensSchema, ner: triplesSchema });

/**
 * Fields in which doccano and Label Studio's JSON-MIN export store spans. A list of strings in one of them holds
 * document-level classes instead.
 */
const LABEL_FIELDS = ['label', 'labels', 'entities'];

const isTriple = (value: unknown): boolean => Array.isArray(value) && typeof value[0] === 'number';
const isEntity = (value: unknown): boolean => isRecord(value) && 'start_offset' in value;
const isTokenizedRow = (row: Fields): boolean =>
  !('text' in row) && ('ner_tags' in row || 'tokenized_text' in row);

/** Tests whether `row` is a string or is in a known format that determines its text field. */
export function isDocumentRow(row: unknown): boolean {
  if (!isRecord(row)) return typeof row === 'string';
  return (
    typeof row.text === 'string' ||
    isLabelStudioTask(row) ||
    isTokenizedRow(row) ||
    (typeof row.data === 'string' && 'label' in row)
  );
}

/** Returns the doccano and Label Studio spans in `fields`, and deletes the fields that hold them. */
function extractToolSpans(text: string, fields: Fields, location: string): Span[] {
  return Object.entries(fields).flatMap(([key, list]) => {
    if (!Array.isArray(list)) return [];
    const isSpanField = LABEL_FIELDS.includes(key) || key === 'regions';
    if (!isRegion(list[0]) && !(isSpanField && (list.length === 0 || isTriple(list[0]) || isEntity(list[0]))))
      return [];
    delete fields[key];
    if (isRegion(list[0])) return convertRegionsToSpans(text, list, location);
    const spans = isTriple(list[0])
      ? parseWithSchema(triplesSchema, list, location).map(([start, end, label]) => ({ start, end, label }))
      : parseWithSchema(entitiesSchema, list, location).map((entity) => ({
          start: entity.start_offset,
          end: entity.end_offset,
          label: entity.label,
        }));
    return deduplicateSpans(checkSpans(text, spans, location, 'UTF-16 units'));
  });
}

/** Converts a Hugging Face or GLiNER row to doccano's format, joining its tokens with spaces. */
function joinTokenizedRow(row: Fields, location: string): Fields {
  let joined: { text: string; spans: Span[] }, remainingFields: Fields;
  if ('ner_tags' in row) {
    const { tokens, ner_tags: tags, ...otherFields } = parseWithSchema(huggingFaceRowSchema, row, location);
    if (tokens.length !== tags.length)
      throw new Error(`${location}: it has ${tokens.length} tokens and ${tags.length} tags.`);
    [joined, remainingFields] = [joinTokens(tokens, decodeTags(tags)), otherFields];
  } else {
    const { tokenized_text: tokens, ner, ...otherFields } = parseWithSchema(glinerRowSchema, row, location);
    [joined, remainingFields] = [
      joinTokens(
        tokens,
        ner.map(([start, inclusiveEnd, label]) => ({ start, end: inclusiveEnd + 1, label })),
      ),
      otherFields,
    ];
  }
  const spans = checkSpans(joined.text, joined.spans, location, 'tokens');
  return {
    ...remainingFields,
    text: joined.text,
    label: spans.map(({ start, end, label }) => [start, end, label]),
  };
}

/** Converts `row` from any supported format to an object with a `text` field. */
function normalizeRow(row: unknown, location: string): unknown {
  if (!isRecord(row)) return typeof row === 'string' ? { text: row } : row;
  if (isLabelStudioTask(row)) return flattenTask(row, location);
  if (isTokenizedRow(row)) return joinTokenizedRow(row, location);
  if ('text' in row || typeof row.data !== 'string') return row;
  const { data, ...otherFields } = row;
  return { ...otherFields, text: data };
}

/**
 * Converts `row` to a document. The text is not normalized, because offsets may refer to it. Unknown fields are merged
 * into `meta`.
 */
export function readDocumentRow(row: unknown, location: string, defaultId: string): Doc {
  const {
    id,
    text,
    meta,
    spans: inputSpans,
    ...otherFields
  } = parseWithSchema(rowSchema, normalizeRow(row, location), location);
  // Prodigy exports rejected spans, which are not labels, and tokens, which are redundant with the text.
  const isAccepted = (answer: unknown): boolean => answer !== 'reject' && answer !== 'ignore';
  if (Array.isArray(otherFields.tokens) && isRecord(otherFields.tokens[0])) delete otherFields.tokens;
  const acceptedSpans = (isAccepted(otherFields.answer) ? (inputSpans ?? []) : [])
    .filter(({ answer }) => isAccepted(answer))
    .map(({ start, end, label }) => ({ start, end, label }));
  const spans = [
    ...checkSpans(text, fromCodePoints(text, acceptedSpans), location),
    ...extractToolSpans(text, otherFields, location),
  ];
  return { id: String(id ?? defaultId), text, meta: { ...otherFields, ...meta }, spans };
}
