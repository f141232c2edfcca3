import { compareRanges } from '../../project/corrections.ts';
import type { Context, Range, Span } from '../../text/document.ts';
import { CONFIG } from '../config.ts';
import { computeTaggingScores } from './metrics.ts';
import type { ConfusionCell, QualityReport, TypeQuality } from './report-types.ts';

const { maxExamplesPerCell, contextCharacters } = CONFIG.evaluation.confusion;

export interface EvaluatedDocument {
  /** The document's index in the project. */
  index: number;
  text: string;
  gold: Span[];
  predicted: Span[];
}

/**
 * Returns a range of `text` with its context. Where the context is truncated, "…" replaces the partial word.
 */
function extractContext(text: string, { start, end }: Range): Context {
  const contextStart = Math.max(0, start - contextCharacters);
  const contextEnd = end + contextCharacters;
  return {
    before: contextStart > 0 ? text.slice(contextStart, start).replace(/^\S*/, '…') : text.slice(0, start),
    mention: text.slice(start, end),
    after: contextEnd < text.length ? text.slice(end, contextEnd).replace(/\S*$/, '…') : text.slice(end),
  };
}

const getRangeKey = ({ start, end }: Range): string => `${start} ${end}`;

/**
 * Returns the non-empty cells. A boundary error counts twice: as a false negative and as a false positive.
 */
function buildConfusionMatrix(documents: readonly EvaluatedDocument[]): ConfusionCell[] {
  const cells = new Map<string, ConfusionCell>();
  for (const { index, text, gold, predicted } of documents) {
    const unmatchedPredictions = new Map(predicted.map((span) => [getRangeKey(span), span]));
    const goldByRange = Map.groupBy(gold, getRangeKey);
    const goldPairs = gold.map((span) => {
      const rangeKey = getRangeKey(span);
      const prediction = unmatchedPredictions.get(rangeKey);
      // A range may have two gold labels. The prediction is paired with the one that it equals.
      const matchesOtherLabel =
        prediction &&
        prediction.label !== span.label &&
        goldByRange.get(rangeKey)!.some(({ label }) => label === prediction.label);
      if (!matchesOtherLabel) unmatchedPredictions.delete(rangeKey);
      return { ...span, predictedLabel: (!matchesOtherLabel && prediction?.label) || '' };
    });
    const falsePositives = Array.from(unmatchedPredictions.values(), (span) => ({
      ...span,
      label: '',
      predictedLabel: span.label,
    }));
    for (const { start, end, label, predictedLabel } of [...goldPairs, ...falsePositives].sort(
      compareRanges,
    )) {
      const cell = cells.getOrInsertComputed(JSON.stringify([label, predictedLabel]), (): ConfusionCell => ({
        gold: label,
        predicted: predictedLabel,
        count: 0,
        examples: [],
      }));
      if (cell.count++ < maxExamplesPerCell)
        cell.examples.push({ index, start, end, context: extractContext(text, { start, end }) });
    }
  }
  return [...cells.values()];
}

/**
 * Scores the predictions of `documents` for each of `labels` and overall, and builds their confusion matrix.
 */
export function buildQualityReport(
  documents: readonly EvaluatedDocument[],
  labels: readonly string[],
): QualityReport {
  const gold = documents.map((document) => document.gold);
  const predicted = documents.map((document) => document.predicted);
  const goldByLabel = Map.groupBy(gold.flat(), ({ label }) => label);
  return {
    // A type without any gold span was probably not annotated, so it is excluded from the overall scores.
    overall: computeTaggingScores(
      gold,
      predicted,
      labels.filter((label) => goldByLabel.has(label)),
    ),
    types: new Map(
      labels.map((label): [string, TypeQuality] => [
        label,
        { ...computeTaggingScores(gold, predicted, [label]), goldCount: goldByLabel.get(label)?.length ?? 0 },
      ]),
    ),
    confusion: buildConfusionMatrix(documents),
  };
}
