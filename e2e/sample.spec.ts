import { expect, test } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { range } from '../src/lib/collections.ts';
import {
  addType,
  downloadText,
  dropFiles,
  getButton,
  getRenderedDocuments,
  getSuggestionRows,
  openApp,
  openScreen,
  parseJsonLines,
  recordPipelineCalls,
  waitUntilIdle,
} from './page.ts';

const countChunkFiles = (page) =>
  page.evaluate(async () => {
    const directory = await (await navigator.storage.getDirectory()).getDirectoryHandle('vectors');
    return (await Array.fromAsync(directory.keys())).filter((name) => name.endsWith('.vectors')).length;
  });

test('opens the sample in one click, reviews, trains and tags it, with same-origin requests only', async ({
  page,
  context,
  baseURL,
}) => {
  const requests = [];
  context.on('request', (request) =>
    requests.push(`${request.method()} ${request.url().replace('blob:', '')}`),
  );
  await page.goto('./');
  await getButton(page, 'Try the sample').click();
  await expect(getSuggestionRows(page)).toHaveCount(20);
  const isSoftwareAdapter = await page.evaluate(
    async () => (await navigator.gpu.requestAdapter())?.info.isFallbackAdapter ?? true,
  );
  await expect(
    page.getByText(isSoftwareAdapter ? /Runs on WebAssembly, \d+ thread/ : 'Runs on WebGPU'),
  ).toBeVisible();
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);

  const [firstTerm, secondTerm, thirdTerm] = await getSuggestionRows(page)
    .locator('.term bdi')
    .allTextContents();
  await page.keyboard.press('a');
  await page.keyboard.press('r');
  await expect(page.getByRole('region', { name: 'Contexts' }).locator('mark').first()).toHaveText(thirdTerm, {
    ignoreCase: true,
  });
  await expect(getButton(page, `Reject ${secondTerm}`)).toHaveAttribute('aria-pressed', 'true');
  await getButton(page, 'Next round').dblclick({ delay: 100 });
  await expect(page.getByRole('heading', { name: 'Round 2' })).toBeVisible();
  expect(await getSuggestionRows(page).locator('.term bdi').allTextContents()).not.toContain(thirdTerm);
  expect(JSON.parse(await downloadText(page, 'Download .json'))).toContainEqual(
    expect.objectContaining({
      name: 'programming language',
      seeds: expect.arrayContaining(['Python', firstTerm]),
    }),
  );

  await openScreen(page, 'Train');
  const [initialLoss, finalLoss] = (await page.locator('figcaption').first().textContent())
    .match(/\d+\.\d+/g)
    .map(Number);
  expect(finalLoss).toBeLessThan(initialLoss);

  await getButton(page, 'Read the documents').click();
  const renderedDocuments = await getRenderedDocuments(page);
  await expect(
    page.getByRole('article', { name: 'ISS-1002' }).locator('mark[data-type="file format"]'),
  ).toHaveText('CSV');
  await expect(page.getByRole('article', { name: 'ISS-1003' }).locator('mark[data-type=version]')).toHaveText(
    '2.1.3',
  );
  const mentions = parseJsonLines(await downloadText(page, 'Download mentions'));
  expect(mentions).toHaveLength(300);
  expect(mentions.slice(0, 20)).toMatchObject(renderedDocuments);

  expect(requests).toContainEqual(expect.stringContaining('models/accurate/model.json'));
  expect(requests.filter((request) => !request.startsWith(`GET ${baseURL}`))).toEqual([]);
});

/** The pipeline methods that the Set up screen calls for seed completions and pattern previews. */
const SETUP_LOOKUP_METHODS = ['findCompletions', 'previewPattern'];

test('opening Review on the sample makes one pipeline call before the first round is rendered', async ({
  page,
}) => {
  const getPipelineCalls = await recordPipelineCalls(page, 'table[aria-label=Suggestions]');
  await openApp(page);
  await getButton(page, 'Try the sample').click();
  await expect(getSuggestionRows(page)).toHaveCount(20);
  const methods = await getPipelineCalls();
  expect(methods.filter((method) => !SETUP_LOOKUP_METHODS.includes(method))).toEqual(['startReview']);
});

test('updates the highlights when a zero-shot type is added, renamed or given seeds, and when the threshold changes', async ({
  page,
}) => {
  const getMentionTexts = async (label) => {
    const renderedDocuments = await getRenderedDocuments(page);
    return renderedDocuments.flatMap(({ text, spans }) =>
      spans
        .filter((span) => !label || span.label === label)
        .map(({ start, end }) => [...text].slice(start, end).join('')),
    );
  };
  const submitField = async (label, text) => {
    await page.getByLabel(label, { exact: true }).fill(text);
    await page.keyboard.press('Enter');
  };
  await openApp(page);
  await dropFiles(page, {
    'issues.jsonl': readFileSync(new URL('../public/sample/issues.jsonl', import.meta.url)),
  });
  await addType(page, 'browser', ['Firefox', 'Chrome']);
  await expect(page.getByText('300 documents')).toBeVisible();
  await openScreen(page, 'Read');
  expect(await getMentionTexts()).not.toContain('2.1.3');

  await submitField('Name of a new type', 'Browser');
  await expect(page.getByText('Two types are named "Browser"')).toBeVisible();
  await submitField('Name of a new type', 'version');
  expect(await getMentionTexts('version')).toContain('2.1.3');
  await submitField('Name of version', 'operating system');
  expect(await getMentionTexts('operating system')).toContain('Ubuntu');
  expect(await getMentionTexts()).not.toContain('2.1.3');

  await getButton(page, 'Ubuntu').click();
  await getButton(page, 'Linux').click();
  await getButton(page, 'Accept 2 seeds').click();
  const mentionsBefore = await getMentionTexts();
  await expect(page.locator('mark[title^="operating system: a seed"]').first()).toBeVisible();

  await page.getByLabel('Threshold').fill('0.7');
  const mentionsAfter = await getMentionTexts();
  expect(mentionsAfter.length).toBeGreaterThan(0);
  expect(mentionsAfter.length).toBeLessThan(mentionsBefore.length);
  const mentions = parseJsonLines(await downloadText(page, 'Download mentions'));
  expect(mentions.slice(0, 20)).toMatchObject(await getRenderedDocuments(page));
  expect(
    Math.min(...mentions.flatMap(({ spans }) => spans.map(({ score }) => score))),
  ).toBeGreaterThanOrEqual(0.7);
});

test('shows the remaining time, cancels, resumes, and persists decisions across a reload', async ({
  page,
}) => {
  // Ten copies of the sample with distinct sentences, so that encoding lasts long enough to cancel on any
  // machine.
  const sampleDocuments = parseJsonLines(
    readFileSync(new URL('../public/sample/issues.jsonl', import.meta.url), 'utf8'),
  );
  const lines = range(10).flatMap((copyIndex) =>
    sampleDocuments.map(({ text }) =>
      JSON.stringify({ text: text.replace(/(^|\n|\. )/g, `$1Case ${copyIndex}: `) }),
    ),
  );
  await openApp(page);
  await dropFiles(page, { 'many.jsonl': lines.join('\n') });
  await addType(page, 'browser', ['Firefox', 'Chrome']);
  await getButton(page, 'Find terms').click();
  await expect(page.getByText('ranked on a sample')).toBeVisible();
  await page.waitForFunction(() => /about \d+ seconds? left/.test(document.body.textContent));
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText('Cancelled.')).toBeVisible();
  // Only the encoder calls in flight, at most the worker count plus one, may still write a chunk. Without the
  // cancellation there would be dozens more.
  const chunkCount = await countChunkFiles(page);
  await page.waitForTimeout(5000);
  expect(await countChunkFiles(page)).toBeLessThanOrEqual(chunkCount + 3);
  await page.getByRole('button', { name: 'Resume' }).click();
  await expect.poll(() => countChunkFiles(page)).toBeGreaterThan(chunkCount + 4);
  await getSuggestionRows(page)
    .first()
    .getByRole('button', { name: /^Accept/ })
    .click();
  // The columns after the status are removed, because variants depend on how much of the corpus is encoded.
  const downloadTermsCsv = async () =>
    (await downloadText(page, 'Download .csv')).replace(/(,seed|,accepted),.*/g, '$1');
  const termsCsv = await downloadTermsCsv();
  expect(termsCsv).toContain(',accepted');

  await page.reload();
  await expect(page.getByText('3,000 documents')).toBeVisible();
  await openScreen(page, 'Review');
  expect(await downloadTermsCsv()).toBe(termsCsv);
});

test('opens the project in a waiting tab when the tab that holds its lock closes', async ({
  page,
  context,
}) => {
  await openApp(page);
  await getButton(page, 'Try the sample').click();
  await expect(getSuggestionRows(page)).toHaveCount(20);
  await waitUntilIdle(page);
  const otherPage = await context.newPage();
  await otherPage.goto('./');
  await expect(otherPage.getByText('open in another tab')).toBeVisible();
  await page.close();
  await expect(otherPage.getByText('300 documents')).toBeVisible();
});
