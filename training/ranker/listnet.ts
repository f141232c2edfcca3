// Trains NESE's Deep Sets network with the ListNet loss.
import { AdamW } from '../../src/lib/adamw.ts';
import { createBatches, range, sumBy } from '../../src/lib/collections.ts';
import { createSeededRandom, toShuffled, type Random } from '../../src/lib/random.ts';
import { addScaled, logSigmoid, mean, scale, sigmoid, softmax } from '../../src/lib/vector.ts';
import { CONFIG } from '../../src/nlp/config.ts';
import { CANDIDATE_FEATURE_NAMES } from '../../src/nlp/expansion/candidate-features.ts';
import {
  countWeights,
  createLayerViews,
  DeepSets,
  type Layers,
  type RankerInput,
} from '../../src/nlp/expansion/deep-sets.ts';
import { PAIR_FEATURE_NAMES } from '../../src/nlp/expansion/pair-features.ts';
import type { RankerWeights } from '../../src/nlp/weights/pretrained-weights.ts';

const { phiUnits, rhoUnits } = CONFIG.expansion.deepSets;

const EPOCH_COUNT = 3;
/** In lists. */
const BATCH_SIZE = 8;
const LEARNING_RATE = 0.004;
const WEIGHT_DECAY = 0.7;
/** Applies to the input of ρ. */
const DROPOUT_RATE = 0.3;
/** Dropout masks are precomputed. The entries of a list use consecutive masks from a random offset. */
const DROPOUT_MASK_COUNT = 997;
/**
 * The weight of a pointwise logistic loss. ListNet constrains only score differences, and this calibrates the
 * scores as logits.
 */
const POINTWISE_LOSS_WEIGHT = 3;
/** The means and standard deviations of the features are estimated on one entry in this many. */
const SCALER_SAMPLE_STRIDE = 10;
/** A feature whose standard deviation does not exceed this is treated as constant. */
const MIN_STANDARD_DEVIATION = 1e-4;

export interface LabeledList {
  entries: readonly RankerInput[];
  /** One for each of `entries`. */
  isRelevant: readonly boolean[];
}

/**
 * Backpropagates `scoreGradient` through the last forward pass of `network`, and adds the result to
 * `gradient`. That pass had `pairCount` pairs, and multiplied the input of ρ by `dropoutMask`.
 */
function accumulateGradient(
  network: DeepSets,
  pairCount: number,
  scoreGradient: number,
  dropoutMask: Float32Array,
  gradient: Layers,
): void {
  const { layers, input, hidden, elements } = network;
  const elementWidth = elements[0].length;
  const pairFeatureCount = elementWidth - phiUnits;
  const meanPoolGradient = new Float32Array(phiUnits);
  const maxPoolGradient = new Float32Array(phiUnits);
  addScaled(gradient.output, hidden, scoreGradient);
  for (let unit = 0; unit <= rhoUnits; unit++) {
    // The derivative of softsign is (1 - |activation|)². The last unit is linear.
    const delta =
      scoreGradient * (unit < rhoUnits ? layers.output[unit] * (1 - Math.abs(hidden[unit])) ** 2 : 1);
    addScaled(gradient.rho[unit], input, delta);
    for (let i = 0; i < phiUnits; i++) {
      meanPoolGradient[i] += delta * layers.rho[unit][pairFeatureCount + i];
      maxPoolGradient[i] += delta * layers.rho[unit][elementWidth + pairFeatureCount + i];
    }
  }
  for (let unit = 0; unit < phiUnits; unit++) {
    const column = pairFeatureCount + unit;
    let maxPairIndex = 0;
    for (let pairIndex = 1; pairIndex < pairCount; pairIndex++)
      if (elements[pairIndex][column] > elements[maxPairIndex][column]) maxPairIndex = pairIndex;
    for (let pairIndex = 0; pairIndex < pairCount; pairIndex++) {
      const element = elements[pairIndex];
      if (element[column] <= 0) continue;
      const delta =
        (dropoutMask[column] * meanPoolGradient[unit]) / pairCount +
        (pairIndex === maxPairIndex ? dropoutMask[elementWidth + column] * maxPoolGradient[unit] : 0);
      const unitGradient = gradient.phi[unit];
      for (let i = 0; i < pairFeatureCount; i++) unitGradient[i] += delta * element[i];
      unitGradient[pairFeatureCount] += delta;
    }
  }
}

/**
 * Returns ListNet's top-one cross-entropy plus the pointwise loss, and adds the derivative of that sum to
 * `gradient`.
 */
export function computeListLoss(
  network: DeepSets,
  { entries, isRelevant }: LabeledList,
  getDropoutMask: (entryIndex: number) => Float32Array,
  gradient: Layers,
): number {
  function runForwardPass(entryIndex: number): number {
    network.pool(entries[entryIndex]);
    const { input } = network;
    const dropoutMask = getDropoutMask(entryIndex);
    for (let i = 0; i < input.length - 1; i++) input[i] *= dropoutMask[i];
    return network.computeOutput();
  }
  const scores = entries.map((_, i) => runForwardPass(i));
  const probabilities = softmax(scores);
  const relevantCount = sumBy(isRelevant, Number);
  const pointwiseWeight = POINTWISE_LOSS_WEIGHT / entries.length;
  return sumBy(range(entries.length), (i) => {
    const target = isRelevant[i] ? 1 / relevantCount : 0;
    const scoreGradient =
      (relevantCount > 0 ? probabilities[i] - target : 0) +
      pointwiseWeight * (sigmoid(scores[i]) - Number(isRelevant[i]));
    // The network holds the activations of only one entry, so they are recomputed.
    runForwardPass(i);
    accumulateGradient(network, entries[i].pairFeatures.length, scoreGradient, getDropoutMask(i), gradient);
    return (
      -target * Math.log(probabilities[i]) -
      pointwiseWeight * logSigmoid(isRelevant[i] ? scores[i] : -scores[i])
    );
  });
}

/**
 * Returns random parameters, with the feature statistics of `lists`. A disabled or constant feature gets an
 * `inverseStd` of 0.
 */
function initializeWeights(
  lists: readonly LabeledList[],
  pairFeatureNames: string[],
  isEnabled: (featureName: string) => boolean,
  random: Random,
): RankerWeights {
  const candidateFeatureNames = [...CANDIDATE_FEATURE_NAMES];
  const featureNames = [...pairFeatureNames, ...candidateFeatureNames];
  const sample = lists.flatMap(({ entries }) =>
    entries
      .filter((_, i) => i % SCALER_SAMPLE_STRIDE === 0)
      .map(({ pairFeatures, candidateFeatures }, i) =>
        Float32Array.of(...pairFeatures[i % pairFeatures.length], ...candidateFeatures),
      ),
  );
  const means = mean(sample);
  const inverseStd = means.map((featureMean, i) => {
    const standardDeviation = Math.sqrt(sumBy(sample, (row) => (row[i] - featureMean) ** 2) / sample.length);
    return standardDeviation > MIN_STANDARD_DEVIATION && isEnabled(featureNames[i])
      ? 1 / standardDeviation
      : 0;
  });
  const weightCount = countWeights(pairFeatureNames.length, candidateFeatureNames.length);
  const values = Float32Array.from(range(weightCount), () => 2 * random() - 1);
  const { phi, rho, output } = createLayerViews(
    values,
    pairFeatureNames.length,
    candidateFeatureNames.length,
  );
  for (const unitWeights of [...phi, ...rho, output]) scale(unitWeights, 1 / Math.sqrt(unitWeights.length));
  rho[rhoUnits].fill(0);
  return { pairFeatureNames, candidateFeatureNames, mean: means, inverseStd, values };
}

/**
 * Returns the mean of the weights over the second half of the steps. `enabledFeatures` restricts the
 * features, for an ablation.
 */
export function trainRanker(
  lists: readonly LabeledList[],
  pairFeatureNames = PAIR_FEATURE_NAMES,
  enabledFeatures?: readonly string[],
): RankerWeights {
  const random = createSeededRandom(1);
  const weights = initializeWeights(
    lists,
    pairFeatureNames,
    (name) => enabledFeatures?.includes(name) ?? true,
    random,
  );
  const network = new DeepSets(weights);
  const gradient = new Float32Array(weights.values.length);
  const gradientViews = createLayerViews(
    gradient,
    pairFeatureNames.length,
    weights.candidateFeatureNames.length,
  );
  const optimizer = new AdamW(weights.values, LEARNING_RATE, WEIGHT_DECAY);
  const dropoutMasks = range(DROPOUT_MASK_COUNT).map(() =>
    network.input.map(() => (random() < DROPOUT_RATE ? 0 : 1 / (1 - DROPOUT_RATE))),
  );
  const batches = range(EPOCH_COUNT).flatMap(() => createBatches(toShuffled(lists, random), BATCH_SIZE));
  const averagedStepCount = Math.ceil(batches.length / 2);
  const averagedValues = new Float32Array(weights.values.length);
  batches.forEach((batch, step) => {
    gradient.fill(0);
    for (const list of batch) {
      const maskOffset = Math.floor(random() * DROPOUT_MASK_COUNT);
      computeListLoss(
        network,
        list,
        (i) => dropoutMasks[(maskOffset + i) % DROPOUT_MASK_COUNT],
        gradientViews,
      );
    }
    optimizer.step(gradient);
    if (step >= batches.length - averagedStepCount)
      addScaled(averagedValues, weights.values, 1 / averagedStepCount);
  });
  return { ...weights, values: averagedValues };
}
