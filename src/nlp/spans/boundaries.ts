// A logistic classifier of whether the gap between two adjacent words is inside a mention.
import { dot, logSigmoid } from '../../lib/vector.ts';
import type { Range } from '../../text/document.ts';
import { getLexeme } from '../../text/lexeme.ts';
import type { Words } from '../../text/words.ts';
import { CONFIG } from '../config.ts';
import type { EmbeddedSentence } from './features.ts';

const { productScale, maxLogit } = CONFIG.spans.boundaries;

/** The leading boundary features are a cosine and spelling flags, which have the same meaning under any encoder. */
export const PORTABLE_BOUNDARY_FEATURE_COUNT = 14;

/** Whether the gap before `words[index]` can be inside a mention: it is next to no punctuation or sentence boundary. */
export function canBeInsideMention({ words }: EmbeddedSentence, index: number): boolean {
  if (index === 0 || index === words.length) return false;
  return getLexeme(words[index - 1]).kind !== 'mark' && getLexeme(words[index]).kind !== 'mark';
}

/** `cosine` is the similarity between the vectors of `words[index - 1]` and `words[index]`. */
function extractPortableFeatures(words: Words, index: number, cosine: number): (number | boolean)[] {
  const [left, right] = [getLexeme(words[index - 1]), getLexeme(words[index])];
  const areContentWords = left.kind === 'content' && right.kind === 'content';
  const isLeftCapitalized = left.hasUppercase && index > 1;
  return [
    1,
    cosine,
    areContentWords && cosine,
    areContentWords,
    left.kind === 'function',
    right.kind === 'function',
    right.kind === 'sign',
    isLeftCapitalized,
    right.hasUppercase,
    isLeftCapitalized && right.hasUppercase,
    left.hasDigit,
    right.hasDigit,
    index === 1,
    words[index].startsWith(' '),
  ];
}

/**
 * Writes the features of the gap before `words[index]` to `target`, and returns it. If `target` is longer than the
 * portable features, they are followed by the left word's vector, the right word's, and their elementwise product.
 */
export function extractBoundaryFeatures(
  { words, getWordVector }: EmbeddedSentence,
  index: number,
  target: Float32Array,
): Float32Array {
  const [left, right] = [getWordVector(index - 1), getWordVector(index)];
  extractPortableFeatures(words, index, dot(left, right)).forEach((value, i) => (target[i] = Number(value)));
  if (target.length === PORTABLE_BOUNDARY_FEATURE_COUNT) return target;
  target.set(left, PORTABLE_BOUNDARY_FEATURE_COUNT);
  target.set(right, PORTABLE_BOUNDARY_FEATURE_COUNT + left.length);
  const productOffset = PORTABLE_BOUNDARY_FEATURE_COUNT + 2 * left.length;
  for (let i = 0; i < left.length; i++) target[productOffset + i] = productScale * left[i] * right[i];
  return target;
}

/** Returns the dot product of `weights` with the result of `extractBoundaryFeatures`, without materializing it. */
function computeGapLogit(
  { words, getWordVector }: EmbeddedSentence,
  index: number,
  weights: Float32Array,
): number {
  const [left, right] = [getWordVector(index - 1), getWordVector(index)];
  const dimensions = left.length;
  let logit = 0;
  let cosine = 0;
  if (weights.length === PORTABLE_BOUNDARY_FEATURE_COUNT) cosine = dot(left, right);
  else {
    for (let i = 0, offset = PORTABLE_BOUNDARY_FEATURE_COUNT; i < dimensions; i++, offset++) {
      const a = left[i];
      const b = right[i];
      cosine += a * b;
      logit +=
        a * weights[offset] +
        b * weights[offset + dimensions] +
        productScale * a * b * weights[offset + 2 * dimensions];
    }
  }
  return extractPortableFeatures(words, index, cosine).reduce<number>(
    (sum, value, i) => sum + Number(value) * weights[i],
    logit,
  );
}

/**
 * Returns a function for the log-probability that a range of `sentence` has exact mention boundaries: its inner gaps
 * are inside a mention, and its two outer gaps are not. The logit of each gap is cached.
 */
export function createBoundaryScorer(
  sentence: EmbeddedSentence,
  weights: Float32Array,
): (range: Range) => number {
  const logits: number[] = [];
  function computeClippedLogit(index: number): number {
    if (!canBeInsideMention(sentence, index)) return -maxLogit;
    return Math.max(-maxLogit, Math.min(maxLogit, computeGapLogit(sentence, index, weights)));
  }
  const getGapLogit = (index: number): number => (logits[index] ??= computeClippedLogit(index));
  return ({ start, end }) => {
    let logProbability = logSigmoid(-getGapLogit(start)) + logSigmoid(-getGapLogit(end));
    // Inner gaps next to punctuation are not penalized: in a listed term, the punctuation is intentional.
    for (let i = start + 1; i < end; i++)
      if (canBeInsideMention(sentence, i)) logProbability += logSigmoid(getGapLogit(i));
    return logProbability;
  };
}
