import { dot } from './vector.ts';

type Vectors = readonly Float32Array[];

/**
 * Writes the dot products of the four `rows` starting at `row` with the two `columns` starting at `column` to `target`.
 * In JavaScript a typed-array read costs more than the arithmetic, so the loop reuses each value that it reads.
 */
function computeBlockProducts(
  rows: Vectors,
  row: number,
  columns: Vectors,
  column: number,
  target: Float32Array,
): void {
  const [a, b, c, d] = [rows[row], rows[row + 1], rows[row + 2], rows[row + 3]];
  const [u, v] = [columns[column], columns[column + 1]];
  let au = 0;
  let av = 0;
  let bu = 0;
  let bv = 0;
  let cu = 0;
  let cv = 0;
  let du = 0;
  let dv = 0;
  for (let i = 0; i < u.length; i++) {
    const x = u[i];
    const y = v[i];
    let value = a[i];
    au += value * x;
    av += value * y;
    value = b[i];
    bu += value * x;
    bv += value * y;
    value = c[i];
    cu += value * x;
    cv += value * y;
    value = d[i];
    du += value * x;
    dv += value * y;
  }
  const sums = [au, av, bu, bv, cu, cv, du, dv];
  for (let i = 0; i < sums.length; i++)
    target[(row + (i >> 1)) * columns.length + column + (i & 1)] = sums[i];
}

/** Returns the dot product of each row with each column, in row-major shape [rows.length, columns.length]. */
export function computeDotProducts(rows: Vectors, columns: Vectors): Float32Array {
  const products = new Float32Array(rows.length * columns.length);
  const [blockRowEnd, blockColumnEnd] = [rows.length & ~3, columns.length & ~1];
  for (let row = 0; row < rows.length; row++) {
    if (row < blockRowEnd && row % 4 === 0)
      for (let column = 0; column < blockColumnEnd; column += 2)
        computeBlockProducts(rows, row, columns, column, products);
    for (let column = row < blockRowEnd ? blockColumnEnd : 0; column < columns.length; column++)
      products[row * columns.length + column] = dot(rows[row], columns[column]);
  }
  return products;
}

/**
 * Returns `count` zero vectors that share one buffer. Scanning them is three times faster than scanning
 * separate arrays.
 */
export function allocateContiguousVectors(count: number, length: number): Float32Array[] {
  const buffer = new Float32Array(count * length);
  return Array.from({ length: count }, (_, i) => buffer.subarray(i * length, (i + 1) * length));
}
