import { sumBy } from '../../lib/collections.ts';
import type { Range } from '../../text/document.ts';
import type { Words } from '../../text/words.ts';
import { CONFIG } from '../config.ts';
import type { Lexicon } from '../corpus/lexicon.ts';
import { TermMatcher } from '../corpus/term-matcher.ts';
import { indexByKey, type TermFeatures } from '../spans/features.ts';

const { sampleSize, smoothing } = CONFIG.expansion.unblockedRatio;

/**
 * Returns a function that estimates the fraction of a term's occurrences that split none of `listedTerms`.
 * Tagging never splits a listed term, so the ratio of "Hat" is low once "Red Hat" is listed.
 */
export function createUnblockedRatioEstimator(
  listedTerms: readonly TermFeatures[],
  lexicon: Lexicon,
): (term: TermFeatures) => number {
  const multiwordTerms = listedTerms.filter(({ key }) => key.includes(' '));
  const matcher = new TermMatcher(indexByKey(multiwordTerms));
  const listedWords = new Set(multiwordTerms.flatMap(({ key }) => key.split(' ')));
  const matchesBySentence = new Map<Words, Range[]>();
  return (term) => {
    const keyParts = term.key.toLowerCase().split(' ');
    if (!listedWords.has(keyParts[0]) && !listedWords.has(keyParts.at(-1)!)) return 1;
    const spans = lexicon.getOccurrenceSpans(term, sampleSize);
    const unblockedCount = sumBy(spans, ({ words, start, end }) => {
      const splitsListedTerm = (boundary: number): boolean =>
        matchesBySentence
          .getOrInsertComputed(words, () => matcher.match(words))
          .some((match) => match.start < boundary && boundary < match.end);
      return Number(!splitsListedTerm(start) && !splitsListedTerm(end));
    });
    return (unblockedCount + smoothing) / (spans.length + smoothing);
  };
}
