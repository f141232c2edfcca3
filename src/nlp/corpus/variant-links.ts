import { getLexeme, getPhraseKey, pluralizeWord } from '../../text/lexeme.ts';
import type { Words } from '../../text/words.ts';
import { CONFIG } from '../config.ts';
import type { CorpusTerm, Sentence } from './corpus-index.ts';

const { maxLongFormWords } = CONFIG.corpus.acronyms;

const ACRONYM_PATTERN = /^ ?(?=.*\p{Lu}.*\p{Lu})\p{L}[\p{L}\p{N}-]{1,9}$/u;

/** Two keys that may be variants of one term. Only a link of kind `definition` needs no further confirmation. */
export interface VariantLink {
  keys: [string, string];
  kind: 'spelling' | 'plural' | 'definition';
}

/** Removes hyphens and spaces from `key`, except a minus sign (`-20`) or a separator between numbers (`1-2`). */
function removeSeparators(key: string): string {
  if (!/[- ]/.test(key)) return key;
  return key.replace(/(?<=\p{L})[- ](?=[\p{L}\p{N}])|(?<=\p{N})[- ](?=[\p{L}°%])/gu, '');
}

/** Whether exactly one of `a` and `b` is capitalized, like the name "Windows" and the common noun "window". */
function hasCaseMismatch(a: CorpusTerm, b: CorpusTerm): boolean {
  // The case of a term that occurs only at the start of sentences is unknown.
  const termsWithKnownCase = [a, b].filter(({ occurrences }) => occurrences.some(({ start }) => start > 0));
  return new Set(termsWithKnownCase.map(({ text }) => /^\p{Lu}/u.test(text))).size > 1;
}

/** Links the `terms` that differ only in hyphens, spaces or a regular plural, each to the first term of its group. */
function findSpellingLinks(terms: readonly CorpusTerm[]): VariantLink[] {
  const termsByForm = Map.groupBy(terms, ({ key }) => removeSeparators(key));
  const links: VariantLink[] = [];
  termsByForm.forEach(([first, ...others], form) => {
    for (const { key } of others) links.push({ keys: [first.key, key], kind: 'spelling' });
    const plural = /\p{L}{2}$/u.test(form.slice(-4))
      ? termsByForm.get(pluralizeWord(form.toLowerCase()))?.[0]
      : undefined;
    // The suffix must be lowercase: "HTTPS" is not the plural of "HTTP".
    if (plural && plural !== first && plural.text.endsWith('s') && !hasCaseMismatch(first, plural))
      links.push({ keys: [first.key, plural.key], kind: 'plural' });
  });
  return links;
}

/** Whether `letters` is a subsequence of the characters of `words` that includes the initial of every content word. */
function isAbbreviation(letters: string, words: Words): boolean {
  if (words.length === 0) return letters === '';
  const { kind, lower: word } = getLexeme(words[0]);
  const remainingWords = words.slice(1);
  if (kind !== 'content' && isAbbreviation(letters, remainingWords)) return true;
  if (!letters || word[0] !== letters[0]) return false;
  for (
    let matchedCount = 1, offset = 1;
    offset > 0;
    offset = word.indexOf(letters[matchedCount++], offset) + 1
  ) {
    if (isAbbreviation(letters.slice(matchedCount), remainingWords)) return true;
    if (matchedCount === letters.length) break;
  }
  return false;
}

/** Finds acronym definitions of the forms "support vector machine (SVM)" and "SVM (support vector machine)". */
function findAcronymDefinitions(words: Words): VariantLink[] {
  const links: VariantLink[] = [];
  const isPunctuation = (index: number, character: string): boolean =>
    words[index]?.trimStart() === character;
  function tryAddDefinition(acronymIndex: number, start: number, end: number): boolean {
    if (
      end - start < 2 ||
      !ACRONYM_PATTERN.test(words[acronymIndex]) ||
      getLexeme(words[start]).kind !== 'content'
    )
      return false;
    const letters = words[acronymIndex].replace(/^ |-|s$/g, '').toLowerCase();
    if (!isAbbreviation(letters, words.slice(start, end))) return false;
    const acronymKey = getPhraseKey(words, { start: acronymIndex, end: acronymIndex + 1 });
    links.push({ keys: [acronymKey, getPhraseKey(words, { start, end })], kind: 'definition' });
    return true;
  }
  for (let openIndex = 1; openIndex < words.length - 2; openIndex++) {
    if (!isPunctuation(openIndex, '(')) continue;
    for (let length = 2; length <= maxLongFormWords; length++) {
      if (
        isPunctuation(openIndex + 2, ')') &&
        length <= openIndex &&
        tryAddDefinition(openIndex + 1, openIndex - length, openIndex)
      )
        break;
      const closeIndex = openIndex + length + 1;
      if (isPunctuation(closeIndex, ')') && tryAddDefinition(openIndex - 1, openIndex + 1, closeIndex)) break;
    }
  }
  return links;
}

/**
 * Returns the spelling, plural and acronym links between `terms`, which must be in descending order of
 * `dedupedCount`.
 */
export function findVariantLinks(
  terms: readonly CorpusTerm[],
  sentences: readonly Sentence[],
): VariantLink[] {
  const definitionsByAcronym = Map.groupBy(
    sentences.flatMap(({ words }) => findAcronymDefinitions(words)),
    ({ keys }) => keys[0],
  );
  // The acronym must be its key's most frequent spelling: a definition of "MAP" does not apply to the word "map".
  const acronymKeys = new Set(
    terms
      .filter(({ key, text }) => definitionsByAcronym.has(key) && ACRONYM_PATTERN.test(text))
      .map(({ key }) => key),
  );
  // An acronym with two different long forms is linked to neither.
  const unambiguousLinks = [...definitionsByAcronym].flatMap(([key, definitions]) =>
    acronymKeys.has(key) &&
    new Set(definitions.map(({ keys }) => pluralizeWord(removeSeparators(keys[1])))).size === 1
      ? definitions
      : [],
  );
  return [...findSpellingLinks(terms), ...unambiguousLinks];
}
