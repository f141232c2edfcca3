import { computeDotProducts } from './matrix.ts';
import { createSeededRandom } from './random.ts';
import { shouldYield, yieldToEventLoop } from './scheduling.ts';

const PERPLEXITY = 15;
const STEP_COUNT = 300;
/** Attraction is multiplied by `factor` in the first `stepCount` steps, so that clusters form before they spread. */
const EARLY_EXAGGERATION = { stepCount: 80, factor: 6 };
const MOMENTUM = 0.8;
/** The kernel's precision is found by bisection of [0, `MAX_PRECISION`]. */
const MAX_PRECISION = 80;
const BISECTION_STEP_COUNT = 12;
/** Added to each logit so that its exponential stays within the range of float32. Normalization cancels it. */
const LOGIT_OFFSET = 40;
/** Rows of the similarity matrix that are computed between yields. */
const ROW_BATCH_SIZE = 16;

/** Converts `row`, the cosines of point `pointIndex`, to neighbor probabilities of about `PERPLEXITY`, in place. */
function convertToProbabilities(row: Float32Array, pointIndex: number): void {
  const cosines = row.slice();
  const targetEntropy = Math.log(Math.min(PERPLEXITY, row.length / 3));
  for (let step = 0, low = 0, high = MAX_PRECISION; step < BISECTION_STEP_COUNT; step++) {
    const precision = (low + high) / 2;
    let sum = 0;
    let weightedLogitSum = 0;
    for (let j = 0; j < row.length; j++) {
      const affinity = j === pointIndex ? 0 : Math.exp(precision * (cosines[j] - 1) + LOGIT_OFFSET);
      row[j] = affinity;
      sum += affinity;
      weightedLogitSum += affinity * (precision * (cosines[j] - 1) + LOGIT_OFFSET);
    }
    for (let j = 0; j < row.length; j++) row[j] /= sum || 1;
    if (Math.log(sum) - weightedLogitSum / sum > targetEntropy) low = precision;
    else high = precision;
  }
}

/** Exact t-SNE, for up to about 1,000 unit `vectors`. Returns [x, y] for each vector, scaled to [0, 1]. */
export async function computeTsne(vectors: readonly Float32Array[]): Promise<[number, number][]> {
  const pointCount = vectors.length;
  const probabilities = new Float32Array(pointCount * pointCount);
  for (let i = 0; i < pointCount; i += ROW_BATCH_SIZE) {
    probabilities.set(computeDotProducts(vectors.slice(i, i + ROW_BATCH_SIZE), vectors), i * pointCount);
    for (let row = i; row < Math.min(pointCount, i + ROW_BATCH_SIZE); row++)
      convertToProbabilities(probabilities.subarray(row * pointCount, (row + 1) * pointCount), row);
    if (shouldYield()) await yieldToEventLoop();
  }
  const random = createSeededRandom(1);
  const points = Float64Array.from({ length: 2 * pointCount }, () => (random() - 0.5) / 100);
  const [velocities, attractions, repulsions] = [0, 1, 2].map(() => new Float64Array(2 * pointCount));
  for (let step = 0; step < STEP_COUNT; step++) {
    let kernelSum = 0;
    for (let i = 0; i < pointCount; i++) {
      for (let j = 0; j < i; j++) {
        const dx = points[2 * i] - points[2 * j];
        const dy = points[2 * i + 1] - points[2 * j + 1];
        const kernel = 1 / (1 + dx * dx + dy * dy);
        const attraction = (probabilities[i * pointCount + j] + probabilities[j * pointCount + i]) * kernel;
        const repulsion = kernel * kernel;
        kernelSum += 2 * kernel;
        attractions[2 * i] += attraction * dx;
        attractions[2 * i + 1] += attraction * dy;
        attractions[2 * j] -= attraction * dx;
        attractions[2 * j + 1] -= attraction * dy;
        repulsions[2 * i] += repulsion * dx;
        repulsions[2 * i + 1] += repulsion * dy;
        repulsions[2 * j] -= repulsion * dx;
        repulsions[2 * j + 1] -= repulsion * dy;
      }
    }
    const exaggeration = step < EARLY_EXAGGERATION.stepCount ? EARLY_EXAGGERATION.factor : 1;
    for (let k = 0; k < points.length; k++) {
      velocities[k] =
        MOMENTUM * velocities[k] -
        attractions[k] / 2 +
        (pointCount * repulsions[k]) / (kernelSum || 1) / exaggeration;
      points[k] += velocities[k];
    }
    attractions.fill(0);
    repulsions.fill(0);
    if (shouldYield()) await yieldToEventLoop();
  }
  const [xs, ys] = [0, 1].map((axis) => {
    const values = points.filter((_, k) => k % 2 === axis);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return values.map((value) => (high > low ? (value - low) / (high - low) : 0.5));
  });
  return vectors.map((_, i) => [xs[i], ys[i]]);
}
