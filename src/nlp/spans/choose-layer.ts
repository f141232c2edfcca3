import { sumBy, topK } from '../../lib/collections.ts';
import { computeHash32 } from '../../lib/hash.ts';
import { argMax, dot, mean, normalize, softmax } from '../../lib/vector.ts';
import { getDefaultLayer, type CustomModel, type CustomModelSelection } from '../../project/model.ts';
import type { EntityType } from '../../project/project.ts';
import { buildTermLists } from '../../project/term-lists.ts';
import type { Doc } from '../../text/document.ts';
import type { Words, WordSpan } from '../../text/words.ts';
import { CONFIG } from '../config.ts';
import { collectDistinctSentences } from '../corpus/corpus-index.ts';
import { TermMatcher } from '../corpus/term-matcher.ts';
import { createSentenceFeatures, fitScaler } from './mention-features.ts';

const { maxSeedsPerType, totalContextCount, maxContextsPerSeed, contextWindowSize } =
  CONFIG.spans.layerSelection;
const { logitScale } = CONFIG.typing.head;

/** Encodes `sentences`, and calls `onLayer` with their packed word vectors after each layer except the last. */
export type LayerEncoder = (
  sentences: readonly Words[],
  onLayer: (packed: Int8Array[]) => void,
) => Promise<void>;

export type ChosenLayer = Pick<CustomModelSelection, 'layer' | 'reason'>;

/** Indexed by [type][seed][mention]. */
type PerSeedMention<T> = T[][][];

/**
 * Samples seed mentions for the `types` that have at least two seeds in `documents`. The sample does not depend on the
 * order of documents, types or seeds.
 */
async function sampleSeedSpans(
  documents: readonly Doc[],
  types: EntityType[],
): Promise<PerSeedMention<WordSpan>> {
  const lists = buildTermLists({ types, decisions: [] });
  const seedsByKey = new Map(
    lists.flatMap(({ id, terms }) =>
      terms.map(({ key }) => [key, { typeId: id, key, spans: [] as WordSpan[] }] as const),
    ),
  );
  const matcher = new TermMatcher(seedsByKey);
  for (const { words } of seedsByKey.size > 0 ? await collectDistinctSentences(documents) : []) {
    for (const { start, end, value: seed } of matcher.match(words)) {
      if (seed.spans.length === maxContextsPerSeed) continue;
      const windowStart = Math.max(0, start - contextWindowSize);
      seed.spans.push({
        words: words.slice(windowStart, end + contextWindowSize),
        start: start - windowStart,
        end: end - windowStart,
      });
    }
  }
  const occurringSeeds = seedsByKey.values().filter(({ spans }) => spans.length > 0);
  const seedsByType = [...Map.groupBy(occurringSeeds, ({ typeId }) => typeId).values()]
    .filter((seeds) => seeds.length >= 2)
    .map((seeds) => topK(seeds, maxSeedsPerType, ({ key }) => computeHash32(key)));
  const contextsPerSeed = Math.max(1, Math.round(totalContextCount / seedsByType.flat().length));
  return seedsByType.map((seeds) => seeds.map(({ spans }) => spans.slice(0, contextsPerSeed)));
}

/** Returns the mean probability of a mention's true type under a nearest-centroid classifier that omits its seed. */
function computeLeaveOneOutScore(mentionVectors: PerSeedMention<Float32Array>): number {
  const computeCentroid = (vectors: readonly Float32Array[]): Float32Array => normalize(mean(vectors));
  const seedVectors = mentionVectors.map((seeds) => seeds.map(computeCentroid));
  const typeCentroids = seedVectors.map(computeCentroid);
  const probabilities = mentionVectors.flatMap((seeds, typeIndex) =>
    seeds.map((mentions, seedIndex) => {
      const centroids = typeCentroids.with(
        typeIndex,
        computeCentroid(seedVectors[typeIndex].toSpliced(seedIndex, 1)),
      );
      const computeProbability = (mention: Float32Array): number =>
        softmax(centroids.map((centroid) => logitScale * dot(mention, centroid)))[typeIndex];
      return sumBy(mentions, computeProbability) / mentions.length;
    }),
  );
  return sumBy(probabilities, (probability) => probability) / probabilities.length;
}

/**
 * Returns the layer whose output best separates the seeds of `types`, or the default layer if fewer than two types have
 * enough seeds in `documents`. `onProgress` receives a fraction from 0 to 1.
 */
export async function chooseLayer(
  { documents, types }: { documents: readonly Doc[]; types: EntityType[] },
  { layers, dimensions }: Pick<CustomModel, 'layers' | 'dimensions'>,
  encodeLayers: LayerEncoder,
  onProgress: (fraction: number) => void,
): Promise<ChosenLayer> {
  const seedSpans = await sampleSeedSpans(documents, types);
  if (seedSpans.length < 2) return { layer: getDefaultLayer(layers), reason: 'usual' };
  const sentences = seedSpans.flat(2).map(({ words }) => words);
  const scores: number[] = [];
  onProgress(0);
  await encodeLayers(sentences, (packed) => {
    const encoded = sentences.map((words, i) => ({ words, packed: packed[i] }));
    const scaler = fitScaler(encoded, dimensions);
    let sentenceIndex = 0;
    // Span vectors do not use the boundary weights, so those are empty.
    const embedNextSpan = (span: WordSpan): Float32Array =>
      createSentenceFeatures(encoded[sentenceIndex++], scaler, new Float32Array()).embedSpan(span);
    scores.push(
      computeLeaveOneOutScore(seedSpans.map((seeds) => seeds.map((spans) => spans.map(embedNextSpan)))),
    );
    onProgress(scores.length / (layers - 1));
  });
  return { layer: argMax(scores) + 1, reason: 'seeds' };
}
