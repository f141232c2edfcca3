import {
  computeCalibrationError,
  computeTaggingScores,
  computeTypingScores,
  markCorrectPredictions,
} from '../../src/nlp/evaluation/metrics.ts';
import type { Pipeline } from '../../src/nlp/pipeline.ts';
import type { EntityType, Supervision } from '../../src/project/project.ts';
import { DEFAULT_THRESHOLD, filterByThreshold, type Doc, type Mention } from '../../src/text/document.ts';

const getTypeNames = (types: readonly EntityType[]): string[] => types.map(({ name }) => name);

/** Returns copies of `documents` with only the spans whose label is one of `types`. */
export function filterSpansByType(documents: readonly Doc[], types: readonly EntityType[]): Doc[] {
  const typeNames = getTypeNames(types);
  return documents.map((document) => ({
    ...document,
    spans: document.spans.filter(({ label }) => typeNames.includes(label)),
  }));
}

/** Returns [micro-F1, macro-F1]. `predictions` has one mention for each span of `goldDocuments`, in order. */
export function computeTypingF1(goldDocuments: readonly Doc[], predictions: readonly Mention[][]): number[] {
  const { micro, macro } = computeTypingScores(
    goldDocuments.flatMap(({ spans }) => spans.map(({ label }) => label)),
    predictions.flat().map(({ label }) => label),
  );
  return [micro, macro];
}

/** Returns [F1, precision, recall] over `types`, for the `predictions` that score at least `threshold`. */
export function computeTaggingF1(
  goldDocuments: readonly Doc[],
  predictions: readonly Mention[][],
  types: readonly EntityType[],
  threshold = DEFAULT_THRESHOLD,
): number[] {
  const { f1, precision, recall } = computeTaggingScores(
    goldDocuments.map(({ spans }) => spans),
    predictions.map((mentions) => filterByThreshold(mentions, threshold)),
    getTypeNames(types),
  );
  return [f1, precision, recall];
}

/** Returns the expected calibration error of the scores of `predictions`. */
export function measureCalibrationError(
  goldDocuments: readonly Doc[],
  predictions: readonly Mention[][],
): number {
  const goldSpans = goldDocuments.map(({ spans }) => spans);
  return computeCalibrationError(markCorrectPredictions(goldSpans, predictions));
}

/** Trains on `supervision`, and returns the typing micro-F1 on the gold spans of its types. */
export async function evaluateTyping(
  pipeline: Pipeline,
  supervision: Supervision,
  goldDocuments: readonly Doc[],
): Promise<number> {
  const documents = filterSpansByType(goldDocuments, supervision.types);
  return computeTypingF1(documents, await pipeline.classifySpans(supervision, documents))[0];
}

/** Trains on `supervision`, and returns the tagging F1 over its types at the default threshold. */
export async function evaluateTagging(
  pipeline: Pipeline,
  supervision: Supervision,
  goldDocuments: readonly Doc[],
): Promise<number> {
  const settings = { ...supervision, threshold: DEFAULT_THRESHOLD };
  const predictions = await pipeline.tagDocuments(settings, goldDocuments);
  return computeTaggingF1(goldDocuments, predictions, supervision.types)[0];
}
