import { expect, test } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import {
  addType,
  downloadText,
  dropFiles,
  getButton,
  getSuggestionRows,
  openApp,
  openScreen,
  parseJsonLines,
  recordEncodedSentences,
  waitUntilIdle,
} from './page.ts';

const readSampleFile = (name) => readFile(new URL(`../public/sample/${name}`, import.meta.url), 'utf8');

test('stored vectors are not recomputed after an interruption, a reload or the import of another document', async ({
  page,
  context,
}) => {
  const encodedSentences = await recordEncodedSentences(page, context);
  await openApp(page);
  await dropFiles(page, {
    'issues.jsonl': await readSampleFile('issues.jsonl'),
    'types.json': await readSampleFile('types.json'),
  });
  async function encodeCorpus() {
    await getButton(page, 'Find terms').click();
    await expect(getSuggestionRows(page).first()).toBeVisible();
    await waitUntilIdle(page);
  }
  await getButton(page, 'Find terms').click();
  await expect(getSuggestionRows(page).first()).toBeVisible();
  await page.reload();
  const sentencesBeforeReload = encodedSentences.splice(0);
  await encodeCorpus();
  // A call that was in flight at the reload may be repeated, but none that the first round depended on.
  expect(sentencesBeforeReload.length).toBeGreaterThan(200);
  expect(encodedSentences.filter((text) => sentencesBeforeReload.slice(0, 200).includes(text))).toEqual([]);

  await page.reload();
  encodedSentences.length = 0;
  await encodeCorpus();
  expect(encodedSentences).toEqual([]);

  await dropFiles(page, { 'new.txt': 'Haiku boots in a second.' }, page.getByRole('main'));
  await expect(page.getByText('301 documents')).toBeVisible();
  await encodeCorpus();
  expect(encodedSentences).toEqual(['Haiku boots in a second.']);
});

test('the model picker estimates the encoding time, and measures the throughput of the device', async ({
  page,
}) => {
  await openApp(page);
  await dropFiles(page, { 'issues.jsonl': await readSampleFile('issues.jsonl') });
  const estimates = page.locator('.estimate');
  await expect(estimates).toHaveText([
    /^About \d+ (second|minute)s on this device/,
    /^About \d+ seconds on this device/,
  ]);
  await getButton(page, 'Measure this device').click();
  const row = page.getByRole('table', { name: 'Words a second' }).getByRole('row', { name: /WebAssembly/ });
  await expect(row.getByRole('cell')).toHaveText([/^[\d,]{2,}$/, /^[\d,]{2,}$/]);
  await page.reload();
  await expect(estimates.first()).toContainText('on this device');
});

test('documents that are stored in multiple parts are all restored and exported', async ({ page }) => {
  const documents = Array.from({ length: 9000 }, (_, i) => ({
    id: `d${i}`,
    text: `Firefox ${i % 7} hangs on Linux.`,
  }));
  await openApp(page);
  await dropFiles(page, { 'many.jsonl': documents.map((row) => JSON.stringify(row)).join('\n') });
  await addType(page, 'browser', ['Firefox']);
  await openScreen(page, 'Read');
  await expect(page.locator('mark').first()).toBeVisible();
  await page.reload();
  await openScreen(page, 'Read');
  const lines = parseJsonLines(await downloadText(page, 'Download mentions'));
  expect(lines.map(({ id, text }) => ({ id, text }))).toEqual(documents);
  expect(lines.filter(({ spans }) => spans.length === 0)).toEqual([]);

  await openScreen(page, 'Set up');
  await getButton(page, 'Remove all').click();
  await dropFiles(page, { 'one.txt': 'Only this.' });
  await expect(page.getByText('1 document')).toBeVisible();
  await openScreen(page, 'Read');
  await expect(page.locator('.document')).toHaveCount(1);
  await page.reload();
  await expect(page.getByText('1 document')).toBeVisible();
});
