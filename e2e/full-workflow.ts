import { expect } from '@playwright/test';
import { createDocx, createPdf, createWorkbook, createZip } from '../src/formats/documents/files.fixture.ts';
import {
  addType,
  downloadText,
  dropFiles,
  getButton,
  getSuggestionRows,
  openApp,
  openScreen,
  waitUntilIdle,
} from './page.ts';
import { exportFile, waitUntilSaved } from './storage.ts';

/**
 * Imports a file of each format that has a lazily loaded parser, opens every screen, reloads and exports. The
 * file names, the documents, a type name, a seed and the playground's text contain `marker`.
 */
export async function runFullWorkflow(page, marker) {
  await openApp(page);
  await dropFiles(page, {
    [`${marker}.zip`]: createZip({
      [`${marker}.txt`]: `We tested ${marker} and Firefox on Linux.\nSafari was slower than ${marker}.`,
      'a.pdf': createPdf([[[60, 100, `Opera and ${marker} hang on Windows.`]]]),
      'b.docx': createDocx(`<w:p><w:r><w:t>${marker} starts on Ubuntu.</w:t></w:r></w:p>`),
      'c.xlsx': createWorkbook({ Rows: [['text'], [`${marker} crashes, and Chrome does not.`]] }),
      'd.md': `Edge renders it as **${marker}** does.`,
      'e.html': `<p>Vivaldi is like ${marker}.<img src="${marker}.png">`,
      'broken.jsonl': `{"text": "${marker}`,
    }),
  });
  await expect(page.getByText('6 documents', { exact: true })).toBeVisible();
  await addType(page, `${marker} browser`, [marker, 'Firefox']);
  await addType(page, 'operating system');
  await openScreen(page, 'Review');
  await expect(getSuggestionRows(page).first()).toBeVisible();
  await page.keyboard.press('a');
  await waitUntilIdle(page);
  await getButton(page, 'Map').click();
  await expect(page.locator('.map .dot.seed').first()).toBeVisible();
  await waitUntilSaved(page);

  await page.reload();
  for (const screenName of ['Train', 'Quality', 'Read']) {
    await openScreen(page, screenName);
    await waitUntilIdle(page);
  }
  await expect(page.locator('mark').first()).toBeVisible();
  expect(await downloadText(page, 'Download mentions')).toContain(marker);
  for (const formatTitle of ['Project file', 'CoNLL'])
    expect((await exportFile(page, formatTitle)).bytes).not.toHaveLength(0);

  await openScreen(page, 'Playground');
  await page.getByLabel('Text to tag').fill(`${marker} runs Python.`);
  await expect(
    page.locator('.predictions').filter({ hasText: marker }).locator('mark').first(),
  ).toBeVisible();
}
