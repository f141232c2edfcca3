// Collects statistics of the gold mentions of each labeled corpus, and fits the weights that need only those.
import { inverse, Matrix } from 'ml-matrix';
import type { LabeledSentence } from '../../bench/data.ts';
import { range, sumBy } from '../../src/lib/collections.ts';
import { createSeededRandom, toShuffled } from '../../src/lib/random.ts';
import { addScaled, dot, mean, normalize, scale } from '../../src/lib/vector.ts';
import {
  canBeInsideMention,
  extractBoundaryFeatures,
  PORTABLE_BOUNDARY_FEATURE_COUNT,
} from '../../src/nlp/spans/boundaries.ts';
import type { SentenceFeatures } from '../../src/nlp/spans/features.ts';
import type { TermEmbeddingIndex } from '../../src/nlp/spans/term-embedding-index.ts';
import { buildPremise, computeSenseSimilarity } from '../../src/nlp/typing/senses.ts';
import type { SpanWeights } from '../../src/nlp/weights/weight-files.ts';
import { getPhraseKey } from '../../src/text/lexeme.ts';
import { fitLogisticRegression, type LogisticExample } from './logistic.ts';

/** Per corpus. */
const MAX_BOUNDARY_EXAMPLES = 15_000;
const BOUNDARY_L2_PENALTY = 1e-4;
/** Per corpus. */
const MAX_SCATTER_MENTIONS = 10_000;
/**
 * A term with n mentions contributes n to this power of them, so that frequent terms do not dominate the
 * scatter matrix.
 */
const MENTION_COUNT_EXPONENT = 0.3;
/** Added to the diagonal of the scatter matrix, whose mean is 1. */
const SHRINKAGE = 0.7;
/** Per term. */
const MAX_SENSE_MENTIONS = 12;
/** The fraction of gold mentions whose sense similarity may fall below `minSenseSimilarity`. */
const SENSE_SIMILARITY_QUANTILE = 0.01;

export interface CorpusStatistics {
  boundaryExamples: LogisticExample[];
  /** [dimensions, dimensions]. The within-type scatter of the mentions' premises, scaled to a mean diagonal of 1. */
  scatterMatrix: Float32Array;
  /** The similarity of each sampled mention to the mean of its term's other mentions. */
  senseSimilarities: number[];
}

/** The weights that are fitted on the embeddings of gold mentions, without training a tagger. */
type EmbeddingWeights = Omit<SpanWeights, 'detectorWeights'>;

interface GoldMention {
  key: string;
  label: string;
  vector: Float32Array;
}

/**
 * Samples the gaps between words that are inside a gold span (positive) or at its boundary (negative). Other gaps are
 * excluded, because a corpus may leave the mentions of some types unlabeled.
 */
function sampleBoundaryExamples(
  termIndex: TermEmbeddingIndex,
  sentences: readonly LabeledSentence[],
  sentenceFeatures: readonly SentenceFeatures[],
): LogisticExample[] {
  const gaps = sentences.flatMap(({ spans }, i) =>
    spans.flatMap(({ start, end }) =>
      range(end - start + 1)
        .map((offset) => ({
          sentence: sentenceFeatures[i],
          wordIndex: start + offset,
          isInside: offset > 0 && start + offset < end,
        }))
        .filter(({ sentence, wordIndex }) => canBeInsideMention(sentence, wordIndex)),
    ),
  );
  const sampledGaps = toShuffled(gaps, createSeededRandom(1)).slice(0, MAX_BOUNDARY_EXAMPLES);
  const featureCount = PORTABLE_BOUNDARY_FEATURE_COUNT + 3 * termIndex.cache.encoder.info.dimensions;
  return sampledGaps.map(({ sentence, wordIndex, isInside }) => ({
    features: extractBoundaryFeatures(sentence, wordIndex, new Float32Array(featureCount)),
    isPositive: isInside,
    weight: 1 / sampledGaps.length,
  }));
}

function computeScatterMatrix(
  termIndex: TermEmbeddingIndex,
  mentionsByTerm: readonly GoldMention[][],
): Float32Array {
  const balancedMentions = mentionsByTerm.flatMap((mentions) =>
    mentions.slice(0, Math.round(mentions.length ** MENTION_COUNT_EXPONENT)),
  );
  const sample = toShuffled(balancedMentions, createSeededRandom(1)).slice(0, MAX_SCATTER_MENTIONS);
  const residuals = [...Map.groupBy(sample, ({ label }) => label).values()].flatMap((mentions) => {
    const premises = mentions.map(({ key, vector }) => buildPremise(vector, termIndex.byKey.get(key)));
    const centroid = mean(premises);
    return premises.map((premise) => addScaled(premise.slice(), centroid, -1));
  });
  const { dimensions } = termIndex;
  const columns = range(dimensions).map((i) => Float32Array.from(residuals, (residual) => residual[i]));
  const matrix = new Float32Array(dimensions * dimensions);
  columns.forEach((column, i) => {
    for (let j = 0; j <= i; j++)
      matrix[i * dimensions + j] = matrix[j * dimensions + i] = dot(column, columns[j]);
  });
  return scale(matrix, dimensions / sumBy(columns, (column) => dot(column, column)));
}

function computeSenseSimilarities(mentionsByTerm: readonly GoldMention[][]): number[] {
  return mentionsByTerm.flatMap((mentions) => {
    const vectors = mentions.slice(0, MAX_SENSE_MENTIONS).map(({ vector }) => vector);
    if (vectors.length < 2) return [];
    return vectors.map((vector, i) =>
      computeSenseSimilarity(vector, {
        vector: normalize(mean(vectors.toSpliced(i, 1))),
        dedupedCount: vectors.length - 1,
      }),
    );
  });
}

export async function collectCorpusStatistics(
  termIndex: TermEmbeddingIndex,
  sentences: readonly LabeledSentence[],
): Promise<CorpusStatistics> {
  const sentenceFeatures = await termIndex.featurize(sentences.map(({ words }) => words));
  const mentions = sentences.flatMap(({ words, spans }, i) =>
    spans.map((span): GoldMention => ({
      key: getPhraseKey(words, span),
      label: span.label,
      vector: sentenceFeatures[i].embedSpan(span),
    })),
  );
  const shuffledMentions = toShuffled(mentions, createSeededRandom(1));
  const mentionsByTerm = [...Map.groupBy(shuffledMentions, ({ key, label }) => `${label} ${key}`).values()];
  return {
    boundaryExamples: sampleBoundaryExamples(termIndex, sentences, sentenceFeatures),
    scatterMatrix: computeScatterMatrix(termIndex, mentionsByTerm),
    senseSimilarities: computeSenseSimilarities(mentionsByTerm),
  };
}

/** Returns the inverse of the mean scatter matrix of `corpora`, after shrinkage. */
function fitMahalanobisMatrix(corpora: readonly CorpusStatistics[]): Float32Array {
  const meanScatter = mean(corpora.map(({ scatterMatrix }) => scatterMatrix));
  const dimensions = Math.sqrt(meanScatter.length);
  const regularizedScatter = Matrix.from1DArray(dimensions, dimensions, meanScatter).add(
    Matrix.eye(dimensions, dimensions, SHRINKAGE),
  );
  return Float32Array.from(inverse(regularizedScatter).to1DArray());
}

/**
 * All `corpora` have equal weight. If `isPortable` is true, the weights that are specific to one encoder are
 * omitted.
 */
export function fitEmbeddingWeights(
  corpora: readonly CorpusStatistics[],
  isPortable: boolean,
): EmbeddingWeights {
  const boundaryExamples = corpora.flatMap((corpus) => corpus.boundaryExamples);
  const quantiles = corpora.map(
    ({ senseSimilarities }) =>
      senseSimilarities.toSorted((a, b) => a - b)[
        Math.floor(SENSE_SIMILARITY_QUANTILE * senseSimilarities.length)
      ],
  );
  const minSenseSimilarity = isPortable
    ? Math.min(...quantiles)
    : sumBy(quantiles, (quantile) => quantile) / quantiles.length;
  return {
    mahalanobisMatrix: isPortable ? undefined : fitMahalanobisMatrix(corpora),
    boundaryWeights: fitLogisticRegression(
      boundaryExamples,
      isPortable ? PORTABLE_BOUNDARY_FEATURE_COUNT : boundaryExamples[0].features.length,
      BOUNDARY_L2_PENALTY,
    ),
    minSenseSimilarity: Number(minSenseSimilarity.toFixed(3)),
  };
}
