// The SEType paper's alternative enrichment sizes and prompt templates, each in place of the default. None is shipped.
import { CONFIG } from '../../src/nlp/config.ts';
import { MASK } from '../../src/nlp/encoder/encoder.ts';
import { createPromptTemplate, type PromptTemplate } from '../../src/nlp/typing/names.ts';
import { trainSeenTypes } from '../../src/nlp/typing/seen-types.ts';
import { classifySpans } from '../../src/nlp/typing/tag-documents.ts';
import { addZeroShotTypes } from '../../src/nlp/typing/trainer.ts';
import { createTrainingContext, type TrainingContext } from '../../src/nlp/typing/training-context.ts';
import type { TypeClassifier } from '../../src/nlp/typing/type-classifier.ts';
import type { EntityType } from '../../src/project/project.ts';
import { isSeen } from '../../src/project/term-lists.ts';
import type { Domain } from '../data.ts';
import type { Column } from '../table.ts';
import { buildListsWithVariants } from '../term-lists.ts';
import type { AccuracyExperiment } from './experiment.ts';
import { computeTypingF1, filterSpansByType } from './metrics.ts';

const ENRICHED_TERM_COUNTS = [0, 20, 50, 500];
/** Words on each side of the mask token. */
const MASK_WINDOW_SIZE = 10;

/** Returns the words around a span, with the mask token in place of the span. */
export const maskSpan: PromptTemplate = (words, { start, end }) => [
  ...words.slice(Math.max(0, start - MASK_WINDOW_SIZE), start),
  MASK,
  ...words.slice(end, end + MASK_WINDOW_SIZE),
];

/** By row title. */
const TEMPLATES: Record<string, PromptTemplate> = {
  'Contextual: In this context, e is referring to t': createPromptTemplate(
    'In this context,',
    'is referring to',
  ),
  'Taxonomic: e is a t': createPromptTemplate('', 'is a'),
  'Substitution: t in place of e': maskSpan,
  'Here, e is the name of a t': createPromptTemplate('Here,', 'is the name of a'),
};

/** Trains on the seeds of `types` as `Trainer.train` does, but with any `context` and `enrichedTermCount`. */
export async function trainClassifier(
  context: TrainingContext,
  types: EntityType[],
  enrichedTermCount: number = CONFIG.typing.enrichment.termCount,
): Promise<TypeClassifier> {
  const lists = buildListsWithVariants(context.termIndex, { types, decisions: [] });
  const seenTypes = await trainSeenTypes(context, lists.filter(isSeen), enrichedTermCount, {});
  return (await addZeroShotTypes(context, lists, seenTypes)).detector.classifier;
}

/** Returns the typing micro-F1 in the closed and in the open setting. */
export async function evaluateClosedAndOpen(
  domain: Domain,
  context: TrainingContext,
  enrichedTermCount?: number,
): Promise<number[]> {
  const microF1Scores: number[] = [];
  for (const types of [domain.seenTypes, domain.types]) {
    const documents = filterSpansByType(domain.goldDocuments, types);
    const classifier = await trainClassifier(context, types, enrichedTermCount);
    const predictions = await classifySpans(context.termIndex, classifier, documents, {});
    microF1Scores.push(computeTypingF1(documents, predictions)[0]);
  }
  return microF1Scores;
}

export async function measureTrainingVariants(experiment: AccuracyExperiment): Promise<Column> {
  const { context, termIndex } = await experiment.pipeline.preparation.getTrainer();
  const column: Column = { 'The default': await evaluateClosedAndOpen(experiment, context) };
  for (const termCount of ENRICHED_TERM_COUNTS)
    column[`${termCount} enriched terms`] = await evaluateClosedAndOpen(experiment, context, termCount);
  if (!experiment.model.encoder.info.canPrompt) return column;
  for (const [title, template] of Object.entries(TEMPLATES))
    column[title] = await evaluateClosedAndOpen(
      experiment,
      await createTrainingContext(termIndex, template, {}),
    );
  return column;
}
