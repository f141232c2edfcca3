// Measures F1 as a function of the number of decisions that a simulated user has made.
import { range, sumBy } from '../../src/lib/collections.ts';
import { createSeededRandom } from '../../src/lib/random.ts';
import type { Supervision } from '../../src/project/project.ts';
import { indexLabelsByKey } from '../../training/sets/term-labels.ts';
import { evaluateNearestCentroid } from '../accuracy/cumulative-ablation.ts';
import { evaluateTagging, evaluateTyping } from '../accuracy/metrics.ts';
import { simulateReviewRound } from '../simulated-user.ts';
import { averageRows } from '../statistics.ts';
import type { Column } from '../table.ts';
import type { ExpansionExperiment } from './experiment.ts';

const ROUND_SIZE = 20;
/** The points of the learning curve. */
export const DECISION_COUNTS = [0, 20, 40, 100, 200, 300];
/** The point at which the noisy users and the nearest-centroid baseline are compared. */
const REFERENCE_DECISION_COUNT = 200;
/** The probability that a noisy user's decision is incorrect. */
const ERROR_RATE = 0.1;
const NOISY_USER_COUNT = 3;

export const formatRowTitle = (decisionCount: number): string => `${decisionCount} decisions`;

export async function measureReview(experiment: ExpansionExperiment): Promise<Column> {
  const { pipeline, seenTypes, goldDocuments, goldTerms } = experiment;
  const goldLabels = indexLabelsByKey(goldTerms);
  async function simulateReview(
    decisionCount: number,
    shouldMakeError?: () => boolean,
  ): Promise<Supervision> {
    let supervision: Supervision = { types: seenTypes, decisions: [] };
    for (let round = 0; round * ROUND_SIZE < decisionCount; round++)
      supervision = await simulateReviewRound(pipeline, supervision, goldLabels, ROUND_SIZE, shouldMakeError);
    return supervision;
  }
  const evaluateSupervision = async (supervision: Supervision): Promise<number[]> => [
    await evaluateTyping(pipeline, supervision, goldDocuments),
    await evaluateTagging(pipeline, supervision, goldDocuments),
  ];

  const { decisions } = await simulateReview(Math.max(...DECISION_COUNTS));
  const truncateDecisions = (count: number): Supervision => ({
    types: seenTypes,
    decisions: decisions.slice(0, count),
  });
  const column: Column = {};
  for (const count of DECISION_COUNTS)
    column[formatRowTitle(count)] = await evaluateSupervision(truncateDecisions(count));
  const noisyScores: number[][] = [];
  for (const random of range(NOISY_USER_COUNT).map(createSeededRandom)) {
    const noisySupervision = await simulateReview(REFERENCE_DECISION_COUNT, () => random() < ERROR_RATE);
    noisyScores.push(await evaluateSupervision(noisySupervision));
  }
  const referenceSupervision = truncateDecisions(REFERENCE_DECISION_COUNT);
  const [centroidMicroF1] = await evaluateNearestCentroid(pipeline, referenceSupervision, goldDocuments);
  const acceptedCount = sumBy(referenceSupervision.decisions, ({ answer }) => Number(answer === 'accept'));
  return {
    ...column,
    [`${REFERENCE_DECISION_COUNT}, one in ten of them wrong`]: averageRows(noisyScores),
    [`${REFERENCE_DECISION_COUNT}, prototypes of the same terms`]: [centroidMicroF1],
    [`Accepted, of the first ${REFERENCE_DECISION_COUNT}`]: [acceptedCount / REFERENCE_DECISION_COUNT],
  };
}
