import { AdamW } from '../../lib/adamw.ts';
import { sumBy, topK } from '../../lib/collections.ts';
import { computeHash32 } from '../../lib/hash.ts';
import { argMax } from '../../lib/vector.ts';
import { CONFIG } from '../config.ts';
import { reportProgress, type TaskContext } from '../task.ts';
import {
  computeContrastiveLoss,
  createUntrainedHead,
  type ContrastiveExample,
  type Head,
  type Hypothesis,
} from './head.ts';
import { buildDetectionExamples, buildTypingExamples, type TypeTrainingData } from './pseudo-labels.ts';
import type { LossCurve } from './training-report.ts';

const {
  typingLearningRatePerMember,
  maxTypingLearningRate,
  detectionLearningRate,
  weightDecay,
  maxEpochs,
  holdOutInterval,
} = CONFIG.typing.training;

export interface TrainedHead {
  head: Head;
  curve: LossCurve;
}

interface TrainingRun {
  hypotheses: readonly Hypothesis[];
  examples: ContrastiveExample[];
  learningRate: number;
  epochCount: number;
  heldOutExamples?: ContrastiveExample[];
}

/** Runs full-batch AdamW from the untrained head. It is deterministic. */
async function runGradientDescent(
  { hypotheses, examples, learningRate, epochCount, heldOutExamples }: TrainingRun,
  task: TaskContext,
): Promise<TrainedHead> {
  const head = createUntrainedHead(hypotheses);
  const optimizer = new AdamW(head.shifts, learningRate, weightDecay);
  const gradient = new Float32Array(head.shifts.length);
  const curve: LossCurve = { training: [], heldOut: [] };
  for (let epoch = 0; epoch <= epochCount; epoch++) {
    await reportProgress(task, 'train');
    if (epoch > 0) optimizer.step(gradient);
    curve.training.push(computeContrastiveLoss(head, hypotheses, examples, gradient));
    if (heldOutExamples) curve.heldOut.push(computeContrastiveLoss(head, hypotheses, heldOutExamples));
  }
  return { head, curve };
}

/** Splits by term, not by mention: the mentions of one term are too similar to reveal overfitting. */
function splitTrainingData(typeData: TypeTrainingData): {
  training: TypeTrainingData;
  heldOut: TypeTrainingData;
} {
  const heldOutCount = Math.floor(typeData.members.length / holdOutInterval);
  const heldOutMembers = topK(typeData.members, heldOutCount, ({ term }) => computeHash32(term.key));
  return {
    training: { ...typeData, members: typeData.members.filter((member) => !heldOutMembers.includes(member)) },
    heldOut: { members: heldOutMembers, pseudoLabeledTerms: [], rejectedTerms: [] },
  };
}

/**
 * Trains the head that chooses among types. A validation run selects the epoch count by the loss on held-out
 * terms, with hypotheses that `createHypothesis` builds without those terms. The final run uses all of
 * `trainingData`.
 */
export async function trainTypingHead(
  trainingData: readonly TypeTrainingData[],
  createHypothesis: (typeData: TypeTrainingData, typeIndex: number) => Hypothesis,
  task: TaskContext,
): Promise<TrainedHead> {
  const meanMemberCount = sumBy(trainingData, ({ members }) => members.length) / trainingData.length;
  const createRun = (runData: readonly TypeTrainingData[], epochCount: number): TrainingRun => ({
    hypotheses: runData.map(createHypothesis),
    examples: buildTypingExamples(runData),
    learningRate: Math.min(maxTypingLearningRate, typingLearningRatePerMember * meanMemberCount),
    epochCount,
  });
  const splits = trainingData.map(splitTrainingData);
  const heldOutExamples = buildTypingExamples(splits.map(({ heldOut }) => heldOut));
  const trainingSplit = splits.map(({ training }) => training);
  const heldOutLosses =
    heldOutExamples.length > 0
      ? (await runGradientDescent({ ...createRun(trainingSplit, maxEpochs), heldOutExamples }, task)).curve
          .heldOut
      : [];
  const epochCount =
    heldOutLosses.length > 0 ? Math.max(1, argMax(heldOutLosses.map((loss) => -loss))) : maxEpochs;
  const { head, curve } = await runGradientDescent(createRun(trainingData, epochCount), task);
  return { head, curve: { ...curve, heldOut: heldOutLosses } };
}

/**
 * Trains the head that chooses between each type and no type. It is separate from the typing head because
 * `backgroundPremises` are random spans that include true mentions, which would add label noise to typing.
 */
export function trainDetectionHead(
  trainingData: readonly TypeTrainingData[],
  hypotheses: readonly Hypothesis[],
  backgroundPremises: readonly Float32Array[],
  task: TaskContext,
): Promise<TrainedHead> {
  const examples = buildDetectionExamples(trainingData, backgroundPremises);
  return runGradientDescent(
    { hypotheses, examples, learningRate: detectionLearningRate, epochCount: maxEpochs },
    task,
  );
}
