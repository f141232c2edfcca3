import { memoize } from '../lib/collections.ts';
import { isFunctionWord } from './function-words.ts';

const TERM_KEY_CACHE_SIZE = 50_000;

/** Maps visually equal strings to one form: µ and μ, composed and combining accents, curly and straight apostrophes. */
export function normalizeText(text: string): string {
  return text
    .normalize('NFKC')
    .replaceAll('’', "'")
    .replace(/(?!\s)[\p{Cc}\p{Cf}]/gu, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/**
 * Returns the key that identifies the term `text`. It is case-insensitive, except for a single word of up to two
 * letters (`Co`, `CO`) and a single function word (`WHO`, `who`).
 */
export const getTermKey = memoize(TERM_KEY_CACHE_SIZE, (text): string => {
  const normalized = normalizeText(text);
  const lower = normalized.toLowerCase();
  return /^\p{L}{1,2}$/u.test(normalized) || isFunctionWord(lower) ? normalized : lower;
});

/**
 * Looks up `key` in `terms`, falling back to its lowercase form, so that the entry `ai` matches `AI` unless `AI` has
 * an entry too. A function word matches only exactly.
 */
export function lookUpTerm<V>(terms: ReadonlyMap<string, V>, key: string): V | undefined {
  const exactMatch = terms.get(key);
  if (exactMatch !== undefined || key.length > 2) return exactMatch;
  const lower = key.toLowerCase();
  return isFunctionWord(lower) ? undefined : terms.get(lower);
}

/** Maps each term key to its first spelling in `texts`, trimmed. Blank texts are skipped. */
export function deduplicateTerms(texts: readonly string[]): Map<string, string> {
  const textByKey = new Map<string, string>();
  for (const text of texts)
    if (getTermKey(text) && !textByKey.has(getTermKey(text))) textByKey.set(getTermKey(text), text.trim());
  return textByKey;
}
