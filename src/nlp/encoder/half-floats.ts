/** Converts the bit patterns of 16-bit floats in the safetensors type `dtype` to 32-bit floats, without rounding. */
export function decodeHalfFloats(bits: Uint16Array, dtype: 'F16' | 'BF16'): Float32Array {
  if (dtype === 'F16') return new Float32Array(new Float16Array(bits.buffer, bits.byteOffset, bits.length));
  // A bfloat16 is the upper half of a float32.
  const float32Bits = new Uint32Array(bits.length);
  for (let i = 0; i < bits.length; i++) float32Bits[i] = bits[i] << 16;
  return new Float32Array(float32Bits.buffer);
}
