const BETA1 = 0.9;
const BETA2 = 0.999;
const EPSILON = 1e-8;

/** Adam with decoupled weight decay. Each step updates the flat array `weights` in place. */
export class AdamW {
  private readonly weights: Float32Array;
  private readonly learningRate: number;
  private readonly weightDecay: number;
  private readonly firstMoment: Float32Array;
  private readonly secondMoment: Float32Array;
  private stepCount = 0;

  constructor(weights: Float32Array, learningRate: number, weightDecay: number) {
    this.weights = weights;
    this.learningRate = learningRate;
    this.weightDecay = weightDecay;
    this.firstMoment = new Float32Array(weights.length);
    this.secondMoment = new Float32Array(weights.length);
  }

  step(gradient: Float32Array): void {
    const { weights, firstMoment, secondMoment, learningRate, weightDecay } = this;
    this.stepCount++;
    const firstBiasCorrection = 1 / (1 - BETA1 ** this.stepCount);
    const secondBiasCorrection = 1 / (1 - BETA2 ** this.stepCount);
    for (let i = 0; i < weights.length; i++) {
      firstMoment[i] = BETA1 * firstMoment[i] + (1 - BETA1) * gradient[i];
      secondMoment[i] = BETA2 * secondMoment[i] + (1 - BETA2) * gradient[i] * gradient[i];
      const direction =
        (firstMoment[i] * firstBiasCorrection) /
        (Math.sqrt(secondMoment[i] * secondBiasCorrection) + EPSILON);
      weights[i] -= learningRate * (direction + weightDecay * weights[i]);
    }
  }
}
