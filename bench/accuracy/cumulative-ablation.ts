// Closed typing with the components of the method added one at a time.
import { scale } from '../../src/lib/vector.ts';
import type { Pipeline } from '../../src/nlp/pipeline.ts';
import { MahalanobisSimilarity } from '../../src/nlp/spans/mahalanobis-similarity.ts';
import { createTypingHypothesis, type Hypothesis } from '../../src/nlp/typing/head.ts';
import { buildPrototype, type Prototype } from '../../src/nlp/typing/prototype.ts';
import { classifySpans } from '../../src/nlp/typing/tag-documents.ts';
import { TypeClassifier, type LearnedType } from '../../src/nlp/typing/type-classifier.ts';
import type { Supervision } from '../../src/project/project.ts';
import type { Doc } from '../../src/text/document.ts';
import type { Column } from '../table.ts';
import { buildListsWithVariants } from '../term-lists.ts';
import type { AccuracyExperiment } from './experiment.ts';
import { computeTypingF1, filterSpansByType } from './metrics.ts';

/**
 * The factor from cosine to logit. It only determines how easily a context overrides the type that a seed is
 * listed under.
 */
const COSINE_LOGIT_SCALE = 12;

type HypothesisFactory = (type: LearnedType) => Hypothesis;

/**
 * Trains on `supervision`, replaces each type's typing head by `createHypothesis`, and returns [micro-F1,
 * macro-F1].
 */
async function evaluateHypotheses(
  pipeline: Pipeline,
  supervision: Supervision,
  goldDocuments: readonly Doc[],
  createHypothesis: HypothesisFactory,
): Promise<number[]> {
  const trainer = await pipeline.preparation.getTrainer();
  const { termIndex } = trainer;
  const { detector } = await trainer.train(buildListsWithVariants(termIndex, supervision), {});
  const classifier = new TypeClassifier(
    detector.classifier.types.map((type): LearnedType => ({ ...type, typingHead: createHypothesis(type) })),
    termIndex.byKey,
    termIndex.weights.minSenseSimilarity,
  );
  const documents = filterSpansByType(goldDocuments, supervision.types);
  return computeTypingF1(documents, await classifySpans(termIndex, classifier, documents, {}));
}

/** Builds a prototype from a type's seeds and accepted terms, without their variants or pseudo-labeled terms. */
function buildListedPrototype({ list, members }: LearnedType, similarity: MahalanobisSimilarity): Prototype {
  const listedTerms = members.slice(0, list.terms.length).map(({ term }) => term);
  return buildPrototype(similarity, listedTerms);
}

/** Returns [micro-F1, macro-F1] of a nearest-centroid classifier over the listed terms, with unweighted cosines. */
export function evaluateNearestCentroid(
  pipeline: Pipeline,
  supervision: Supervision,
  goldDocuments: readonly Doc[],
): Promise<number[]> {
  return evaluateHypotheses(pipeline, supervision, goldDocuments, (type) => {
    const { centroid, direction } = buildListedPrototype(type, new MahalanobisSimilarity());
    return { anchor: centroid, weights: scale(direction, COSINE_LOGIT_SCALE), bias: 0 };
  });
}

export async function measureCumulativeAblation(experiment: AccuracyExperiment): Promise<Column> {
  const { pipeline, seenTypes, goldDocuments } = experiment;
  const { similarity } = (await pipeline.preparation.getTrainer()).context;
  const supervision = { types: seenTypes, decisions: [] };
  const evaluateStep = (createHypothesis: HypothesisFactory): Promise<number[]> =>
    evaluateHypotheses(pipeline, supervision, goldDocuments, createHypothesis);
  return {
    'Seed prototypes': await evaluateNearestCentroid(pipeline, supervision, goldDocuments),
    'With the Mahalanobis matrix, coherence and names': await evaluateStep((type) =>
      createTypingHypothesis(buildListedPrototype(type, similarity), type.nameVector),
    ),
    'With enrichment': await evaluateStep(({ prototype, nameVector, typingHead }) =>
      createTypingHypothesis(prototype, nameVector, typingHead.bias),
    ),
    'With the trained head (the default)': await evaluateStep(({ typingHead }) => typingHead),
  };
}
