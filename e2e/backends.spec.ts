// oxlint-disable typescript/unbound-method -- The patches save prototype methods, and call them with an explicit `this`.
import { expect, test } from '@playwright/test';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import {
  computeReferenceCosines,
  getReferenceText,
  referenceSentences,
} from '../src/nlp/encoder/reference.fixture.ts';
import { computeCenteredCosines, matchesReference, SELF_TEST_INPUTS } from '../src/nlp/encoder/self-test.ts';
import {
  addType,
  dropFiles,
  getButton,
  getSuggestionRows,
  openApp,
  openScreen,
  patchWorker,
  recordEncodedSentences,
  waitUntilIdle,
} from './page.ts';

const WASM_BACKEND = { kind: 'wasm', workers: 1, threads: 1 };
const GPU_BACKEND = { kind: 'webgpu', precision: 'fp32' };

const findEncoderScript = () =>
  readdirSync(new URL('../dist/assets', import.meta.url)).find((name) => name.startsWith('encoder.worker'));

/**
 * Runs `calls`, an array of `[method, inputs]` pairs, in a new encoder worker of the build. Returns each
 * call's result.
 */
async function runEncoderCalls(page, model, backend, calls) {
  await page.goto('./');
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('comlink'), 'utf8'));
  return page.evaluate(
    async ({ workerFileName, model, backend, calls }) => {
      const api = Comlink.wrap(new Worker(`assets/${workerFileName}`, { type: 'module' }));
      await api.load(`${location.href}models/${model}/`, backend);
      const results = [];
      for (const call of calls) results.push(await api.encode(...call));
      return results;
    },
    { workerFileName: findEncoderScript(), model, backend, calls },
  );
}

for (const [model, dimensions] of [
  ['accurate', 768],
  ['fast', 384],
]) {
  test(`${model} matches the reference vectors of Python's transformers on both backends, and passes the self-test`, async ({
    page,
  }) => {
    const calls = [
      ['encodeWords', referenceSentences],
      ['encodeTexts', [getReferenceText(model)]],
      ...Object.entries(SELF_TEST_INPUTS),
    ];
    // On WebGPU, the worker throws if any node of a graph cannot run on the GPU.
    const [wasm, gpu] = [
      await runEncoderCalls(page, model, WASM_BACKEND, calls),
      await runEncoderCalls(page, model, GPU_BACKEND, calls),
    ];
    for (const [backendName, [sentences, [text]], minCosine] of [
      ['wasm', wasm, 0.98],
      ['webgpu', gpu, 0.995],
    ]) {
      const cosines = computeReferenceCosines(model, sentences, text);
      console.log(
        `${model} on ${backendName}: words ${cosines.words.toFixed(4)}, text ${cosines.text.toFixed(4)}`,
      );
      expect(Math.min(cosines.words, cosines.text)).toBeGreaterThan(minCosine);
    }
    for (const callIndex of [2, 3]) {
      const cosines = computeCenteredCosines(gpu[callIndex], wasm[callIndex], dimensions);
      console.log(
        `${model}, ${calls[callIndex][0]}: self-test from ${Math.min(...cosines).toFixed(4)} to ${Math.max(...cosines).toFixed(4)}`,
      );
      expect(matchesReference(gpu[callIndex], wasm[callIndex], dimensions)).toBe(true);
    }
  });

  test(`${model} encodes a sentence to identical bytes on WebAssembly, regardless of its batch offset and the thread count`, async ({
    page,
  }) => {
    const sentence = [' The', ' server', ' runs', ' Linux', '.'];
    const calls = [0, 7, 8, 9, 30, 100, 600].map((length) => [
      'encodeWords',
      [sentence, Array(length + 1).fill(' red')],
    ]);
    const [[expected], ...singleThreadResults] = await runEncoderCalls(page, model, WASM_BACKEND, calls);
    const twoThreadResults = await runEncoderCalls(
      page,
      model,
      { ...WASM_BACKEND, threads: 2 },
      calls.slice(0, 2),
    );
    for (const [packed] of [...singleThreadResults, ...twoThreadResults]) expect(packed).toEqual(expected);
  });
}

test('a large batch runs on WebGPU in one pass, and only pooled vectors are read back', async ({
  page,
  context,
}) => {
  const readSizes = [];
  page.on(
    'console',
    (message) => message.text().startsWith('read ') && readSizes.push(Number(message.text().slice(5))),
  );
  await patchWorker(context, 'encoder', () => {
    const { mapAsync } = GPUBuffer.prototype;
    GPUBuffer.prototype.mapAsync = function (mode, ...rest) {
      if (mode === GPUMapMode.READ) console.log(`read ${this.size}`);
      return mapAsync.call(this, mode, ...rest);
    };
  });
  const sentences = Array.from({ length: 40 }, (_, i) => [' See', ` CVE-2021-4${i}228-x86_64.v${i}.tar.gz`]);
  const [gpu] = await runEncoderCalls(page, 'fast', GPU_BACKEND, [['encodeWords', sentences]]);
  // The batch has 8 rows of 256 tokens. Each row yields 64 pooled vectors of 384 4-byte floats.
  expect(readSizes).toEqual([8 * 64 * 384 * 4]);
  const [wasm] = await runEncoderCalls(page, 'fast', WASM_BACKEND, [['encodeWords', sentences]]);
  expect(matchesReference(gpu, wasm, 384)).toBe(true);
});

test('loads the compatibility build of the runtime in a browser without relaxed SIMD', async ({
  page,
  context,
}) => {
  await patchWorker(context, 'encoder', () => {
    const { instantiate } = WebAssembly;
    // LiteRT detects features by instantiating modules of under 100 bytes.
    WebAssembly.instantiate = (bytes, ...rest) =>
      bytes.byteLength < 100 ? Promise.reject(new Error('unsupported')) : instantiate(bytes, ...rest);
  });
  const compatBuildRequest = context.waitForEvent('request', (request) =>
    /compat.*\.wasm/.test(request.url()),
  );
  const [sentences, [text]] = await runEncoderCalls(page, 'fast', WASM_BACKEND, [
    ['encodeWords', referenceSentences],
    ['encodeTexts', [getReferenceText('fast')]],
  ]);
  await compatBuildRequest;
  expect(computeReferenceCosines('fast', sentences, text).words).toBeGreaterThan(0.98);
});

/** Patches that inject a fault into the encoder workers, by description. */
const ENCODER_FAULTS = {
  'the self-test fails': () => {
    const { getMappedRange } = GPUBuffer.prototype;
    GPUBuffer.prototype.getMappedRange = function (...range) {
      const mapped = getMappedRange.apply(this, range);
      if (this.usage & GPUBufferUsage.MAP_READ)
        new Float32Array(mapped).forEach((value, i, values) => i % 8 || (values[i] = -value));
      return mapped;
    };
  },
  'requestAdapter returns null in the encoder worker': () =>
    (GPU.prototype.requestAdapter = async () => null),
  'the device is lost after the first call, and mapAsync hangs': () => {
    let device;
    let readCount = 0;
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (options) {
      return (device = await requestDevice.call(this, options));
    };
    const { mapAsync } = GPUBuffer.prototype;
    GPUBuffer.prototype.mapAsync = function (mode, ...rest) {
      if (mode !== GPUMapMode.READ || ++readCount < 2) return mapAsync.call(this, mode, ...rest);
      return new Promise(() => device.destroy());
    };
  },
};

for (const [fault, encoderPatch] of [[], ...Object.entries(ENCODER_FAULTS)]) {
  test(
    fault
      ? `the page falls back to WebAssembly when ${fault}`
      : 'the page uses WebGPU if the adapter is not a fallback adapter',
    async ({ page, context }) => {
      // Makes the pipeline worker treat the software adapter as a hardware adapter.
      const pipelinePatch = () =>
        Object.defineProperty(GPUAdapterInfo.prototype, 'isFallbackAdapter', { value: false });
      const encodedSentences = await recordEncodedSentences(page, context, { pipelinePatch, encoderPatch });
      await openApp(page);
      await dropFiles(page, { 'note.txt': 'We tested Firefox and Safari.' });
      await addType(page, 'browser', ['Firefox']);
      await getButton(page, 'Find terms').click();
      await expect(getSuggestionRows(page).first()).toContainText('Safari');
      await waitUntilIdle(page);
      await openScreen(page, 'Read');
      await expect(page.locator('mark').first()).toHaveText('Firefox');
      await expect(page.getByRole('banner')).toContainText(fault ? 'Runs on WebAssembly' : 'Runs on WebGPU');
      // A WebGPU call that succeeded is not repeated. One that failed is repeated on WebAssembly.
      const encodeCount = encodedSentences.filter((text) => text === 'We tested Firefox and Safari.').length;
      expect(encodeCount).toBe(!fault || fault.includes('lost') ? 1 : 2);
    },
  );
}
