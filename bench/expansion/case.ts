// CaSE (Yu et al. 2019): a single pass that multiplies context overlap by embedding similarity.
import { sumBy } from '../../src/lib/collections.ts';
import { computeSimilarities } from '../../src/nlp/expansion/shortlist.ts';
import type { TermFeatures } from '../../src/nlp/spans/features.ts';
import type { ContextIndex } from './context-index.ts';

/**
 * Returns a score for each candidate of `index`. Cosines are raised to `exponent`, so that the nearest
 * `seeds` dominate.
 */
export function computeCaseScores(
  index: ContextIndex,
  seeds: readonly TermFeatures[],
  exponent: number,
): Float32Array {
  const cosinesBySeed = seeds.map(({ vector }) => computeSimilarities(index.candidates, vector));
  const contextOverlaps = new Float32Array(index.candidates.length);
  for (const [feature, seedWeight] of index.sumSharedFeatures(seeds))
    for (const [candidateIndex, candidateWeight] of index.getPostings(feature))
      contextOverlaps[candidateIndex] += seedWeight * Math.sqrt(candidateWeight);
  // The scores are logarithms, because a high `exponent` underflows a 32-bit float.
  return contextOverlaps.map((overlap, i) =>
    Math.log(overlap * sumBy(cosinesBySeed, (cosines) => Math.max(0, cosines[i]) ** exponent)),
  );
}
