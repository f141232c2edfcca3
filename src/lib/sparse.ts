/** A vector whose dimensions are strings. A missing key has the value zero. */
export type SparseVector = ReadonlyMap<string, number>;

/** Adds the frequency of each of `items` to `counts`, in place, and returns `counts`. */
export function countFrequencies(
  items: Iterable<string>,
  counts = new Map<string, number>(),
): Map<string, number> {
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

export function sparseDot(a: SparseVector, b: SparseVector): number {
  if (a.size > b.size) return sparseDot(b, a);
  let sum = 0;
  for (const key of a.keys()) {
    const value = b.get(key);
    if (value !== undefined) sum += value * a.get(key)!;
  }
  return sum;
}

/** Scales `vector` to unit L2 norm, in place. */
export function normalizeSparse(vector: Map<string, number>): SparseVector {
  const norm = Math.sqrt(sparseDot(vector, vector));
  vector.forEach((value, key) => vector.set(key, value / norm));
  return vector;
}
