import { compareText } from '../../lib/collections.ts';
import { dot } from '../../lib/vector.ts';
import { CONFIG } from '../config.ts';
import type { VariantLink } from '../corpus/variant-links.ts';
import type { TermFeatures } from './features.ts';

const { minSimilarity, mentionNoise } = CONFIG.spans.variants;

/** Returns the expected cosine between the vector of `term` and the mean that infinitely many mentions would give. */
function computeReliability(term: TermFeatures): number {
  return Math.sqrt(term.dedupedCount / (term.dedupedCount + mentionNoise));
}

/**
 * Returns the connected components of the `links` whose two terms have similar vectors. Each has at least two terms, in
 * descending order of `dedupedCount`.
 */
export function groupVariants(
  links: readonly VariantLink[],
  termsByKey: ReadonlyMap<string, TermFeatures>,
): TermFeatures[][] {
  const groupsByTerm = new Map<TermFeatures, TermFeatures[]>();
  for (const { keys, kind } of links) {
    const [a, b] = keys.map((key) => termsByKey.get(key));
    if (!a || !b) continue;
    if (dot(a.vector, b.vector) < minSimilarity[kind] * computeReliability(a) * computeReliability(b))
      continue;
    const mergedGroup = [...new Set([a, b].flatMap((term) => groupsByTerm.get(term) ?? [term]))];
    for (const term of mergedGroup) groupsByTerm.set(term, mergedGroup);
  }
  return [...new Set(groupsByTerm.values())].map((group) =>
    group.sort((a, b) => b.dedupedCount - a.dedupedCount || compareText(a.key, b.key)),
  );
}
