// Typing with each sentence encoded together with its neighbors, as in the SEType paper. This variant is not shipped.
import { createBatches, sumBy, topK } from '../../src/lib/collections.ts';
import { computeHash32 } from '../../src/lib/hash.ts';
import type { Encoder } from '../../src/nlp/encoder/encoder.ts';
import { Pipeline } from '../../src/nlp/pipeline.ts';
import type { Doc } from '../../src/text/document.ts';
import { segmentText } from '../../src/text/segment.ts';
import type { Words } from '../../src/text/words.ts';
import type { Column } from '../table.ts';
import type { AccuracyExperiment } from './experiment.ts';
import { evaluateClosedAndOpen } from './variants.ts';

/** Sentences on each side. */
const WINDOW_SIZES = [0, 1, 2];
/** A window multiplies the encoding time, so the corpus and the gold documents are each sampled down to this size. */
const SAMPLE_WORD_COUNT = 40_000;

/**
 * Wraps `encoder` so that each sentence of `documents` is encoded with `windowSize` sentences on each side. Only the
 * vectors of the central sentence are returned.
 */
function createWindowedEncoder(encoder: Encoder, documents: readonly Doc[], windowSize: number): Encoder {
  const contextsBySentence = new Map<string, [before: Words, after: Words]>();
  for (const { text } of documents) {
    const sentences = segmentText(text).map(({ words }) => words);
    sentences.forEach((words, i) =>
      contextsBySentence.set(words.join(''), [
        sentences.slice(Math.max(0, i - windowSize), i).flat(),
        sentences.slice(i + 1, i + 1 + windowSize).flat(),
      ]),
    );
  }
  const { dimensions } = encoder.info;
  return {
    info: { ...encoder.info, id: `${encoder.info.id} ±${windowSize}` },
    encodeTexts: (texts) => encoder.encodeTexts(texts),
    encodeAnswers: (texts) => encoder.encodeAnswers(texts),
    async encodeWords(sentences) {
      const contexts = sentences.map((words) => contextsBySentence.get(words.join('')) ?? [[], []]);
      const packedVectors = await encoder.encodeWords(
        contexts.map(([before, after], i) => [...before, ...sentences[i], ...after]),
      );
      return contexts.map(([before], i) =>
        packedVectors[i].slice(
          before.length * dimensions,
          (before.length + sentences[i].length) * dimensions,
        ),
      );
    },
  };
}

/** Returns a deterministic pseudo-random sample of up to `SAMPLE_WORD_COUNT` words. */
function sampleDocuments(documents: readonly Doc[]): Doc[] {
  const shuffledDocuments = topK(documents, documents.length, ({ text }) => computeHash32(text));
  return createBatches(shuffledDocuments, SAMPLE_WORD_COUNT, ({ text }) =>
    sumBy(segmentText(text), ({ words }) => words.length),
  )[0];
}

export async function measureContextWindows(experiment: AccuracyExperiment): Promise<Column> {
  const { model, store } = experiment;
  const goldDocuments = sampleDocuments(experiment.goldDocuments);
  const corpus = sampleDocuments(experiment.corpus);
  const column: Column = {};
  for (const windowSize of WINDOW_SIZES) {
    const encoder =
      windowSize > 0
        ? createWindowedEncoder(model.encoder, [...corpus, ...goldDocuments], windowSize)
        : model.encoder;
    const pipeline = new Pipeline({ documents: corpus, model: { ...model, encoder }, store });
    const { context } = await pipeline.preparation.getTrainer();
    const title = windowSize > 0 ? `±${windowSize} sentences` : 'Its own sentence (the default)';
    column[title] = await evaluateClosedAndOpen({ ...experiment, goldDocuments }, context);
  }
  return column;
}
