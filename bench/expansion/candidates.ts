import { sumBy } from '../../src/lib/collections.ts';
import type { LabeledTerm } from '../../training/sets/term-labels.ts';
import type { Column } from '../table.ts';
import type { ExpansionExperiment } from './experiment.ts';

/** Counts the mined candidates, and measures their recall of the gold terms in percent. */
export function measureCandidates({
  context: { termIndex, wordCount },
  goldTerms,
}: ExpansionExperiment): Column {
  const candidateKeys = new Set(termIndex.candidates.map(({ key }) => key));
  const computeRecall = (terms: readonly LabeledTerm[]): number =>
    (100 * sumBy(terms, ({ key }) => Number(candidateKeys.has(key)))) / terms.length;
  return {
    'Words, in distinct sentences': [wordCount],
    Candidates: [termIndex.candidates.length],
    'Groups of variants': [termIndex.groups.length],
    'Recall of gold terms, %': [computeRecall(goldTerms)],
    'Of those that occur once': [computeRecall(goldTerms.filter(({ count }) => count === 1))],
    'Of those that occur 3 times or more': [computeRecall(goldTerms.filter(({ count }) => count >= 3))],
  };
}
