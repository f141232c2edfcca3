// Typing with an additional embedding of each mention's context, in which it is masked. This variant is not shipped.
import { topK } from '../../src/lib/collections.ts';
import { computeHash32 } from '../../src/lib/hash.ts';
import { addScaled, argMax, dot, mean, normalize } from '../../src/lib/vector.ts';
import { unpackVector } from '../../src/nlp/encoder/packed-vector.ts';
import { computeTypingScores } from '../../src/nlp/evaluation/metrics.ts';
import { alignSpanToWords } from '../../src/text/align-span.ts';
import { segmentText } from '../../src/text/segment.ts';
import type { WordSpan } from '../../src/text/words.ts';
import type { Column } from '../table.ts';
import type { AccuracyExperiment } from './experiment.ts';
import { filterSpansByType } from './metrics.ts';
import { maskSpan, trainClassifier } from './variants.ts';

/** Each masked mention is a separate encoder input, so only this many gold mentions are scored. */
const SAMPLE_MENTION_COUNT = 1000;
const MAX_CONTEXTS_PER_SEED = 8;

/**
 * Adds to each type's logit the cosine between the mention's masked context and the mean masked context of
 * the type's seeds.
 */
export async function measureMaskedContexts(experiment: AccuracyExperiment): Promise<Column> {
  const { pipeline, goldDocuments, seenTypes } = experiment;
  const { context, termIndex } = await pipeline.preparation.getTrainer();
  const classifier = await trainClassifier(context, seenTypes);
  const allGoldSpans = filterSpansByType(goldDocuments, seenTypes).flatMap(({ text, spans }) => {
    const segments = segmentText(text);
    return spans.map((span) => ({ ...alignSpanToWords(text, segments, span), label: span.label }));
  });
  const goldSpans = topK(allGoldSpans, SAMPLE_MENTION_COUNT, ({ words, start }) =>
    computeHash32(start + words.join('')),
  );
  async function embedMaskedContexts(spans: readonly WordSpan[]): Promise<Float32Array[]> {
    const maskedContexts = spans.map((span) => maskSpan(span.words, span));
    return (await termIndex.cache.get('encodeTexts', maskedContexts)).map((packed) => unpackVector(packed));
  }

  const seedVectorsByType: Float32Array[][] = [];
  for (const { list } of classifier.types) {
    const seedSpans = list.terms.flatMap(({ text }) =>
      termIndex.getOccurrenceSpans(termIndex.corpus.locate(text), MAX_CONTEXTS_PER_SEED),
    );
    seedVectorsByType.push(await embedMaskedContexts(seedSpans));
  }
  const meanSeedVector = mean(seedVectorsByType.flat());
  const centerVector = (vector: Float32Array): Float32Array =>
    normalize(addScaled(vector.slice(), meanSeedVector, -1));
  const prototypes = seedVectorsByType.map((seedVectors) => normalize(mean(seedVectors.map(centerVector))));
  // `cosines` and `logits` have the shape [goldSpans, types].
  const cosines = (await embedMaskedContexts(goldSpans))
    .map(centerVector)
    .map((vector) => prototypes.map((prototype) => dot(vector, prototype)));
  const sentences = await termIndex.featurize(goldSpans.map(({ words }) => words));
  const logits = goldSpans.map((span, i) => classifier.scoreSpan(sentences[i], span).logits);

  function evaluateMixture(logitWeight: number, cosineWeight: number): number[] {
    const predictedTypeIndexes = goldSpans.map((_, i) =>
      argMax(logits[i].map((logit, typeIndex) => logitWeight * logit + cosineWeight * cosines[i][typeIndex])),
    );
    const { micro, macro } = computeTypingScores(
      goldSpans.map(({ label }) => label),
      predictedTypeIndexes.map((typeIndex) => classifier.types[typeIndex].list.name),
    );
    return [micro, macro];
  }
  return {
    'Content alone (the default)': evaluateMixture(1, 0),
    'With [MASK] at weight 1': evaluateMixture(1, 1),
    'With [MASK] at weight 3': evaluateMixture(1, 3),
    '[MASK] alone': evaluateMixture(0, 1),
  };
}
