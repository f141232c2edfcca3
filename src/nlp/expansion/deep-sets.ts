import { dot } from '../../lib/vector.ts';
import { CONFIG } from '../config.ts';
import type { RankerWeights } from '../weights/pretrained-weights.ts';

const { phiUnits, rhoUnits, featureClip } = CONFIG.expansion.deepSets;

/** The network's input for one candidate and one query. */
export interface RankerInput {
  /** [members, pair features]. The comparisons of the candidate with members of the query. */
  pairFeatures: Float32Array[];
  /** The features of the candidate and the entire query. */
  candidateFeatures: Float32Array;
}

/** Views into one flat parameter array. Each unit of `phi` and `rho` holds its input weights, followed by its bias. */
export interface Layers {
  phi: Float32Array[];
  /** The hidden units, followed by one linear unit that is added directly to the score. */
  rho: Float32Array[];
  /** The weight of each hidden unit of `rho` in the score. */
  output: Float32Array;
}

/** Returns the number of inputs of ρ, without the bias. */
function countRhoInputs(pairFeatureCount: number, candidateFeatureCount: number): number {
  return 2 * (pairFeatureCount + phiUnits) + candidateFeatureCount;
}

/** Returns the length of the flat parameter array. */
export function countWeights(pairFeatureCount: number, candidateFeatureCount: number): number {
  return (
    phiUnits * (pairFeatureCount + 1) +
    (rhoUnits + 1) * (countRhoInputs(pairFeatureCount, candidateFeatureCount) + 1) +
    rhoUnits
  );
}

export function createLayerViews(
  parameters: Float32Array,
  pairFeatureCount: number,
  candidateFeatureCount: number,
): Layers {
  let offset = 0;
  const createNextView = (length: number): Float32Array => parameters.subarray(offset, (offset += length));
  return {
    phi: Array.from({ length: phiUnits }, () => createNextView(pairFeatureCount + 1)),
    rho: Array.from({ length: rhoUnits + 1 }, () =>
      createNextView(countRhoInputs(pairFeatureCount, candidateFeatureCount) + 1),
    ),
    output: createNextView(rhoUnits),
  };
}

/**
 * score = ρ(mean φ(pair), max φ(pair), candidate features). Pooling makes the score invariant to the order of
 * the pairs, and allows any number of them. The fields hold the activations of the last call, for
 * backpropagation.
 */
export class DeepSets {
  private readonly weights: RankerWeights;
  readonly layers: Layers;
  /** For each pair, its standardized features followed by the ReLU activations of φ. */
  readonly elements: Float32Array[] = [];
  /**
   * The input of ρ: the means and the maxima of `elements`, the standardized candidate features, and 1 for
   * the bias.
   */
  readonly input: Float32Array;
  /** The softsign activations of ρ. */
  readonly hidden = new Float32Array(rhoUnits);
  private readonly pairFeatureCount: number;

  constructor(weights: RankerWeights) {
    this.weights = weights;
    this.pairFeatureCount = weights.pairFeatureNames.length;
    const candidateFeatureCount = weights.candidateFeatureNames.length;
    this.layers = createLayerViews(weights.values, this.pairFeatureCount, candidateFeatureCount);
    this.input = new Float32Array(countRhoInputs(this.pairFeatureCount, candidateFeatureCount) + 1);
  }

  score(features: RankerInput): number {
    this.pool(features);
    return this.computeOutput();
  }

  /** Applies φ to each pair, and fills `input`. */
  pool({ pairFeatures, candidateFeatures }: RankerInput): void {
    const { input, pairFeatureCount, layers } = this;
    const width = pairFeatureCount + phiUnits;
    input.fill(0, 0, width).fill(-featureClip, width, 2 * width);
    pairFeatures.forEach((pair, pairIndex) => {
      const element = (this.elements[pairIndex] ??= new Float32Array(width));
      for (let i = 0; i < pairFeatureCount; i++) element[i] = this.standardizeFeature(pair[i], i);
      for (let unit = 0; unit < phiUnits; unit++) {
        const unitWeights = layers.phi[unit];
        let sum = unitWeights[pairFeatureCount];
        for (let i = 0; i < pairFeatureCount; i++) sum += unitWeights[i] * element[i];
        element[pairFeatureCount + unit] = sum > 0 ? sum : 0;
      }
      for (let i = 0; i < width; i++) {
        input[i] += element[i] / pairFeatures.length;
        if (element[i] > input[width + i]) input[width + i] = element[i];
      }
    });
    for (let i = 0; i < candidateFeatures.length; i++)
      input[2 * width + i] = this.standardizeFeature(candidateFeatures[i], pairFeatureCount + i);
    input[input.length - 1] = 1;
  }

  /** Applies ρ to `input`, and returns the score. */
  computeOutput(): number {
    const { input, hidden, layers } = this;
    for (let unit = 0; unit < rhoUnits; unit++) {
      const sum = dot(input, layers.rho[unit]);
      hidden[unit] = sum / (1 + Math.abs(sum));
    }
    return dot(hidden, layers.output) + dot(input, layers.rho[rhoUnits]);
  }

  private standardizeFeature(value: number, featureIndex: number): number {
    const zScore = (value - this.weights.mean[featureIndex]) * this.weights.inverseStd[featureIndex];
    return zScore > featureClip ? featureClip : zScore < -featureClip ? -featureClip : zScore;
  }
}
