import type { Range } from '../../text/document.ts';
import type { Words } from '../../text/words.ts';
import { lookUpTerm } from '../../text/term.ts';
import { getPhraseKey } from '../../text/lexeme.ts';
import { addOccurrence, type CorpusTerm, type Sentence } from './corpus-index.ts';

export interface Match<V> extends Range {
  value: V;
}

/** Finds listed terms in sentences. Unlike mined phrases, they may contain any words and punctuation. */
export class TermMatcher<V> {
  private readonly termsByKey: ReadonlyMap<string, V>;
  /** Every lowercase prefix of a term key. A range is extended only while its key is in this set. */
  private readonly prefixes = new Set<string>();

  constructor(termsByKey: ReadonlyMap<string, V>) {
    this.termsByKey = termsByKey;
    for (const key of termsByKey.keys()) {
      const lowerKey = key.toLowerCase();
      for (let length = 1; length <= lowerKey.length; length++) this.prefixes.add(lowerKey.slice(0, length));
    }
  }

  /** Returns the leftmost-longest matches in `words`. They never overlap. */
  match(words: Words): Match<V>[] {
    const matches: Match<V>[] = [];
    for (let start = 0; start < words.length; start++) {
      let longest: Match<V> | undefined;
      for (let end = start + 1; end <= words.length; end++) {
        const key = getPhraseKey(words, { start, end });
        if (!this.prefixes.has(key.toLowerCase())) break;
        const value = lookUpTerm(this.termsByKey, key);
        if (value !== undefined) longest = { start, end, value };
      }
      if (!longest) continue;
      matches.push(longest);
      start = longest.end - 1;
    }
    return matches;
  }
}

/** Returns the counts and occurrences of the term with `key` in the `sentences` at `sentenceIndexes`. */
export function locateTerm(
  sentences: readonly Sentence[],
  key: string,
  text: string,
  sentenceIndexes: readonly number[],
): CorpusTerm {
  const term: CorpusTerm = { key, text, count: 0, dedupedCount: 0, occurrences: [] };
  const matcher = new TermMatcher(new Map([[key, true]]));
  for (const sentenceIndex of sentenceIndexes) {
    const { words, copyCount } = sentences[sentenceIndex];
    for (const { start, end } of matcher.match(words))
      addOccurrence(term, { sentence: sentenceIndex, start, end }, copyCount);
  }
  return term;
}
