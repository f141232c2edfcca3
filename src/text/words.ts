import type { Range } from './document.ts';

/** The words of a sentence. Each includes its leading space, if any, so that concatenating them gives the text. */
export type Words = readonly string[];

/** A half-open range of indexes into `words`, the sentence that contains the span. */
export interface WordSpan extends Range {
  words: Words;
}

const UNSPACED_SCRIPTS = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
const LETTERS = String.raw`(?:(?![${UNSPACED_SCRIPTS}])[\p{L}\p{N}_°][\p{M}\u00ad]*)+`;
const CLITIC = String.raw`['’](?:s|m|re|ve|ll|d)(?![\p{L}\p{N}])`;
const JOINER = String.raw`(?:[-.]|::|(?!${CLITIC})['’]|(?<=\d),(?=\d{3}(?!\d))|(?<=\d):(?=\d))`;

/** The pipeline's tokenizer: matches one word or one symbol. */
export const WORD_PATTERN = new RegExp(
  [
    String.raw`(?:https?|ftp)://[^\s<>"]*[^\s<>".,;:!?)\]']`,
    String.raw`(?<=[\p{L}\p{N}\p{M}] ?)${CLITIC}`,
    // A leading dot or minus (.NET, -20), inner joiners (node.js, 14,000) and a trailing symbol (C++, C#).
    String.raw`(?:(?<![^\s(\[/"'“‘])(?:\.|-(?=\d)))?${LETTERS}(?:${JOINER}${LETTERS})*(?:\+\+|(?<=\p{L})#(?![\p{L}\p{N}]))?`,
    String.raw`[^\s\p{Cc}\p{Cf}][\p{M}\p{Emoji_Modifier}]*`,
  ].join('|'),
  'gu',
);
