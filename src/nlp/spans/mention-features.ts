import { addScaled, dot, scale } from '../../lib/vector.ts';
import { getLexeme } from '../../text/lexeme.ts';
import { getSpanText } from '../../text/segment.ts';
import type { Words } from '../../text/words.ts';
import { CONFIG } from '../config.ts';
import { unpackVector, unpackValue } from '../encoder/packed-vector.ts';
import { createBoundaryScorer } from './boundaries.ts';
import type { SentenceFeatures } from './features.ts';
import { getShapeVector, SHAPE_DIMENSIONS } from './shape.ts';

const { contextWeight, shapeWeight, sentenceStartWeight } = CONFIG.spans.spanVector;
const { priorWordCount } = CONFIG.spans.scaler;

export interface EncodedSentence {
  words: Words;
  /** [words, dimensions] */
  packed: Int8Array;
}

/** Standardizes each dimension of a word vector as `(value - mean) * inverseStd`. */
export interface Scaler {
  mean: Float32Array;
  inverseStd: Float32Array;
}

/** Estimates the mean and the inverse standard deviation of each dimension from the content words of `sample`. */
export function fitScaler(sample: readonly EncodedSentence[], dimensions: number): Scaler {
  const sums = new Float64Array(dimensions);
  const squareSums = new Float64Array(dimensions);
  let wordCount = 0;
  for (const { words, packed } of sample) {
    words.forEach((word, index) => {
      if (getLexeme(word).kind !== 'content') return;
      const vector = unpackVector(packed, dimensions, index);
      for (let i = 0; i < dimensions; i++) {
        sums[i] += vector[i];
        squareSums[i] += vector[i] * vector[i];
      }
      wordCount++;
    });
  }
  // One pseudo-observation at the origin prevents the only word of a corpus from being centered to the zero vector.
  const mean = Float32Array.from(sums, (sum) => sum / (wordCount + 1));
  const variances = mean.map((value, i) => squareSums[i] / (wordCount + 1) - value * value);
  const meanVariance = variances.reduce((sum, variance) => sum + variance) / dimensions || 1;
  const inverseStd = variances.map((variance) =>
    Math.sqrt((wordCount + priorWordCount) / (wordCount * variance + priorWordCount * meanVariance)),
  );
  return { mean, inverseStd };
}

/** Writes the standardized unit vector of the word at `packed[offset]` to `target`, and returns it. */
function standardizeWord(
  packed: Int8Array,
  offset: number,
  { mean, inverseStd }: Scaler,
  target: Float32Array,
): Float32Array {
  let squaredNorm = 0;
  for (let i = 0; i < target.length; i++) {
    const value = (unpackValue(packed[offset + i]) - mean[i]) * inverseStd[i];
    target[i] = value;
    squaredNorm += value * value;
  }
  return scale(target, inverseSqrt(squaredNorm));
}

const inverseSqrt = (value: number): number => (value > 0 ? 1 / Math.sqrt(value) : 0);

/** Scratch buffer that every call of `mixContext` overwrites. */
let contextBuffer = new Float32Array();
/** The vector of a position outside the sentence. */
let zeroVector = new Float32Array();

/**
 * Mixes the sum of a span's word vectors, in the leading dimensions of `vector`, with the sum of six context
 * vectors, in place. The sums are scaled to norms 1 and `contextWeight`, and their total to `targetNorm`.
 */
function mixContext(vector: Float32Array, [a, b, c, d, e, f]: Float32Array[], targetNorm: number): void {
  const contextSum = contextBuffer;
  let spanSquaredNorm = 0;
  let contextSquaredNorm = 0;
  let dotProduct = 0;
  for (let i = 0; i < contextSum.length; i++) {
    const spanValue = vector[i];
    const contextValue = a[i] + b[i] + (c[i] + d[i]) + (e[i] + f[i]);
    contextSum[i] = contextValue;
    spanSquaredNorm += spanValue * spanValue;
    contextSquaredNorm += contextValue * contextValue;
    dotProduct += spanValue * contextValue;
  }
  const spanScale = inverseSqrt(spanSquaredNorm);
  const contextScale = contextWeight * inverseSqrt(contextSquaredNorm);
  const outputScale =
    targetNorm *
    inverseSqrt(
      spanScale * spanScale * spanSquaredNorm +
        contextScale * contextScale * contextSquaredNorm +
        2 * spanScale * contextScale * dotProduct,
    );
  for (let i = 0; i < contextSum.length; i++)
    vector[i] = outputScale * (spanScale * vector[i] + contextScale * contextSum[i]);
}

/** Returns the length of a span vector: a word vector, a shape vector and the sentence-start flag. */
export function getSpanDimensions(wordDimensions: number): number {
  return wordDimensions + SHAPE_DIMENSIONS + 1;
}

/**
 * Returns the lazily computed features of a sentence. A span vector concatenates the mean of the span's
 * standardized word vectors mixed with their context, the span's word shape, and a flag for a span that
 * starts the sentence.
 */
export function createSentenceFeatures(
  { words, packed }: EncodedSentence,
  scaler: Scaler,
  boundaryWeights: Float32Array,
): SentenceFeatures {
  const dimensions = scaler.mean.length;
  let wordBuffer: Float32Array | undefined;
  const wordVectors: Float32Array[] = [];
  const adjacentSimilarities: number[] = [];

  function getWordVector(index: number): Float32Array {
    if (wordVectors[index]) return wordVectors[index];
    // One allocation per sentence is much faster than one per word.
    wordBuffer ??= new Float32Array(packed.length);
    const [from, to] = [index * dimensions, (index + 1) * dimensions];
    return (wordVectors[index] = standardizeWord(packed, from, scaler, wordBuffer.subarray(from, to)));
  }

  /**
   * Returns the non-negative cosine across the gap before `words[index]`, or 0 next to a function word or punctuation.
   * It is high inside a phrase, whose words attend to each other.
   */
  function getAdjacentSimilarity(index: number): number {
    if (index === 0 || index === words.length) return 0;
    const [left, right] = [getLexeme(words[index - 1]).kind, getLexeme(words[index]).kind];
    if (left === 'function' || left === 'mark' || right === 'function' || right === 'mark') return 0;
    return (adjacentSimilarities[index] ??= Math.max(0, dot(getWordVector(index - 1), getWordVector(index))));
  }

  const getContextVector = (index: number): Float32Array =>
    index >= 0 && index < words.length ? getWordVector(index) : zeroVector;

  return {
    words,
    getWordVector,
    getBoundaryLogProbability: createBoundaryScorer({ words, getWordVector }, boundaryWeights),
    embedSpan(range) {
      const vector = new Float32Array(getSpanDimensions(dimensions));
      // The last word, which in English is usually the phrase's head, counts twice.
      vector.set(getWordVector(range.end - 1));
      const sentenceStartValue = range.start === 0 ? sentenceStartWeight : 0;
      const inverseNorm = 1 / Math.hypot(1, shapeWeight, sentenceStartValue);
      if (range.end > range.start + 1)
        for (let i = range.start; i < range.end; i++) addScaled(vector, getWordVector(i));
      const { start, end } = range;
      if (contextBuffer.length !== dimensions)
        [contextBuffer, zeroVector] = [new Float32Array(dimensions), new Float32Array(dimensions)];
      mixContext(
        vector,
        [start - 3, start - 2, start - 1, end, end + 1, end + 2].map(getContextVector),
        inverseNorm,
      );
      addScaled(
        vector.subarray(dimensions),
        getShapeVector(getSpanText(words, range)),
        shapeWeight * inverseNorm,
      );
      vector[vector.length - 1] = sentenceStartValue * inverseNorm;
      return vector;
    },
    getBoundarySimilarity: ({ start, end }) => getAdjacentSimilarity(start) + getAdjacentSimilarity(end),
  };
}
