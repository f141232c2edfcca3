import type { Range } from './document.ts';
import type { Words } from './words.ts';
import { isFunctionWord } from './function-words.ts';
import { normalizeText, getTermKey } from './term.ts';
import { memoize } from '../lib/collections.ts';

/** The context-independent attributes of a word form. */
export interface Lexeme {
  /** A `sign` can end a term, as in `70%`, but cannot start one. A `mark` is any other punctuation, or a URL. */
  kind: 'content' | 'function' | 'sign' | 'mark';
  /** The term key of the word as a single-word term. */
  key: string;
  /** `lower` with the word's leading space, if any: the word's part of a multi-word term key. */
  lowerWithSpace: string;
  /** The normalized lowercase form. */
  lower: string;
  /** The word as a context feature: `lower`, or `0` for any number. */
  contextKey: string;
  hasUppercase: boolean;
  hasDigit: boolean;
}

const LEXEME_CACHE_SIZE = 500_000;

function classifyWord(word: string, normalized: string): Lexeme['kind'] {
  if (/^ ?[%‰℃℉]$/.test(word)) return 'sign';
  if (!/[\p{L}\p{N}]/u.test(word) || normalized.includes('://')) return 'mark';
  const isAcronym = /^\p{Lu}{2,}$/u.test(normalized);
  return !isAcronym && isFunctionWord(normalized.toLowerCase()) ? 'function' : 'content';
}

export const getLexeme = memoize(LEXEME_CACHE_SIZE, (word): Lexeme => {
  const normalized = normalizeText(word);
  const lower = normalized.toLowerCase();
  const hasDigit = /\p{N}/u.test(normalized);
  return {
    kind: classifyWord(word, normalized),
    key: getTermKey(normalized),
    lowerWithSpace: (word.startsWith(' ') ? ' ' : '') + lower,
    lower,
    contextKey: hasDigit && !/\p{L}/u.test(lower) ? '0' : lower,
    hasUppercase: /\p{Lu}/u.test(normalized),
    hasDigit,
  };
});

/** Returns the term key of `words[start..end)`. A single function word is lowercased at the start of a sentence. */
export function getPhraseKey(words: Words, { start, end }: Range): string {
  const firstLexeme = getLexeme(words[start]);
  if (end === start + 1 && !(start === 0 && firstLexeme.kind === 'function')) return firstLexeme.key;
  let key = firstLexeme.lower;
  for (let i = start + 1; i < end; i++) key += getLexeme(words[i]).lowerWithSpace;
  return key;
}

/** Applies the regular English plural suffixes. A `word` that ends in a single "s" is returned unchanged. */
export function pluralizeWord(word: string): string {
  const suffix = word.slice(-2);
  if (/(?<!s)s$/.test(suffix)) return word;
  if (/[^aeiou]y$/.test(suffix)) return `${word.slice(0, -1)}ies`;
  return /(x|ss|[cs]h)$/.test(suffix) ? `${word}es` : `${word}s`;
}
