import { topK } from '../../lib/collections.ts';
import { computeTsne } from '../../lib/tsne.ts';
import { dot, mean, normalize, softmax } from '../../lib/vector.ts';
import type { Expansion } from '../../project/project.ts';
import type { TermList } from '../../project/term-lists.ts';
import { getTermKey } from '../../text/term.ts';
import { CONFIG } from '../config.ts';
import type { TermEmbeddingIndex } from '../spans/term-embedding-index.ts';

const { maxListedTerms, maxRejectedTerms, minProbability, affinityLogitScale, affinityNorm } =
  CONFIG.expansion.termMap;

export interface MapPoint {
  term: string;
  /** The type that the term is listed under, suggested for or rejected for. */
  typeId: string;
  count: number;
  /** `x` and `y` are t-SNE coordinates from 0 to 1. Terms with similar contexts are close together. */
  x: number;
  y: number;
}

type MapEntry = Omit<MapPoint, 'x' | 'y'> & { isListed?: boolean };

/**
 * Appends to each of `vectors` a softmax over its cosines to the types' centroids. Without that, the map would mostly
 * reflect spelling. `typeIds` holds the type of each listed term, and undefined for any other.
 */
function appendTypeAffinities(vectors: Float32Array[], typeIds: (string | undefined)[]): Float32Array[] {
  const centroids = [...new Set(typeIds)].flatMap((typeId) =>
    typeId === undefined ? [] : [normalize(mean(vectors.filter((_, i) => typeIds[i] === typeId)))],
  );
  return vectors.map((vector) => {
    const affinities = Float32Array.from(
      softmax(centroids.map((centroid) => affinityLogitScale * dot(vector, centroid))),
    );
    return normalize(Float32Array.of(...vector, ...normalize(affinities, affinityNorm)));
  });
}

/**
 * Projects the most frequent listed and rejected terms of `lists`, and the probable `suggestions`, to two
 * dimensions.
 */
export async function mapTerms(
  termIndex: TermEmbeddingIndex,
  lists: readonly TermList[],
  suggestions: readonly Expansion[],
): Promise<MapPoint[]> {
  const selectMostFrequent = (limit: number, getTexts: (list: TermList) => string[]): MapEntry[] =>
    topK(
      lists.flatMap((list) =>
        getTexts(list).map((term) => ({ term, typeId: list.id, count: termIndex.corpus.locate(term).count })),
      ),
      limit,
      ({ count }) => count,
    );
  const allEntries: MapEntry[] = [
    ...selectMostFrequent(maxRejectedTerms, ({ rejected }) => [...rejected.values()]),
    ...suggestions
      .filter(({ score }) => score > minProbability)
      .map(({ term, typeId, count }) => ({ term, typeId, count })),
    ...selectMostFrequent(maxListedTerms, ({ terms }) => terms.map(({ text }) => text)).map((entry) => ({
      ...entry,
      isListed: true,
    })),
  ];
  // Of the entries with the same key, the last is used.
  const entries = [...new Map(allEntries.map((entry) => [getTermKey(entry.term), entry])).values()];
  const features = await Promise.all(
    entries.map(
      async ({ term }) =>
        termIndex.byKey.get(getTermKey(term)) ?? (await termIndex.getTermFeatures([term]))[0],
    ),
  );
  const coordinates = await computeTsne(
    appendTypeAffinities(
      features.map(({ vector }) => vector),
      entries.map(({ typeId, isListed }) => (isListed ? typeId : undefined)),
    ),
  );
  return entries.map(({ term, typeId, count }, i) => ({
    term,
    typeId,
    count,
    x: coordinates[i][0],
    y: coordinates[i][1],
  }));
}
