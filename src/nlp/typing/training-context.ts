import { sumBy } from '../../lib/collections.ts';
import { dot } from '../../lib/vector.ts';
import { getPhraseKey } from '../../text/lexeme.ts';
import { CONFIG } from '../config.ts';
import type { TermFeatures } from '../spans/features.ts';
import { MahalanobisSimilarity } from '../spans/mahalanobis-similarity.ts';
import type { TermEmbeddingIndex } from '../spans/term-embedding-index.ts';
import type { TaskContext } from '../task.ts';
import type { PromptTemplate } from './names.ts';
import type { Prototype } from './prototype.ts';
import { buildPremise } from './senses.ts';
import type { LearnedType } from './type-classifier.ts';
import { TypeNameScorer } from './type-name-scorer.ts';

const { backgroundSpanCount, similaritySampleSize, minWordCount } = CONFIG.typing.context;

/** The training inputs that depend on the corpus and not on the types. */
export interface TrainingContext {
  termIndex: TermEmbeddingIndex;
  nameScorer: TypeNameScorer;
  similarity: MahalanobisSimilarity;
  /** Random spans of the corpus, each with its term key. */
  backgroundSpans: { key: string; premise: Float32Array }[];
  /** The number of words in the corpus's sample. */
  wordCount: number;
}

export async function createTrainingContext(
  termIndex: TermEmbeddingIndex,
  template: PromptTemplate,
  task: TaskContext,
): Promise<TrainingContext> {
  const nameScorer = await TypeNameScorer.create(termIndex, template, task);
  const spans = termIndex.sampleSpans(backgroundSpanCount);
  const backgroundSpans = (await termIndex.embedSpans(spans)).map((mentionVector, i) => {
    const key = getPhraseKey(spans[i].words, spans[i]);
    return { key, premise: buildPremise(mentionVector, termIndex.byKey.get(key)) };
  });
  const sample = backgroundSpans.slice(0, similaritySampleSize).map(({ premise }) => premise);
  return {
    termIndex,
    nameScorer,
    similarity: new MahalanobisSimilarity(termIndex.weights.mahalanobisMatrix, sample),
    backgroundSpans,
    wordCount: sumBy(termIndex.corpus.sample, (sentence) => sentence.words.length),
  };
}

/**
 * Returns the relative frequency of `terms` in the corpus, and the mean similarity of random spans to a
 * prototype.
 */
export function computeTypeStatistics(
  { backgroundSpans, wordCount }: TrainingContext,
  terms: readonly TermFeatures[],
  { direction }: Prototype,
): Pick<LearnedType, 'relativeFrequency' | 'backgroundSimilarity'> {
  return {
    relativeFrequency:
      (1 + sumBy(terms, ({ dedupedCount }) => dedupedCount)) / Math.max(wordCount, minWordCount),
    backgroundSimilarity:
      sumBy(backgroundSpans, ({ premise }) => dot(premise, direction)) / backgroundSpans.length || 0,
  };
}
