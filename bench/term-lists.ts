import type { TermEmbeddingIndex } from '../src/nlp/spans/term-embedding-index.ts';
import type { Supervision } from '../src/project/project.ts';
import { addVariants, buildTermLists, type TermList } from '../src/project/term-lists.ts';
import { createVariantIndex } from '../src/project/variants.ts';

/**
 * Returns the term lists of `supervision` with the variants in `termIndex`, for callers that run a pipeline
 * stage directly.
 */
export function buildListsWithVariants(termIndex: TermEmbeddingIndex, supervision: Supervision): TermList[] {
  return addVariants(buildTermLists(supervision), createVariantIndex(termIndex.groups, supervision.groups));
}
