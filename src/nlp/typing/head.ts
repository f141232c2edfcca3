import { computeDotProducts } from '../../lib/matrix.ts';
import { addScaled, dot, logSigmoid, scale, sigmoid } from '../../lib/vector.ts';
import { CONFIG } from '../config.ts';
import type { Prototype } from './prototype.ts';

const {
  logitScale,
  referenceCoherence,
  minCoherence,
  nameWeight,
  zeroShotLogitScale,
  zeroShotLogitPenalty,
  zeroShotNameWeight,
  detectionLogitScale,
  detectionMidpoint,
  shiftScale,
  minGradientProbability,
} = CONFIG.typing.head;

/**
 * "In this context, e is referring to t", for one type t. Without a head, premise x has logit x · weights +
 * bias.
 */
export interface Hypothesis {
  /** The unit vector that identifies the type to the head. */
  anchor: Float32Array;
  weights: Float32Array;
  bias: number;
}

/**
 * The entailment head: one bilinear scorer for all types.
 *
 *   entail(x, h) = x · (h.weights + M h.anchor) + h.bias,   M = shiftScale Σ_k shift_k anchor_kᵀ
 *
 * `x` is the premise, a mention in its context. `NO_TYPE` has logit 0. The anchors are those of the training
 * hypotheses: the gradient of a full matrix M stays in their linear span, so the factorization loses nothing.
 */
export interface Head {
  anchors: Float32Array[];
  /** [anchors, dimensions] */
  shifts: Float32Array;
}

/** The hypothesis index of "none of these types". */
export const NO_TYPE = -1;

/** A premise, with the index of the hypothesis that it entails and the indexes of those that it does not. */
export interface ContrastiveExample {
  premise: Float32Array;
  entailedIndex: number;
  negativeIndexes: readonly number[];
  weight: number;
}

/**
 * Returns a seen type's hypothesis for the choice among types. The scale grows as `coherence` falls, because
 * a broad type's mentions are further from its centroid. A premise's dot product with `nameVector` is its
 * name score.
 */
export function createTypingHypothesis(
  { centroid, direction, coherence }: Prototype,
  nameVector: Float32Array,
  bias = 0,
): Hypothesis {
  const typeScale =
    logitScale * Math.sqrt(referenceCoherence / (minCoherence + (1 - minCoherence) * coherence));
  return {
    anchor: centroid,
    weights: addScaled(scale(direction.slice(), typeScale), nameVector, nameWeight),
    bias,
  };
}

/**
 * Returns a zero-shot type's hypothesis for the choice among types. It ignores `coherence`: pseudo-seeds are
 * selected for being similar, so they do not show how broad the type is. `meanSeenBias` is the mean bias of
 * the seen types.
 */
export function createZeroShotHypothesis(
  { centroid, direction }: Prototype,
  nameVector: Float32Array,
  meanSeenBias: number,
): Hypothesis {
  const weights = addScaled(scale(direction.slice(), zeroShotLogitScale), nameVector, zeroShotNameWeight);
  return { anchor: centroid, weights, bias: meanSeenBias - zeroShotLogitPenalty };
}

/** Returns a type's hypothesis for the choice between that type and `NO_TYPE`. */
export function createDetectionHypothesis({ centroid }: Prototype): Hypothesis {
  const weights = scale(centroid.slice(), detectionLogitScale);
  return { anchor: centroid, weights, bias: -detectionLogitScale * detectionMidpoint };
}

export function createUntrainedHead(hypotheses: readonly Hypothesis[]): Head {
  const anchors = hypotheses.map(({ anchor }) => anchor);
  return { anchors, shifts: new Float32Array(anchors.length * (anchors[0]?.length ?? 0)) };
}

function getRow(matrix: Float32Array, index: number, width: number): Float32Array {
  return matrix.subarray(index * width, (index + 1) * width);
}

/**
 * Returns `hypothesis` with the head's bilinear term added to its weights, so that a premise is scored by one
 * dot product. The head need not have been trained on `hypothesis`.
 */
export function applyHead({ anchors, shifts }: Head, hypothesis: Hypothesis): Hypothesis {
  const weights = hypothesis.weights.slice();
  anchors.forEach((anchor, i) =>
    addScaled(weights, getRow(shifts, i, anchor.length), shiftScale * dot(anchor, hypothesis.anchor)),
  );
  return { ...hypothesis, weights };
}

export function computeEntailmentLogit(premise: Float32Array, { weights, bias }: Hypothesis): number {
  return dot(premise, weights) + bias;
}

/**
 * Returns SEType's pairwise contrastive loss (equation 7): the weighted mean over pairs of an entailed and a
 * negative hypothesis. If `gradient` is given, it is overwritten with the derivative with respect to
 * `head.shifts`.
 */
export function computeContrastiveLoss(
  head: Head,
  hypotheses: readonly Hypothesis[],
  examples: readonly ContrastiveExample[],
  gradient?: Float32Array,
): number {
  const shiftedHypotheses = hypotheses.map((hypothesis) => applyHead(head, hypothesis));
  const weightGradients = hypotheses.map(({ weights }) => new Float32Array(weights.length));
  // An example with several negatives needs every hypothesis's logit, so those are computed as one matrix
  // product.
  const batchedExamples = examples.filter(({ negativeIndexes }) => negativeIndexes.length > 1);
  const batchedProducts = computeDotProducts(
    batchedExamples.map(({ premise }) => premise),
    shiftedHypotheses.map(({ weights }) => weights),
  );
  let nextRow = 0;
  let totalWeight = Number.MIN_VALUE;
  let loss = 0;
  for (const { premise, entailedIndex, negativeIndexes, weight } of examples) {
    const rowOffset = negativeIndexes.length > 1 ? shiftedHypotheses.length * nextRow++ : undefined;
    function computeLogit(index: number): number {
      if (index === NO_TYPE) return 0;
      return rowOffset === undefined
        ? computeEntailmentLogit(premise, shiftedHypotheses[index])
        : batchedProducts[rowOffset + index] + shiftedHypotheses[index].bias;
    }
    const entailedLogit = computeLogit(entailedIndex);
    let logitGradientSum = 0;
    for (const negativeIndex of negativeIndexes) {
      const logitDifference = computeLogit(negativeIndex) - entailedLogit;
      const logitGradient = weight * sigmoid(logitDifference);
      loss -= weight * logSigmoid(-logitDifference);
      totalWeight += weight;
      logitGradientSum += logitGradient;
      if (gradient && negativeIndex !== NO_TYPE && logitGradient > minGradientProbability * weight)
        addScaled(weightGradients[negativeIndex], premise, logitGradient);
    }
    if (gradient && entailedIndex !== NO_TYPE)
      addScaled(weightGradients[entailedIndex], premise, -logitGradientSum);
  }
  if (gradient) {
    gradient.fill(0);
    head.anchors.forEach((anchor, i) => {
      const gradientRow = getRow(gradient, i, anchor.length);
      hypotheses.forEach((hypothesis, index) =>
        addScaled(
          gradientRow,
          weightGradients[index],
          (shiftScale * dot(anchor, hypothesis.anchor)) / totalWeight,
        ),
      );
    });
  }
  return loss / totalWeight;
}
