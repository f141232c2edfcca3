import { beforeEach, expect, it, vi } from 'vitest';
import { computeHash32 } from '../../lib/hash.ts';
import { createSeededRandom } from '../../lib/random.ts';
import { getBackendName } from '../../nlp/encoder/index.ts';
import { openRemoteEncoder } from './remote-encoder.ts';

const DIMENSIONS = 64;
const BACKENDS = [
  { kind: 'webgpu', precision: 'fp16' },
  { kind: 'webgpu', precision: 'fp32' },
  { kind: 'wasm', workers: 2, threads: 1 },
];

/** Amplitude of the uniform noise in the mock GPU's vectors, in quantization steps. */
const noiseByPrecision = vi.hoisted(() => ({}));

function createVectors(words, noise = 0) {
  const valueRandom = createSeededRandom(computeHash32(words.join()));
  const noiseRandom = createSeededRandom(1);
  return Int8Array.from(
    { length: words.length * DIMENSIONS },
    () => 120 * (valueRandom() - 0.5) + noise * (noiseRandom() - 0.5),
  );
}

vi.mock('./encoder-pool.ts', () => ({
  openEncoderPool: (_, { precision }) => ({
    size: 1,
    getInfo: async () => ({ dimensions: DIMENSIONS }),
    encode: async (_method, inputs) =>
      inputs.map((words) => createVectors(words, noiseByPrecision[precision])),
    startAllWorkers() {},
    close() {},
  }),
}));

beforeEach(() => Object.assign(noiseByPrecision, { fp16: 2, fp32: 0 }));

it.each([
  ['fp16 is within tolerance', {}, 2, ['WebGPU, 16-bit']],
  ['fp16 is finite but out of tolerance', { fp16: 30 }, 0, ['WebGPU, 16-bit', 'WebGPU, 32-bit']],
  [
    'fp16 and fp32 are out of tolerance',
    { fp16: 30, fp32: 30 },
    0,
    ['WebGPU, 16-bit', 'WebGPU, 32-bit', 'WebAssembly, 2 threads'],
  ],
])(
  'returns the vectors of the first backend that passes the self-test when %s',
  async (_, noiseOverrides, expectedNoise, expectedBackendNames) => {
    Object.assign(noiseByPrecision, noiseOverrides);
    const backendNames = [];
    const encoder = await openRemoteEncoder('', BACKENDS, (backend) =>
      backendNames.push(getBackendName(backend)),
    );
    const sentences = [[' one', ' two'], [' three']];
    const results = await Promise.all(sentences.map((words) => encoder.encodeWords([words])));
    expect(results).toEqual(sentences.map((words) => [createVectors(words, expectedNoise)]));
    expect(backendNames).toEqual(expectedBackendNames);
  },
);

it('rejects encodeTexts when the last backend fails the self-test', async () => {
  noiseByPrecision.fp16 = 30;
  const encoder = await openRemoteEncoder('', BACKENDS.slice(0, 1));
  await expect(encoder.encodeTexts([[' one']])).rejects.toThrow('self-test');
});
