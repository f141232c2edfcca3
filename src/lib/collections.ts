/**
 * Caches the results of `compute` in two generations of up to `generationSize` entries each. When the current
 * generation is full, it replaces the previous one, which evicts only the keys that were unused for a whole generation.
 * A hit is usually one `Map` lookup. An exact LRU cache, which also updates a recency list, is 2.5 times slower per hit.
 */
export function memoize<V>(generationSize: number, compute: (key: string) => V): (key: string) => V {
  let current = new Map<string, V>();
  let previous = new Map<string, V>();
  return (key) => {
    let value = current.get(key);
    if (value !== undefined) return value;
    value = previous.get(key) ?? compute(key);
    if (current.size >= generationSize) [previous, current] = [current, new Map<string, V>()];
    current.set(key, value);
    return value;
  };
}

/** Splits `items` into consecutive batches of total weight at most `maxWeight`. A heavier item forms a batch alone. */
export function createBatches<T>(
  items: Iterable<T>,
  maxWeight: number,
  getWeight: (item: T) => number = () => 1,
): T[][] {
  const batches: T[][] = [];
  let remainingWeight = -Infinity;
  for (const item of items) {
    const weight = getWeight(item);
    if (weight > remainingWeight) {
      batches.push([]);
      remainingWeight = maxWeight;
    }
    batches[batches.length - 1].push(item);
    remainingWeight -= weight;
  }
  return batches;
}

export function sumBy<T>(items: Iterable<T>, getValue: (item: T) => number): number {
  let sum = 0;
  for (const item of items) sum += getValue(item);
  return sum;
}

export function range(length: number): number[] {
  const numbers: number[] = [];
  for (let i = 0; i < length; i++) numbers.push(i);
  return numbers;
}

/** Returns the indexes of the `count` highest `scores`, in descending order of score. The order is stable. */
export function findTopIndexes(scores: ArrayLike<number>, count: number): number[] {
  const indexes: number[] = [];
  let minScore: number | undefined;
  function truncateIndexes(): void {
    indexes.sort((a, b) => scores[b] - scores[a]).splice(count);
    minScore = scores[indexes[count - 1]];
  }
  // Few of the later scores exceed `minScore`, so only a small fraction of the indexes is ever sorted.
  for (let i = 0; i < scores.length; i++) {
    if ((minScore === undefined || scores[i] > minScore) && indexes.push(i) > 2 * count + 16)
      truncateIndexes();
  }
  truncateIndexes();
  return indexes;
}

/** Returns the `count` highest-scoring `items`, in descending order of score. The order is stable. */
export function topK<T>(items: readonly T[], count: number, getScore: (item: T) => number): T[] {
  return findTopIndexes(items.map(getScore), count).map((i) => items[i]);
}

/** Compares by UTF-16 code units, so that the order does not depend on the locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/**
 * Binary search for the index of the first item that satisfies `predicate`, or `items.length` if none does.
 * `predicate` must be true for all later items too.
 */
export function findLowerBound<T>(items: readonly T[], predicate: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (predicate(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}
