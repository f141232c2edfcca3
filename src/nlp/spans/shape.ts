import { memoize } from '../../lib/collections.ts';
import { computeHash32 } from '../../lib/hash.ts';
import { normalize } from '../../lib/vector.ts';
import { CONFIG } from '../config.ts';

const { maxNgramLength, cacheSize } = CONFIG.spans.shape;

/** Hash buckets of a shape vector. It is part of the vector layout of the tagger file and the shipped weights. */
export const SHAPE_DIMENSIONS = 127;

/** Replaces each run of capitals, other letters or digits with `A`, `a` or `0`: "Node.js 20" becomes "Aa.a 0". */
function getWordShape(text: string): string {
  return text
    .replace(/[\p{Ll}\p{Lo}\p{Lm}\p{M}]+/gu, 'a')
    .replace(/[\p{Lu}\p{Lt}]+/gu, 'A')
    .replace(/\p{N}+/gu, '0');
}

const hashNgrams = memoize(cacheSize, (shape): Float32Array => {
  const vector = new Float32Array(SHAPE_DIMENSIONS);
  for (let length = 1; length <= maxNgramLength; length++) {
    const padded = length === 1 ? shape : `^${shape}$`;
    for (let start = 0; start + length <= padded.length; start++) {
      const hash = computeHash32(padded.slice(start, start + length));
      vector[hash % SHAPE_DIMENSIONS] += hash >>> 31 ? 1 : -1;
    }
  }
  return normalize(vector);
});

/** Returns the hashed n-grams of the word shape of `text` as a unit vector. It is cached, and must not be mutated. */
export function getShapeVector(text: string): Float32Array {
  return hashNgrams(getWordShape(text));
}
