import { isFunctionWord } from '../../text/function-words.ts';

export const LIST_ITEM_START = /^\s*(?:[-*•◦▪‣>#|]|\d\d?[.)]\s|[a-z][.)]\s|\[\d+\]\s)/;
export const SENTENCE_END = /[.!?:。！？]["'”’)]*$/;

const WORD = /[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*/gu;
const UNSPACED_SCRIPT_CHARACTER = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}，。、]/u;
const TRAILING_URL = /(?::\/\/|www\.|\.\w+\/)\S*$/;
/** First and second parts of English compounds that are spelled with a hyphen. */
const COMPOUND_PREFIX =
  /^(?:non|self|well|cross|third|open|half|real|end|full|user|long|low|high|two|three)$/;
const COMPOUND_SUFFIX =
  /^(?:based|specific|related|like|free|level|side|aware|driven|only|wide|up|in|to|of|off|out|time|scale)$/;

export const endsWithHyphen = (line: string): boolean => /[\p{L}\p{N}][-\u00ad]$/u.test(line.slice(-3));

/** Tests for lexical evidence that the break between `line` and `nextLine` is inside a sentence. */
export function isMidSentenceBreak(line: string, nextLine: string): boolean {
  return (
    /^\s*\p{Ll}/u.test(nextLine) ||
    line.endsWith(',') ||
    endsWithHyphen(line) ||
    isFunctionWord(line.slice(line.lastIndexOf(' ') + 1))
  );
}

/**
 * Returns `line` ready for concatenation with `nextLine` of the same paragraph: with a trailing space, unchanged, or
 * without its trailing hyphen.
 */
export type LineJoiner = (line: string, nextLine: string) => string;

/**
 * Creates a joiner that decides whether a line-final hyphen is part of its word from how `text` spells the word
 * elsewhere.
 */
export function createLineJoiner(text: string): LineJoiner {
  let vocabulary: Set<string> | undefined;
  function isHyphenationBreak(prefix: string, suffix: string, isInUrl: boolean): boolean {
    vocabulary ??= new Set(
      text
        .replace(/[\p{L}\p{N}]{1,40}-\s*\n\s*[\p{L}\p{N}]+/gu, ' ')
        .toLowerCase()
        .match(WORD),
    );
    const [lowerPrefix, lowerSuffix] = [prefix.toLowerCase(), suffix.toLowerCase()];
    if (vocabulary.has(`${lowerPrefix}-${lowerSuffix}`)) return false;
    if (vocabulary.has(lowerPrefix + lowerSuffix)) return true;
    const hasSingleWordCasing = /^\p{L}\p{Ll}+-\p{Ll}{2,}$|^\p{Lu}{2,}-\p{Lu}{5,}$/u.test(
      `${prefix}-${suffix}`,
    );
    const areBothWords =
      lowerPrefix.length > 2 &&
      lowerSuffix.length > 3 &&
      vocabulary.has(lowerPrefix) &&
      vocabulary.has(lowerSuffix);
    return (
      hasSingleWordCasing &&
      !isInUrl &&
      !areBothWords &&
      !COMPOUND_PREFIX.test(lowerPrefix) &&
      !COMPOUND_SUFFIX.test(lowerSuffix)
    );
  }
  return (line, nextLine) => {
    if (line.endsWith('\u00ad')) return line.slice(0, -1);
    // Long identifiers and URLs wrap after an underscore or a slash, without a space.
    if (/[\p{L}\p{N}](?:[_/]|:\/\/)$/u.test(line.slice(-5))) return line;
    if (
      UNSPACED_SCRIPT_CHARACTER.test(line.slice(-1)) &&
      UNSPACED_SCRIPT_CHARACTER.test(nextLine.slice(0, 1))
    )
      return line;
    // A suspended hyphen, as in "pre- and post-processing", is followed by a space.
    if (!endsWithHyphen(line) || /^(?:and|or)\s/.test(nextLine)) return `${line} `;
    const prefix = line.slice(-80).match(WORD)!.at(-1)!;
    const suffix = /^[\p{L}\p{N}]*/u.exec(nextLine)![0];
    return isHyphenationBreak(prefix, suffix, TRAILING_URL.test(line.slice(-200))) ? line.slice(0, -1) : line;
  };
}
