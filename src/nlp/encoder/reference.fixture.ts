import { readFileSync } from 'node:fs';
import { addScaled, dot, mean, normalize } from '../../lib/vector.ts';
import { MASK } from './encoder.ts';
import { unpackVector } from './packed-vector.ts';

/** The output of scripts/reference-vectors.py. */
export const reference = JSON.parse(
  readFileSync(new URL('./reference-vectors.json', import.meta.url), 'utf8'),
);

export const referenceSentences = reference.sentences.map(({ words }) => words);

export const getReferenceText = (modelName) =>
  modelName === 'accurate' ? [...reference.text, MASK, '.'] : reference.text;

const computeCosine = (a, b) => dot(normalize(a.slice()), normalize(b.slice()));

/**
 * Returns the cosines of an encoder's output to the reference: the minimum over the word vectors as `words`, and that of
 * the text vector as `text`. Word vectors are centered first, because any two uncentered ones have a high cosine.
 */
export function computeReferenceCosines(modelName, packedSentences, packedText) {
  const { wordVectors, textVector } = reference.models[modelName];
  const expectedVectors = wordVectors.map((vector) => Float32Array.from(vector));
  const expectedMean = mean(expectedVectors);
  const actualVectors = reference.sentences.flatMap(({ wordIndexes }, i) =>
    wordIndexes.map((wordIndex) => unpackVector(packedSentences[i], expectedMean.length, wordIndex)),
  );
  const cosines = actualVectors.map((vector, i) =>
    computeCosine(addScaled(vector, expectedMean, -1), addScaled(expectedVectors[i], expectedMean, -1)),
  );
  return {
    words: Math.min(...cosines),
    text: computeCosine(unpackVector(packedText), Float32Array.from(textVector)),
  };
}
