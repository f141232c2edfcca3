import { sumBy } from '../lib/collections.ts';
import type { Range, Span } from '../text/document.ts';

export const SPOT_CHECK_SENTENCE_COUNT = 30;
/** The standard normal quantile for a two-sided 95% confidence interval. */
const Z_SCORE = 1.96;

/** A randomly sampled sentence, with its mentions at the time of sampling and the user's review of them. */
export interface CheckedSentence extends Range {
  /** The document's key, from `getDocumentKey`. */
  document: string;
  mentions: (Span & { wrong: boolean })[];
  missed: number;
  checked: boolean;
}

/** The sample proportion `count / total`, and the 95% confidence interval [`low`, `high`] for the corpus. */
export interface ProportionEstimate {
  count: number;
  total: number;
  low: number;
  high: number;
}

/**
 * Computes the Wilson score interval. Errors cluster within sentences, so the sample size is divided by the design
 * effect: the ratio of the observed variance to the binomial variance, at least 1.
 */
function estimateProportion(
  sentences: readonly [count: number, total: number][],
): ProportionEstimate | undefined {
  const [count, total] = [0, 1].map((column) => sumBy(sentences, (pair) => pair[column]));
  if (total === 0) return undefined;
  const proportion = count / total;
  const squaredResidualSum = sumBy(
    sentences,
    ([sentenceCount, sentenceTotal]) => (sentenceCount - proportion * sentenceTotal) ** 2,
  );
  const effectiveSampleSize =
    total / Math.max(1, squaredResidualSum / (total * proportion * (1 - proportion)) || 1);
  const shrinkage = Z_SCORE ** 2 / effectiveSampleSize;
  const center = (proportion + shrinkage / 2) / (1 + shrinkage);
  const margin =
    (Z_SCORE * Math.sqrt((proportion * (1 - proportion) + shrinkage / 4) / effectiveSampleSize)) /
    (1 + shrinkage);
  return { count, total, low: Math.max(0, center - margin), high: Math.min(1, center + margin) };
}

/**
 * Estimates the fraction of predicted mentions that are `wrong`, and the fraction of true mentions that are
 * `missed`.
 */
export function computeSpotCheckResult(sentences: readonly CheckedSentence[]): {
  wrong?: ProportionEstimate;
  missed?: ProportionEstimate;
} {
  const counts = sentences
    .filter(({ checked }) => checked)
    .map(({ mentions, missed }) => ({
      predictedCount: mentions.length,
      wrongCount: mentions.filter(({ wrong }) => wrong).length,
      missedCount: missed,
    }));
  return {
    wrong: estimateProportion(counts.map(({ predictedCount, wrongCount }) => [wrongCount, predictedCount])),
    missed: estimateProportion(
      counts.map(({ predictedCount, wrongCount, missedCount }) => [
        missedCount,
        predictedCount - wrongCount + missedCount,
      ]),
    ),
  };
}
