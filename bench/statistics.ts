/** Returns the element-wise mean of `rows`, which have equal lengths. */
export function averageRows(rows: readonly number[][]): number[] {
  return rows[0].map((_, i) => rows.reduce((sum, row) => sum + row[i], 0) / rows.length);
}

/** For an even number of `values`, returns the larger of the two middle ones. */
export function computeMedian(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
