import { sumBy } from '../../lib/collections.ts';
import type { Span } from '../../text/document.ts';
import { CONFIG } from '../config.ts';
import type { Scores } from './report-types.ts';

const { calibrationBinCount, averagePrecisionDepth } = CONFIG.evaluation.metrics;

function computeScores(correctCount: number, predictedCount: number, goldCount: number): Scores {
  return {
    precision: correctCount / predictedCount || 0,
    recall: correctCount / goldCount || 0,
    f1: (2 * correctCount) / (predictedCount + goldCount) || 0,
  };
}

/**
 * Scores typing with the spans given. `gold` and `predicted` have one label for each span. Micro-F1 equals
 * accuracy, and macro-F1 is the unweighted mean over the labels that occur in either list.
 */
export function computeTypingScores(
  gold: readonly string[],
  predicted: readonly string[],
): { micro: number; macro: number } {
  const correct = gold.filter((label, i) => label === predicted[i]);
  const distinctLabels = new Set([...gold, ...predicted]);
  const countLabel = (labels: readonly string[], label: string): number =>
    labels.filter((other) => other === label).length;
  const computeF1 = (label: string): number =>
    computeScores(countLabel(correct, label), countLabel(predicted, label), countLabel(gold, label)).f1;
  return {
    micro: correct.length / gold.length,
    macro: sumBy(distinctLabels, computeF1) / distinctLabels.size,
  };
}

/**
 * Scores tagging by exact match of boundaries and label, micro-averaged over `labels`. `gold` and `predicted`
 * have one list of spans for each document.
 */
export function computeTaggingScores(
  gold: readonly Span[][],
  predicted: readonly Span[][],
  labels: readonly string[],
): Scores {
  const isScored = ({ label }: Span): boolean => labels.includes(label);
  const predictions = markCorrectPredictions(gold, predicted).filter(isScored);
  const correctCount = predictions.filter(({ isCorrect }) => isCorrect).length;
  return computeScores(correctCount, predictions.length, gold.flat().filter(isScored).length);
}

/**
 * Returns the expected calibration error: over equal-width score bins, the absolute difference between a
 * bin's mean score and its accuracy, weighted by the bin's size.
 */
export function computeCalibrationError(
  predictions: readonly { score: number; isCorrect: boolean }[],
): number {
  const bins = Map.groupBy(predictions, ({ score }) =>
    Math.min(calibrationBinCount - 1, Math.floor(score * calibrationBinCount)),
  );
  const totalError = sumBy(bins.values(), (bin) =>
    Math.abs(sumBy(bin, ({ score, isCorrect }) => score - Number(isCorrect))),
  );
  return totalError / predictions.length || 0;
}

/**
 * Flattens `predicted`, and marks each span as correct if its document has a `gold` span with the same
 * boundaries and label. Both have one list of spans for each document.
 */
export function markCorrectPredictions<S extends Span>(
  gold: readonly Span[][],
  predicted: readonly S[][],
): (S & { isCorrect: boolean })[] {
  const getSpanKey = ({ start, end, label }: Span): string => [start, end, label].join();
  return predicted.flatMap((spans, i) => {
    const goldKeys = new Set(gold[i].map(getSpanKey));
    return spans.map((span) => ({ ...span, isCorrect: goldKeys.has(getSpanKey(span)) }));
  });
}

/**
 * Returns the average precision of the first `depth` ranks. `relevance` says whether the item at each rank is
 * relevant. The sum of precisions is divided by the smaller of `depth` and `relevantCount`, the number of all
 * relevant items.
 */
export function computeAveragePrecision(
  relevance: readonly boolean[],
  relevantCount: number,
  depth = averagePrecisionDepth,
): number {
  let hitCount = 0;
  let precisionSum = 0;
  relevance.slice(0, depth).forEach((isRelevant, rank) => {
    if (isRelevant) precisionSum += ++hitCount / (rank + 1);
  });
  return precisionSum / Math.min(depth, relevantCount) || 0;
}
