// The throughput baseline: the stock (unmodified) feature-extraction pipeline of transformers.js.
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build, defaultClientConditions } from 'vite';
import { downloadFile } from '../../src/cli/models/download.ts';
import { buildHubUrl } from '../../src/cli/models/hub.ts';
import { runInTab, startWorker } from './browser.ts';

const SITE_DIRECTORY = resolve('.cache/stock');
const MODEL_REPOSITORY = 'Xenova/all-MiniLM-L6-v2';
const MODEL_REVISION = '751bff37182d3f1213fa05d7196b954e230abad9';
const SHA256_BY_PATH = {
  'config.json': '7135149f7cffa1a573466c6e4d8423ed73b62fd2332c575bf738a0d033f70df7',
  'tokenizer.json': 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
  'tokenizer_config.json': '9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3',
  'onnx/model_quantized.onnx': 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
};

/** Downloads the stock model and bundles stock.worker.ts, both into `SITE_DIRECTORY`. */
export async function installStockPipeline(): Promise<void> {
  for (const [path, sha256] of Object.entries(SHA256_BY_PATH))
    await downloadFile(
      {
        url: buildHubUrl(MODEL_REPOSITORY, MODEL_REVISION, path),
        path: join(SITE_DIRECTORY, 'models', MODEL_REPOSITORY, path),
        sha256,
      },
      () => undefined,
    );
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    resolve: { conditions: ['onnxruntime-web-use-extern-wasm', ...defaultClientConditions] },
    build: {
      outDir: SITE_DIRECTORY,
      emptyOutDir: false,
      modulePreload: false,
      rolldownOptions: { input: 'bench/speed/stock.worker.ts', output: { entryFileNames: 'stock.js' } },
    },
  });
  writeFileSync(join(SITE_DIRECTORY, 'index.html'), '<title>Stock</title>');
}

/** Encodes `warmUpTexts` once, and returns the seconds to encode `timedTexts` with each of `batchSizes`. */
export function timeStockPipeline(
  warmUpTexts: string[],
  timedTexts: string[],
  threadCount: number,
  batchSizes: number[],
): Promise<number[]> {
  return runInTab(async ({ page }) => {
    const callWorker = await startWorker(page, 'stock.js');
    await callWorker('loadModel', MODEL_REPOSITORY, threadCount);
    await callWorker('timeEncoding', warmUpTexts, batchSizes[0]);
    const durations: number[] = [];
    for (const batchSize of batchSizes)
      durations.push(await callWorker('timeEncoding', timedTexts, batchSize));
    return durations;
  }, SITE_DIRECTORY);
}
