import { RE2JS } from 're2js';
import { memoize } from '../lib/collections.ts';
import { getErrorMessage } from '../lib/errors.ts';
import type { Range } from './document.ts';
import type { Words } from './words.ts';

/** In RE2 instructions. For any pattern, matching time is proportional to the text length times the program size. */
const MAX_PROGRAM_SIZE = 400;
/** In characters. */
const MAX_MATCH_LENGTH = 300;
const PATTERN_CACHE_SIZE = 1000;

export const PATTERN_PRESETS: Record<string, string> = {
  Versions: String.raw`[vV]?\d+(\.(\d+|x))+([a-z]\d*|-?(alpha|beta|rc|dev|pre)(\.?\d+)?)?`,
  'CVE ids': String.raw`(?i)CVE-\d{4}-\d{4,}`,
  'Email addresses': String.raw`[\w.+-]+@[\w-]+(\.[\w-]+)+`,
  'Web addresses': String.raw`https?://\S*[\w/=#&-]`,
  'ISO dates': String.raw`\d{4}-\d\d-\d\d`,
};

/** Returns the compiled pattern, or the reason why `source` is invalid. */
const compilePattern = memoize(PATTERN_CACHE_SIZE, (source): RE2JS | string => {
  try {
    // Anchors are removed, because a match always starts and ends at word boundaries.
    const pattern = RE2JS.compile(source.replace(/^(\(\?i\))?\^|(?<!\\)\$$/g, '$1'), RE2JS.LONGEST_MATCH);
    return pattern.programSize() > MAX_PROGRAM_SIZE ? 'it is too large: use smaller repeat counts' : pattern;
  } catch (error) {
    if (/\(\?<?[=!]|\\[1-9]/.test(source)) return 'look-arounds and back-references are not supported';
    return getErrorMessage(error).replace('error parsing regexp: ', '');
  }
});

/** Returns an error message for the user if the pattern `source` is invalid. */
export function validatePattern(source: string): string | undefined {
  const pattern = compilePattern(source);
  return typeof pattern === 'string' ? `The pattern ${source} cannot be used: ${pattern}.` : undefined;
}

/**
 * Returns non-overlapping matches of the pattern `source` as word ranges, from left to right. The longest match at each
 * word is used, and only if it ends at a word boundary.
 */
export function matchPattern(source: string, words: Words): Range[] {
  const pattern = compilePattern(source);
  const text = words.join('');
  if (typeof pattern === 'string' || !pattern.test(text)) return [];
  let length = 0;
  const endOffsets = words.map((word) => (length += word.length));
  const matches: Range[] = [];
  for (let start = 0; start < words.length; start++) {
    const startOffset = endOffsets[start] - words[start].trimStart().length;
    const matcher = pattern.matcher(text.slice(startOffset, startOffset + MAX_MATCH_LENGTH));
    const end = matcher.lookingAt() ? endOffsets.indexOf(startOffset + matcher.end(), start) + 1 : 0;
    if (end === 0) continue;
    matches.push({ start, end });
    start = end - 1;
  }
  return matches;
}
