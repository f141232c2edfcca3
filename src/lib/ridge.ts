import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { addScaled, dot } from './vector.ts';

/** Computes Gram matrices. It reuses the previous call's dot products for vectors that are identical by reference. */
export class GramMatrixCache {
  private indexByVector = new Map<Float32Array, number>();
  private values: Float64Array[] = [];

  compute(vectors: readonly Float32Array[]): Float64Array[] {
    const cachedIndexes = vectors.map((vector) => this.indexByVector.get(vector) ?? -1);
    const values = vectors.map(() => new Float64Array(vectors.length));
    vectors.forEach((vector, i) => {
      for (let j = 0; j <= i; j++)
        values[i][j] = values[j][i] =
          cachedIndexes[i] < 0 || cachedIndexes[j] < 0
            ? dot(vector, vectors[j])
            : this.values[cachedIndexes[i]][cachedIndexes[j]];
    });
    this.indexByVector = new Map(vectors.map((vector, i) => [vector, i]));
    return (this.values = values);
  }
}

/**
 * Factorizes the dual form of ridge regression, which suits fewer `vectors` than dimensions. `vectors` must not be
 * empty. The returned function maps `targets`, one per vector, to weights of shape [dimensions].
 */
export function createRidgeSolver(
  vectors: readonly Float32Array[],
  regularization: number,
  gramCache = new GramMatrixCache(),
): (targets: number[]) => Float32Array {
  const kernel = new Matrix(gramCache.compute(vectors));
  vectors.forEach((_, i) => kernel.set(i, i, kernel.get(i, i) + regularization));
  const solver = new CholeskyDecomposition(kernel);
  return (targets) => {
    const dualCoefficients = solver.solve(Matrix.columnVector(targets));
    const weights = new Float32Array(vectors[0].length);
    vectors.forEach((vector, i) => addScaled(weights, vector, dualCoefficients.get(i, 0)));
    return weights;
  };
}
