import { sumBy } from '../../lib/collections.ts';
import { getSpellings, type TermList } from '../../project/term-lists.ts';
import { lookUpTerm } from '../../text/term.ts';
import { CONFIG } from '../config.ts';
import { countPrefixSentences } from '../corpus/corpus-index.ts';
import { countPatternMatches } from '../corpus/pattern-matches.ts';
import type { TermFeatures } from '../spans/features.ts';
import type { TaskContext } from '../task.ts';
import type { CorrectionExamples } from './correction-examples.ts';
import { applyHead, createDetectionHypothesis, createZeroShotHypothesis } from './head.ts';
import { buildPrototype } from './prototype.ts';
import { retrievePseudoSeeds } from './pseudo-seeds.ts';
import type { SeenTypes } from './seen-types.ts';
import { computeTypeStatistics, type TrainingContext } from './training-context.ts';
import type { LearnedType } from './type-classifier.ts';

const { expansionTermWeight, patternMatchCount, patternSearchWords } = CONFIG.typing.pseudoSeeds;

/**
 * Builds a zero-shot type for each of `lists`, scored by the head of `seenTypes`. It trains and modifies
 * nothing.
 */
export async function buildZeroShotTypes(
  context: TrainingContext,
  lists: readonly TermList[],
  seenTypes: SeenTypes,
  corrections: CorrectionExamples,
  task: TaskContext,
): Promise<LearnedType[]> {
  if (lists.length === 0) return [];
  const { termIndex, nameScorer, similarity } = context;
  const seenLists = seenTypes.types.map(({ list }) => list);
  const scoredNames = await Promise.all(
    [...lists, ...seenLists].map((list) => nameScorer.scoreCandidates(list)),
  );
  const listedTerms = new Map(seenLists.flatMap(getSpellings).map((term) => [term.key, term]));
  const sentences = termIndex.corpus.sample.slice(
    0,
    countPrefixSentences(termIndex.corpus.sample, patternSearchWords),
  );
  const meanSeenBias =
    sumBy(seenTypes.types, ({ typingHead }) => typingHead.bias) / seenTypes.types.length || 0;
  return Promise.all(
    lists.map(async (list, i): Promise<LearnedType> => {
      const isEligible = ({ key }: TermFeatures): boolean =>
        !lookUpTerm(listedTerms, key) && !lookUpTerm(list.rejected, key);
      const competingNames = scoredNames.toSpliced(i, 1);
      const retrievedTerms = retrievePseudoSeeds(
        termIndex.candidates,
        await nameScorer.getAppositionCounts(list),
        scoredNames[i],
        competingNames,
        isEligible,
      );
      // Pattern matches are more reliable than the terms retrieved by name, and replace them.
      const { matches } = await countPatternMatches(sentences, list.patterns, patternMatchCount, {
        signal: task.signal,
      });
      const matchedTerms = await termIndex.getTermFeatures(matches.map(({ text }) => text));
      const pseudoSeeds = [
        ...corrections.getByType(list.id).marked.map(({ term }) => term),
        ...(matchedTerms.length > 0 ? matchedTerms : retrievedTerms.pseudoSeeds),
      ];
      const expansionTerms = matchedTerms.length > 0 ? [] : retrievedTerms.expansionTerms;
      // A small corpus may yield no pseudo-seed. The prototype is then built from the name as a term.
      const terms = pseudoSeeds.length > 0 ? pseudoSeeds : await termIndex.getTermFeatures([list.name]);
      const prototype = buildPrototype(similarity, terms, expansionTerms, expansionTermWeight);
      const nameVector = await nameScorer.getNameVector(list);
      return {
        list,
        members: [],
        pseudoSeeds,
        prototype,
        nameVector,
        typingHead: applyHead(seenTypes.head, createZeroShotHypothesis(prototype, nameVector, meanSeenBias)),
        detectionHead: createDetectionHypothesis(prototype),
        ...computeTypeStatistics(context, terms, prototype),
      };
    }),
  );
}
