import { addScaled, normalize } from '../../lib/vector.ts';
import type { Range } from '../../text/document.ts';
import { CONFIG } from '../config.ts';
import type { CorpusTerm } from '../corpus/corpus-index.ts';
import type { SentenceFeatures, TermFeatures } from './features.ts';

const { minQuality, minRectifiedFrequency } = CONFIG.spans.phraseQuality;

/** Whether a mined phrase is a complete phrase often enough to be a candidate. */
export function passesQualityFilter(phraseQuality: number, dedupedCount: number): boolean {
  return phraseQuality >= minQuality && phraseQuality * dedupedCount >= minRectifiedFrequency;
}

/** Averages a term's mentions, one at a time, into its corpus-level features (SEType's equation 1). */
export class TermAccumulator {
  private readonly term: CorpusTerm;
  private readonly isMined: boolean;
  private readonly vectorSum: Float32Array;
  private boundarySimilaritySum = 0;
  private boundaryProbabilitySum = 0;
  private mentionCount = 0;

  /**
   * If `isMined` is set, a phrase that occurs once gets no features unless it passes the quality filter, which most do
   * not. `buffer` must be zero-filled, and becomes the term's vector.
   */
  constructor(term: CorpusTerm, isMined: boolean, buffer: Float32Array) {
    this.term = term;
    this.isMined = isMined;
    this.vectorSum = buffer;
  }

  addMention(sentence: SentenceFeatures, range: Range): void {
    const boundaryProbability = Math.exp(sentence.getBoundaryLogProbability(range));
    if (this.isMined && this.term.dedupedCount === 1 && !passesQualityFilter(boundaryProbability, 1)) return;
    addScaled(this.vectorSum, sentence.embedSpan(range));
    this.boundarySimilaritySum += sentence.getBoundarySimilarity(range);
    this.boundaryProbabilitySum += boundaryProbability;
    this.mentionCount++;
  }

  /** Returns the term's features as a one-element array, or an empty array if no mention was accumulated. */
  finalize(): TermFeatures[] {
    const { vectorSum, mentionCount } = this;
    const { key, text, count, dedupedCount } = this.term;
    if (mentionCount === 0) return [];
    return [
      {
        key,
        text,
        count,
        dedupedCount,
        vector: normalize(vectorSum),
        boundarySimilarity: this.boundarySimilaritySum / mentionCount,
        phraseQuality: this.boundaryProbabilitySum / mentionCount,
      },
    ];
  }
}
