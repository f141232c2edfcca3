// The accuracy of the default configuration, through the pipeline's public methods and without review.
import { range } from '../../src/lib/collections.ts';
import type { EntityType } from '../../src/project/project.ts';
import { MIN_SCORE, type Mention } from '../../src/text/document.ts';
import { averageRows } from '../statistics.ts';
import type { Column } from '../table.ts';
import type { AccuracyExperiment } from './experiment.ts';
import { computeTaggingF1, computeTypingF1, filterSpansByType, measureCalibrationError } from './metrics.ts';

/** Each fold removes the seeds of a different subset of the seen types. */
const FOLD_COUNT = 3;
const SINGLE_TYPE_SEED_COUNT = 3;
const THRESHOLDS = [0.05, 0.1, 0.4, 0.6, 0.8];

const removeSeeds = (type: EntityType): EntityType => ({ ...type, seeds: [] });

export async function measureTyping(experiment: AccuracyExperiment): Promise<Column> {
  const { pipeline, goldDocuments, seenTypes, types: allTypes } = experiment;
  async function evaluateTypes(types: EntityType[]): Promise<{ f1: number[]; calibrationError: number }> {
    const documents = filterSpansByType(goldDocuments, types);
    const predictions = await pipeline.classifySpans({ types, decisions: [] }, documents);
    return {
      f1: computeTypingF1(documents, predictions),
      calibrationError: measureCalibrationError(documents, predictions),
    };
  }
  const closedScores = await evaluateTypes(seenTypes);
  const openScores = await evaluateTypes(allTypes);
  const foldScores: number[][] = [];
  for (const fold of range(FOLD_COUNT)) {
    const foldTypes = seenTypes.map((type, i) => (i % FOLD_COUNT === fold ? removeSeeds(type) : type));
    foldScores.push((await evaluateTypes(foldTypes)).f1);
  }
  return {
    Closed: closedScores.f1,
    Open: openScores.f1,
    'Closed, a third of the types without seeds': averageRows(foldScores),
    'Open, no seeds at all': (await evaluateTypes(allTypes.map(removeSeeds))).f1,
    'Calibration error, closed and open': [closedScores.calibrationError, openScores.calibrationError],
  };
}

export async function measureTagging(experiment: AccuracyExperiment): Promise<Column> {
  const { pipeline, goldDocuments, seenTypes, types: allTypes } = experiment;
  const predictMentions = (types: EntityType[]): Promise<Mention[][]> =>
    pipeline.tagDocuments({ types, decisions: [], threshold: MIN_SCORE }, goldDocuments);
  const scoreSeenTypes = (predictions: Mention[][], threshold?: number): number[] =>
    computeTaggingF1(goldDocuments, predictions, seenTypes, threshold);
  const seenTypePredictions = await predictMentions(seenTypes);
  const column: Column = {
    'Seen types': scoreSeenTypes(seenTypePredictions),
    'The same, with name-only types added': scoreSeenTypes(await predictMentions(allTypes)),
    'Seen types, without their seeds': scoreSeenTypes(await predictMentions(seenTypes.map(removeSeeds))),
  };
  const singleTypeScores: number[][] = [];
  for (const type of seenTypes) {
    const predictions = await predictMentions([
      { ...type, seeds: type.seeds.slice(0, SINGLE_TYPE_SEED_COUNT) },
    ]);
    singleTypeScores.push(computeTaggingF1(goldDocuments, predictions, [type]));
  }
  column['One type with three seeds'] = averageRows(singleTypeScores);
  for (const threshold of THRESHOLDS)
    column[`Seen types, threshold ${threshold}`] = scoreSeenTypes(seenTypePredictions, threshold);
  column['Calibration error'] = [measureCalibrationError(goldDocuments, seenTypePredictions)];
  return column;
}
