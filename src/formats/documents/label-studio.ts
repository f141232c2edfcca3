import { z } from 'zod';
import type { Span } from '../../text/document.ts';
import { isRecord, parseWithSchema } from '../json.ts';
import { fromCodePoints } from '../offsets.ts';
import { checkSpans, deduplicateSpans } from './spans.ts';

const offsetSchema = z.number().int().nonnegative();
const regionsSchema = z.array(
  z.object({
    start: offsetSchema,
    end: offsetSchema,
    text: z.string().nullish(),
    labels: z.array(z.string()),
  }),
);
const annotationsSchema = z
  .array(
    z.object({
      was_cancelled: z.boolean().nullish(),
      result: z
        .array(
          z.object({
            to_name: z.string().nullish(),
            value: z.unknown().optional(),
          }),
        )
        .nullish(),
    }),
  )
  .nullish();
const taskSchema = z.object({
  id: z.unknown().optional(),
  data: z.record(z.string(), z.unknown()),
  annotations: annotationsSchema,
  completions: annotationsSchema,
  predictions: annotationsSchema,
});

export const isRegion = (value: unknown): boolean => isRecord(value) && 'start' in value && 'labels' in value;

export function isLabelStudioTask(row: Record<string, unknown>): boolean {
  if (!isRecord(row.data) || 'text' in row) return false;
  return 'text' in row.data || ['annotations', 'completions', 'predictions'].some((key) => key in row);
}

/**
 * Converts Label Studio regions to UTF-16 spans. Offsets count code points or UTF-16 code units depending on the
 * version, so the unit under which every region matches its quote is used.
 */
export function convertRegionsToSpans(text: string, rawRegions: unknown, location: string): Span[] {
  const regions = parseWithSchema(regionsSchema, rawRegions, location);
  // Newlines in a quote may be literal or escaped.
  const normalizeQuote = (quote: string): string => quote.replace(/\\[nr]|\s/g, '');
  const alignedRegions = [fromCodePoints(text, regions), regions].find((candidateRegions) =>
    candidateRegions.every(
      ({ start, end, text: quote }) =>
        !quote || normalizeQuote(quote) === normalizeQuote(text.slice(start, end)),
    ),
  );
  if (!alignedRegions) throw new Error(`${location}: a label's offsets do not hold the text that it quotes.`);
  const spans = alignedRegions.flatMap(({ start, end, labels }) =>
    labels.map((label) => ({ start, end, label })),
  );
  return deduplicateSpans(checkSpans(text, spans, location));
}

/**
 * Flattens a Label Studio task. `regions` holds the regions of its last non-canceled annotation or, if there is none,
 * of its last prediction.
 */
export function flattenTask(row: Record<string, unknown>, location: string): Record<string, unknown> {
  const { id, data, annotations, completions, predictions } = parseWithSchema(taskSchema, row, location);
  const annotation =
    (annotations ?? completions)?.findLast((candidate) => !candidate.was_cancelled) ?? predictions?.at(-1);
  const results = (annotation?.result ?? []).filter(({ value }) => isRegion(value));
  const stringKeys = Object.keys(data).filter((key) => typeof data[key] === 'string');
  const longestValueKey = stringKeys.toSorted((a, b) => String(data[b]).length - String(data[a]).length)[0];
  const textKey =
    [results[0]?.to_name ?? '', 'text'].find((key) => stringKeys.includes(key)) ?? longestValueKey;
  const { [textKey]: text, ...otherFields } = data;
  // `answer: 'ignore'` is Prodigy's marker for an unlabeled document.
  return {
    id,
    ...otherFields,
    text,
    ...(annotation ? { regions: results.map(({ value }) => value) } : { answer: 'ignore' }),
  };
}
