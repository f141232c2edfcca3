/** Returns the dot product over the first `a.length` elements. `b` may be longer than `a`. */
export function dot(a: Float32Array, b: Float32Array): number {
  // Four accumulators let the CPU pipeline the additions. Declaring them by destructuring makes the loop slower.
  let s0 = 0;
  let s1 = 0;
  let s2 = 0;
  let s3 = 0;
  const unrolledEnd = a.length & ~3;
  for (let i = 0; i < unrolledEnd; i += 4) {
    s0 += a[i] * b[i];
    s1 += a[i + 1] * b[i + 1];
    s2 += a[i + 2] * b[i + 2];
    s3 += a[i + 3] * b[i + 3];
  }
  for (let i = unrolledEnd; i < a.length; i++) s0 += a[i] * b[i];
  return s0 + s1 + s2 + s3;
}

/** Computes `target += factor * source` in place, and returns `target`. */
export function addScaled(target: Float32Array, source: Float32Array, factor = 1): Float32Array {
  const unrolledEnd = source.length & ~3;
  for (let i = 0; i < unrolledEnd; i += 4) {
    target[i] += factor * source[i];
    target[i + 1] += factor * source[i + 1];
    target[i + 2] += factor * source[i + 2];
    target[i + 3] += factor * source[i + 3];
  }
  for (let i = unrolledEnd; i < source.length; i++) target[i] += factor * source[i];
  return target;
}

/** Multiplies `vector` by `factor` in place, and returns it. */
export function scale(vector: Float32Array, factor: number): Float32Array {
  for (let i = 0; i < vector.length; i++) vector[i] *= factor;
  return vector;
}

/** Scales `vector` to the L2 norm `targetNorm`, in place. A zero vector is unchanged. */
export function normalize(vector: Float32Array, targetNorm = 1): Float32Array {
  const norm = Math.sqrt(dot(vector, vector));
  return norm > 0 ? scale(vector, targetNorm / norm) : vector;
}

/** Returns the element-wise mean of `vectors`, which must not be empty. */
export function mean(vectors: readonly Float32Array[]): Float32Array {
  const sum = new Float32Array(vectors[0].length);
  for (const vector of vectors) addScaled(sum, vector);
  return scale(sum, 1 / vectors.length);
}

/** Returns the index of the first maximum of `values`, or -1 if no value exceeds -Infinity. */
export function argMax(values: ArrayLike<number>): number {
  let maxIndex = -1;
  let maxValue = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (values[i] > maxValue) {
      maxValue = values[i];
      maxIndex = i;
    }
  }
  return maxIndex;
}

export function sigmoid(x: number): number {
  return 1 / (1 + Math.exp(-x));
}

export function logSigmoid(x: number): number {
  return Math.min(x, 0) - Math.log1p(Math.exp(-Math.abs(x)));
}

export function softmax(logits: readonly number[]): number[] {
  const maxLogit = Math.max(...logits);
  const exponentials = logits.map((logit) => Math.exp(logit - maxLogit));
  const total = exponentials.reduce((sum, exponential) => sum + exponential, 0);
  return exponentials.map((exponential) => exponential / total);
}
