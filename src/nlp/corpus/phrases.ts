import type { Range } from '../../text/document.ts';
import { getLexeme } from '../../text/lexeme.ts';
import type { Words } from '../../text/words.ts';
import { CONFIG } from '../config.ts';
import { flagNonEnglishFunctionWords } from './other-languages.ts';

const { maxPhraseWords } = CONFIG.corpus.mining;

/** The function words that occur inside English names. */
const CONNECTOR_WORDS = new Set([' of', ' for', ' on', ' the']);

export interface Phrase extends Range {
  /** Whether the phrase contains a function word or punctuation, as "denial of service" and "5 mg/ml" do. */
  hasConnector: boolean;
}

/** Whether `words[index]` may occur inside a term, although it cannot end one. */
function isConnector(words: Words, index: number): boolean {
  const word = words[index];
  if (word === '/' || word === '–') return words[index + 1]?.startsWith(' ') === false;
  if (word === '.') return /^ ?\p{Lu}$/u.test(words[index - 1]);
  // "A" before a period is an initial, not an article.
  if (word === ' A') return words[index + 1] === '.';
  return CONNECTOR_WORDS.has(getLexeme(word).lowerWithSpace);
}

/**
 * Returns every range of `words` that could be a term: one with no function word or punctuation but inner
 * connectors.
 */
export function enumeratePhrases(words: Words): Phrase[] {
  const lexemes = words.map((word) => getLexeme(word));
  const nonEnglishMask = flagNonEnglishFunctionWords(lexemes);
  const kinds = lexemes.map(({ kind }, i) => (nonEnglishMask[i] ? 'function' : kind));
  const phrases: Phrase[] = [];
  for (let start = 0; start < words.length; start++) {
    if (kinds[start] !== 'content') continue;
    const maxEnd = Math.min(words.length, start + maxPhraseWords);
    let hasConnector = false;
    for (let end = start + 1; end <= maxEnd; end++) {
      if (kinds[end - 1] === 'content' || kinds[end - 1] === 'sign')
        phrases.push({ start, end, hasConnector });
      else if (isConnector(words, end - 1) || (nonEnglishMask[end - 1] && words[end - 1][0] !== ' '))
        hasConnector = true;
      else break;
    }
  }
  return phrases;
}
