import { range, sumBy } from '../../lib/collections.ts';
import { computeDotProducts } from '../../lib/matrix.ts';
import { dot, scale } from '../../lib/vector.ts';

/** Cosine under the inner product xᵀMy, where M down-weights the directions of within-type variance. */
export class MahalanobisSimilarity {
  private readonly productCache = new WeakMap<Float32Array, Float32Array>();
  private readonly matrixRows?: Float32Array[];
  private readonly meanNorm: number;

  /**
   * `matrix` is M, of shape [dimensions, dimensions], and defaults to the identity. `sample` holds unit vectors of the
   * corpus, from which the mean norm is estimated.
   */
  constructor(matrix?: Float32Array, sample: readonly Float32Array[] = []) {
    const size = Math.sqrt(matrix?.length ?? 0);
    this.matrixRows = matrix && range(size).map((row) => matrix.subarray(row * size, (row + 1) * size));
    this.meanNorm = sumBy(sample, (vector) => this.computeNorm(vector)) / sample.length || 1;
  }

  /** Returns the norm of `vector` under M, or 1 if that is 0. */
  computeNorm(vector: Float32Array): number {
    return Math.sqrt(dot(vector, this.applyMatrix(vector))) || 1;
  }

  /**
   * Returns a vector whose dot product with a unit vector x approximates the cosine of x and `vector` under M. The mean
   * norm replaces the norm of x, so M is applied once per type and never to a mention.
   */
  computeDirection(vector: Float32Array): Float32Array {
    return scale(this.applyMatrix(vector).slice(), 1 / (this.computeNorm(vector) * this.meanNorm));
  }

  private applyMatrix(vector: Float32Array): Float32Array {
    const { matrixRows } = this;
    return matrixRows
      ? this.productCache.getOrInsertComputed(vector, () => computeDotProducts(matrixRows, [vector]))
      : vector;
  }
}
