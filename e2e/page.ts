import { expect } from '@playwright/test';
import { readFile } from 'node:fs/promises';

export const getButton = (page, name) => page.getByRole('main').getByRole('button', { name, exact: true });
export const openScreen = (page, name) => page.getByRole('navigation').getByRole('button', { name }).click();
export const getSuggestionRows = (page) =>
  page.getByRole('table', { name: 'Suggestions' }).locator('tbody tr');
/** Waits until no foreground task runs. A background task may still be running. */
export const waitUntilIdle = (page) => expect(page.locator('[data-activity=idle]')).toBeAttached();
export const parseJsonLines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** Opens the app and selects the model `fast`. */
export async function openApp(page) {
  await page.goto('./');
  await page.getByRole('radio', { name: 'Fast' }).check();
}

/** Dispatches a `drop` event on `target`. `files` maps each file name to its content. */
export async function dispatchFileDrop(page, files, target = page.locator('.drop-zone')) {
  const entries = Object.entries(files).map(([name, content]) => [
    name,
    Buffer.from(content).toString('base64'),
  ]);
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, base64] of entries) transfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
    return transfer;
  }, entries);
  await target.dispatchEvent('drop', { dataTransfer });
}

/** Calls `dispatchFileDrop`, and waits until the drop zone shows no import in progress. */
export async function dropFiles(page, files, target?) {
  await dispatchFileDrop(page, files, target);
  await expect(page.getByText('Drop files here')).toBeVisible();
}

/**
 * Prepends `patches` to the script of each `${workerName}.worker`. They are serialized, so they cannot be
 * closures.
 */
export function patchWorker(context, workerName, ...patches) {
  return context.route(`**/${workerName}.worker*`, async (route) => {
    const response = await route.fetch();
    const statements = patches.filter(Boolean).map((patch) => `(${patch})();`);
    // `patchNestedWorkers` starts workers from blob URLs, which the Content Security Policy forbids.
    const headers = { ...response.headers(), 'content-security-policy': '' };
    await route.fulfill({ response, headers, body: statements.join('') + (await response.text()) });
  });
}

/**
 * Runs inside a worker, and prepends `patches` to the script of each worker that it starts. Playwright cannot
 * route the requests of nested workers.
 */
function patchNestedWorkers(patches) {
  const createModuleUrl = (code) => URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
  const patchUrl = createModuleUrl(patches.map((patch) => `(${patch})();`).join(''));
  globalThis.Worker = class extends Worker {
    constructor(url, options) {
      super(createModuleUrl(`import '${patchUrl}'; import '${url}';`), options);
    }
  };
}

/**
 * Returns an array that receives each sentence that the pipeline worker sends to an encoder worker.
 * `pipelinePatch` and `encoderPatch` run at the start of those workers.
 */
export async function recordEncodedSentences(page, context, { pipelinePatch, encoderPatch = () => {} } = {}) {
  const sentences = [];
  await page.exposeFunction('onEncode', (texts) => sentences.push(...texts));
  await page.addInitScript(() => {
    globalThis.channel = new BroadcastChannel('encode');
    channel.onmessage = ({ data }) => onEncode(data);
  });
  const reportInputs = () =>
    addEventListener('message', ({ data }) => {
      if (data.path?.[0] !== 'encode') return;
      const [method, inputs] = data.argumentList.map(({ value }) => value);
      if (method === 'encodeWords')
        new BroadcastChannel('encode').postMessage(inputs.map((words) => words.join('').trim()));
    });
  await patchWorker(
    context,
    'pipeline',
    pipelinePatch,
    `() => (${patchNestedWorkers})(${JSON.stringify([reportInputs, encoderPatch].map(String))})`,
  );
  return sentences;
}

/**
 * Records the method of each `call` message that the page sends to a pipeline worker while no element matches
 * `stopSelector`. Call it before navigating. Returns a function that resolves to the recorded methods.
 */
export async function recordPipelineCalls(page, stopSelector) {
  await page.addInitScript((stopSelector) => {
    globalThis.pipelineCalls = [];
    globalThis.Worker = class extends Worker {
      constructor(url, options) {
        super(url, options);
        if (!String(url).includes('pipeline.worker')) return;
        const postMessage = this.postMessage.bind(this);
        this.postMessage = (message, transferables) => {
          // Comlink's encoding of `api.call(callId, method, args, hasListener)`.
          if (message.path?.[0] === 'call' && !document.querySelector(stopSelector))
            globalThis.pipelineCalls.push(message.argumentList[1].value);
          postMessage(message, transferables);
        };
      }
    };
  }, stopSelector);
  return () => page.evaluate(() => globalThis.pipelineCalls);
}

export async function addType(page, name, seeds = []) {
  await getButton(page, 'Add a type').click();
  await page
    .getByLabel(/^Name of type/)
    .last()
    .fill(name);
  await page
    .getByLabel(/^Seeds of type/)
    .last()
    .fill(seeds.join(', '));
}

/** Clicks the button `buttonName`, and returns the text of the file that it downloads. */
export async function downloadText(page, buttonName) {
  const [download] = await Promise.all([
    page.waitForEvent('download', { timeout: 120_000 }),
    getButton(page, buttonName).click(),
  ]);
  return readFile(await download.path(), 'utf8');
}

/**
 * Returns the text and spans of each document on the Read screen, from the DOM. Offsets are in code points.
 */
export async function getRenderedDocuments(page) {
  await expect(page.locator('.read[aria-busy=false]:not(:has([aria-busy=true]))')).toBeVisible();
  return page.locator('.document-text').evaluateAll((paragraphs) =>
    paragraphs.map((paragraph) => {
      const spans = [];
      let end = 0;
      for (const node of paragraph.childNodes) {
        const start = end;
        end += [...node.textContent].length;
        if (node.nodeName === 'MARK') spans.push({ start, end, label: node.dataset.type });
      }
      return { text: paragraph.textContent, spans };
    }),
  );
}

export async function pressKeys(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Opens the sample with the model `fast`, and waits for its first round. */
export async function openSample(page) {
  await openApp(page);
  await getButton(page, 'Try the sample').click();
  await expect(getSuggestionRows(page)).toHaveCount(20);
  await waitUntilIdle(page);
}

/** Returns the mentions that are rendered inside `locator`, each as "text: type". */
export const getRenderedMentions = (locator) =>
  locator
    .locator('mark[data-type]')
    .evaluateAll((marks) => marks.map((mark) => `${mark.textContent}: ${mark.dataset.type}`));
