import { range, sumBy } from '../../lib/collections.ts';
import { addScaled, dot, mean, normalize } from '../../lib/vector.ts';
import type { Words } from '../../text/words.ts';
import { CONFIG } from '../config.ts';
import { MASK } from './encoder.ts';
import { unpackVector } from './packed-vector.ts';

/** Model-written inputs, by encoder method. WebGPU must reproduce the vectors that WebAssembly computes for them. */
export const SELF_TEST_INPUTS: Record<'encodeWords' | 'encodeTexts', Words[]> = {
  encodeWords: [
    [' The', ' parser', ' in', ' Firefox', ' 3.6', ' crashes', '.'],
    [' Add', ' 20', ' µl', ' of', ' buffer', ' and', ' mix', '.'],
  ],
  encodeTexts: [
    [' Linux', ' is', ' an', ' operating', MASK, '.'],
    [' Stir', ' the', ' milk', ' for', ' ten', MASK, '.'],
    [' the', ' Queen', ' of', ' Spain'],
  ],
};

/**
 * Returns the cosine of each packed vector in `actual` to its counterpart in `reference`. Both are first centered on the
 * mean of `reference`, because any two uncentered vectors of one model have a high cosine.
 */
export function computeCenteredCosines(
  actual: readonly Int8Array[],
  reference: readonly Int8Array[],
  dimensions: number,
): number[] {
  const [actualVectors, referenceVectors] = [actual, reference].map((results) =>
    results.flatMap((packed) =>
      range(packed.length / dimensions).map((row) => unpackVector(packed, dimensions, row)),
    ),
  );
  const referenceMean = mean(referenceVectors);
  const centerAndNormalize = (vector: Float32Array): Float32Array =>
    normalize(addScaled(vector, referenceMean, -1));
  return referenceVectors.map((vector, i) =>
    dot(centerAndNormalize(vector), centerAndNormalize(actualVectors[i])),
  );
}

/** Returns whether `actual` is close enough to `reference` for the vectors of both backends to be in one store. */
export function matchesReference(
  actual: readonly Int8Array[],
  reference: readonly Int8Array[],
  dimensions: number,
): boolean {
  const { minCosine, minMeanCosine } = CONFIG.encoder.selfTest;
  const cosines = computeCenteredCosines(actual, reference, dimensions);
  return (
    Math.min(...cosines) >= minCosine && sumBy(cosines, (cosine) => cosine) / cosines.length >= minMeanCosine
  );
}
