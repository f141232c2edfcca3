import { sumBy } from '../../lib/collections.ts';
import { getSpellings, type TermList } from '../../project/term-lists.ts';
import { CONFIG } from '../config.ts';
import { getListedTerms, type TermFeatures } from '../spans/features.ts';
import { fitFeedbackWeights } from '../spans/feedback-weights.ts';
import type { TermEmbeddingIndex } from '../spans/term-embedding-index.ts';
import { reportProgress, type TaskContext } from '../task.ts';
import { NO_CORRECTION_EXAMPLES, type CorrectionExamples } from './correction-examples.ts';
import { enrichTypes, type EnrichmentInput } from './enrichment.ts';
import {
  applyHead,
  createDetectionHypothesis,
  createUntrainedHead,
  createTypingHypothesis,
  type Head,
  type Hypothesis,
} from './head.ts';
import { buildPrototype, type Prototype } from './prototype.ts';
import { buildPremises, type TypeTrainingData } from './pseudo-labels.ts';
import { disambiguateSenses, type Member } from './senses.ts';
import { trainDetectionHead, trainTypingHead } from './train-head.ts';
import { computeTypeStatistics, type TrainingContext } from './training-context.ts';
import type { TrainingReport } from './training-report.ts';
import type { LearnedType } from './type-classifier.ts';

const { maxMentionsPerTerm } = CONFIG.typing.senses;
const { reportedTermCount } = CONFIG.typing.enrichment;
const { frequencyTermCount } = CONFIG.typing.corrections;

export interface SeenTypes {
  types: LearnedType[];
  /** The trained typing head, which also scores zero-shot types. */
  head: Head;
  report: TrainingReport;
}

/**
 * Pairs each of `terms` with the vectors of its mentions outside test documents, or else with its term
 * vector.
 */
async function embedMentions(
  termIndex: TermEmbeddingIndex,
  terms: readonly TermFeatures[],
  { isHeldOut }: CorrectionExamples,
): Promise<Member[]> {
  const spansByTerm = terms.map(({ text }) =>
    termIndex
      .getOccurrenceSpans(termIndex.corpus.locate(text), Infinity)
      .filter(({ words }) => !isHeldOut(words))
      .slice(0, maxMentionsPerTerm),
  );
  const vectors = await termIndex.embedSpans(spansByTerm.flat());
  return terms.map((term, i) => ({
    term,
    mentionVectors: spansByTerm[i].length > 0 ? vectors.splice(0, spansByTerm[i].length) : [term.vector],
  }));
}

const getTerms = (members: readonly Member[]): TermFeatures[] => members.map(({ term }) => term);

/**
 * Runs SEType's two phases: enriches each type with `enrichedTermCount` terms, and trains the heads on them.
 */
export async function trainSeenTypes(
  context: TrainingContext,
  lists: readonly TermList[],
  enrichedTermCount: number,
  task: TaskContext,
  corrections = NO_CORRECTION_EXAMPLES,
): Promise<SeenTypes> {
  const { termIndex, similarity, backgroundSpans } = context;
  await reportProgress(task, 'train');
  const listedSets = await termIndex.getTermSets(lists);
  const markedMembers = lists.map(({ id }) => corrections.getByType(id).marked);
  const sets = listedSets.map((set, i) => ({
    ...set,
    members: [...set.members, ...getTerms(markedMembers[i])],
  }));
  const nameVectors: Float32Array[] = [];
  const listedMembers: Member[][] = [];
  for (const [i, set] of sets.entries()) {
    nameVectors.push(await context.nameScorer.getWeightedNameVector(lists[i], set.members));
    listedMembers.push(
      disambiguateSenses(await embedMentions(termIndex, listedSets[i].members, corrections), nameVectors[i]),
    );
  }
  const membersByType = listedMembers.map((members, i) => [...members, ...markedMembers[i]]);

  const enrichmentInputs = sets.map((set, i): EnrichmentInput => {
    const members = getTerms(membersByType[i]);
    const prototype = buildPrototype(similarity, members);
    const { weights } = createTypingHypothesis(prototype, nameVectors[i]);
    return { ...set, members, direction: prototype.direction, weights };
  });
  const enrichments = enrichTypes(termIndex.candidates, enrichmentInputs, enrichedTermCount);
  const trainingData = sets.map(({ rejected }, i): TypeTrainingData => ({
    members: membersByType[i],
    pseudoLabeledTerms: enrichments[i].pseudoLabeledTerms,
    rejectedTerms: [...rejected, ...corrections.getByType(lists[i].id).removed],
  }));

  const buildTypePrototype = ({ members, pseudoLabeledTerms }: TypeTrainingData): Prototype =>
    buildPrototype(similarity, getTerms(members), pseudoLabeledTerms);
  // The examples are balanced across types, so the bias from each type's prior is added only after training.
  const createHypothesis = (typeData: TypeTrainingData, i: number): Hypothesis =>
    createTypingHypothesis(buildTypePrototype(typeData), nameVectors[i]);
  const prototypes = trainingData.map(buildTypePrototype);
  const typingResult =
    lists.length > 1 ? await trainTypingHead(trainingData, createHypothesis, task) : undefined;
  const head = typingResult?.head ?? createUntrainedHead([]);
  const listedKeys = new Set(lists.flatMap(getSpellings).map(({ key }) => key));
  const backgroundPremises = backgroundSpans
    .filter(({ key }) => !listedKeys.has(key))
    .map(({ premise }) => premise);
  const detectionResult = await trainDetectionHead(
    trainingData,
    prototypes.map(createDetectionHypothesis),
    backgroundPremises,
    task,
  );

  // The pretrained detector treats a high relative frequency as a sign of a common type. Counting every
  // marked term would give any type a high one, so marked terms count only if no term is listed, and then
  // only a few.
  const frequencyTerms = listedSets.map((set, i) =>
    set.members.length > 0 ? getListedTerms([set]) : getTerms(markedMembers[i].slice(0, frequencyTermCount)),
  );
  const feedbackWeights = fitFeedbackWeights(sets);

  return {
    head,
    types: lists.map((list, i): LearnedType => ({
      list,
      members: [
        ...listedMembers[i],
        ...sets[i].variants.map((term) => ({ term, mentionVectors: [] })),
        ...markedMembers[i],
      ],
      pseudoSeeds: [],
      prototype: prototypes[i],
      nameVector: nameVectors[i],
      feedbackWeights,
      typingHead: applyHead(head, createTypingHypothesis(prototypes[i], nameVectors[i], enrichments[i].bias)),
      detectionHead: applyHead(detectionResult.head, createDetectionHypothesis(prototypes[i])),
      ...computeTypeStatistics(context, frequencyTerms[i], prototypes[i]),
    })),
    report: {
      typingLoss: typingResult?.curve,
      detectionLoss: lists.length > 0 ? detectionResult.curve : undefined,
      exampleCount: sumBy(
        trainingData,
        (typeData) => buildPremises(typeData).length + typeData.rejectedTerms.length,
      ),
      unreviewedTerms: Object.fromEntries(
        lists.map(({ id }, i) => [
          id,
          trainingData[i].pseudoLabeledTerms.slice(0, reportedTermCount).map(({ term }) => term.text),
        ]),
      ),
    },
  };
}
