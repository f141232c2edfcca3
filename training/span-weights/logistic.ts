import { AdamW } from '../../src/lib/adamw.ts';
import { range, sumBy } from '../../src/lib/collections.ts';
import { createSeededRandom } from '../../src/lib/random.ts';
import { addScaled, dot, scale, sigmoid } from '../../src/lib/vector.ts';

const STEP_COUNT = 4000;
const BATCH_SIZE = 256;
const LEARNING_RATE = 0.02;

export interface LogisticExample {
  /** `features[0]` is always 1, for the bias. */
  features: Float32Array;
  isPositive: boolean;
  weight: number;
}

/**
 * Fits a logistic regression on the first `featureCount` features, with `l2Penalty` on all weights except the
 * bias. It uses seeded random minibatches, and returns the mean of the weights over the second half of the
 * steps.
 */
export function fitLogisticRegression(
  examples: readonly LogisticExample[],
  featureCount: number,
  l2Penalty: number,
): Float32Array {
  const random = createSeededRandom(1);
  const meanExampleWeight = sumBy(examples, ({ weight }) => weight) / examples.length;
  const [weights, gradient, averagedWeights] = range(3).map(() => new Float32Array(featureCount));
  const optimizer = new AdamW(weights, LEARNING_RATE, 0);
  for (let step = 0; step < STEP_COUNT; step++) {
    gradient.set(weights);
    scale(gradient, 2 * l2Penalty)[0] = 0;
    for (let i = 0; i < BATCH_SIZE; i++) {
      const { features, isPositive, weight } = examples[Math.floor(random() * examples.length)];
      const residual = sigmoid(dot(weights, features)) - Number(isPositive);
      addScaled(
        gradient,
        features.subarray(0, featureCount),
        (residual * weight) / meanExampleWeight / BATCH_SIZE,
      );
    }
    optimizer.step(gradient);
    if (step >= STEP_COUNT / 2) addScaled(averagedWeights, weights, 2 / STEP_COUNT);
  }
  return averagedWeights;
}
