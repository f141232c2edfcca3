// A packed vector has one signed byte per value, with square-root companding. Resolution is highest near zero, where
// almost all values are, and the range still covers the few outlier dimensions of BERT-family models.

/** The magnitude that the code 127 represents. Larger values are clamped. */
const MAX_MAGNITUDE = 32;

/** The value of each code, at index `code + 128`. */
const DECODE_TABLE = /* @__PURE__ */ Float32Array.from(
  { length: 256 },
  (_, i) => ((i - 128) * Math.abs(i - 128) * MAX_MAGNITUDE) / 127 ** 2,
);

/** Quantizes `vector` into the first `vector.length` bytes of `target`, and returns `target`. */
export function packVector(
  vector: Float32Array,
  target: Int8Array = new Int8Array(vector.length),
): Int8Array {
  for (let i = 0; i < vector.length; i++) {
    const magnitude = Math.min(127, (127 * Math.sqrt(Math.abs(vector[i]) / MAX_MAGNITUDE) + 0.5) | 0);
    // Signs are random, so a branch on them would be mispredicted half the time.
    target[i] = magnitude * (1 - 2 * Number(vector[i] < 0));
  }
  return target;
}

/** Dequantizes one signed byte of a packed vector. */
export function unpackValue(code: number): number {
  return DECODE_TABLE[code + 128];
}

/** Dequantizes row `row` of `packed`, which has shape [rows, dimensions]. */
export function unpackVector(packed: Int8Array, dimensions = packed.length, row = 0): Float32Array {
  const vector = new Float32Array(dimensions);
  for (let i = 0; i < dimensions; i++) vector[i] = unpackValue(packed[row * dimensions + i]);
  return vector;
}
