import { topK } from '../../lib/collections.ts';
import { dot } from '../../lib/vector.ts';
import { getLexeme } from '../../text/lexeme.ts';
import { CONFIG } from '../config.ts';
import type { Lexicon } from '../corpus/lexicon.ts';
import type { TermFeatures } from '../spans/features.ts';

const { nearestTermCount, sharedWordCount, comparedMemberCount } = CONFIG.expansion.evidence;

/**
 * Returns the `members` that are nearest to `term`, and the content words that their contexts share with its
 * contexts.
 */
export function collectEvidence(
  term: TermFeatures,
  members: readonly TermFeatures[],
  lexicon: Lexicon,
): { nearest: string[]; sharedWords: string[] } {
  const nearestMembers = topK(members, comparedMemberCount, ({ vector }) => dot(vector, term.vector));
  const memberUnigrams = nearestMembers.map((member) => lexicon.getFeatures(member).unigrams);
  const weightedWords: { word: string; weight: number }[] = [];
  lexicon.getFeatures(term).unigrams.forEach((value, word) => {
    let weight = 0;
    for (const unigrams of memberUnigrams) weight += value * (unigrams.get(word) ?? 0);
    if (weight > 0 && getLexeme(word).kind === 'content' && /\p{L}/u.test(word))
      weightedWords.push({ word, weight });
  });
  return {
    nearest: nearestMembers.slice(0, nearestTermCount).map(({ text }) => text),
    sharedWords: topK(weightedWords, sharedWordCount, ({ weight }) => weight).map(({ word }) => word),
  };
}
