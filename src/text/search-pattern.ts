/**
 * Matches `query` literally, ignoring case and allowing any whitespace between words. Undefined if `query` is
 * blank.
 */
export function createSearchPattern(query: string): RegExp | undefined {
  const escapedWords = query.match(/\S+/g)?.map((word) => RegExp.escape(word));
  return escapedWords && new RegExp(escapedWords.join('\\s+'), 'giu');
}
