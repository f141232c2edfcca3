import { isInteger, isSafeNumber, parse } from 'lossless-json';
import type { z } from 'zod';
import { getErrorMessage } from '../lib/errors.ts';

/**
 * Parses `text` as JSON. Integers outside the safe range, such as 64-bit ids, are returned as strings to preserve their
 * digits. `location` prefixes the error message.
 */
export function parseJson(text: string, location: string): unknown {
  try {
    if (!/\d{16}/.test(text)) return JSON.parse(text);
    return parse(text, null, (digits) =>
      isInteger(digits) && !isSafeNumber(digits) ? digits : Number(digits),
    );
  } catch (cause) {
    const reason = getErrorMessage(cause)
      .replace(/(?: in JSON)? at position (\d+).*/, (_, offset: string) =>
        text.includes('\n')
          ? ` in line ${text.slice(0, Number(offset)).split('\n').length}`
          : ` at character ${Number(offset) + 1}`,
      )
      .replace(/ is not valid JSON$/, '')
      .replace(/\s+/g, ' ');
    throw new Error(`${location} is not valid JSON (${reason}).`, { cause });
  }
}

/** Parses `value` with `schema`. On failure, throws the first issue, prefixed with `location` and the field's path. */
export function parseWithSchema<T>(schema: z.ZodType<T>, value: unknown, location: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0];
  throw new Error(`${location}${path.length > 0 ? `, "${path.join('.')}"` : ''}: ${message}.`);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
