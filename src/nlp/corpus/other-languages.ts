import { sumBy } from '../../lib/collections.ts';
import type { Lexeme } from '../../text/lexeme.ts';
import { CONFIG } from '../config.ts';

const { minGermanWordCount } = CONFIG.corpus.mining;

const GERMAN_FUNCTION_WORDS = new Set(
  [
    'der die das den dem des ein eine einen einem einer eines kein keine keinen keinem keiner',
    'dieser diese dieses diesen diesem jeder jede jedes jeden jedem alle allen allem viele einige',
    'ich du er sie es wir ihr mich mir dich dir ihn ihm uns euch ihnen sich man wer',
    'mein meine sein seine seinen seinem seiner ihre ihren ihrem ihrer unser unsere',
    'ab auf aus bei bis durch für gegen hinter mit nach neben ohne seit über um unter von vor während wegen zu zwischen',
    'beim im ins vom zum zur und oder aber denn sondern dass weil wenn als ob wie obwohl',
    'bin ist sind war waren wird werden wurde wurden habe hat haben hatte hatten',
    'kann können konnte muss müssen musste soll sollen sollte darf dürfen',
    'nicht auch noch nur schon sehr mehr oft immer hier dort dann',
  ]
    .join(' ')
    .split(' '),
);

/** Particles, prepositions and pronouns that rarely start or end a name, but may occur inside one. */
const CHINESE_FUNCTION_WORDS = new Set('的了是在和与與或被把从從也而但她它们們这這');

/**
 * Returns, for each of a sentence's `lexemes`, whether it is a German or Chinese function word. Several German ones are
 * also English words, so they are flagged only if they are lowercase or sentence-initial, number at least
 * `minGermanWordCount`, and outnumber the sentence's English function words.
 */
export function flagNonEnglishFunctionWords(lexemes: readonly Lexeme[]): boolean[] {
  const germanMask = lexemes.map(
    ({ lower, hasUppercase }, i) => GERMAN_FUNCTION_WORDS.has(lower) && (!hasUppercase || i === 0),
  );
  const germanCount = sumBy(germanMask, Number);
  const isGerman =
    germanCount >= minGermanWordCount &&
    germanCount > sumBy(lexemes, ({ kind }) => Number(kind === 'function'));
  return lexemes.map(({ lower }, i) => CHINESE_FUNCTION_WORDS.has(lower) || (isGerman && germanMask[i]));
}
