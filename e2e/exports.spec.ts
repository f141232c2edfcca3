import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';
import { unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import { getDocumentKey } from '../src/text/document.ts';
import { MENTION_FORMATS, TERM_FORMATS } from '../src/formats/exports/catalog.ts';
import { parseJsonLines } from './page.ts';
import {
  downloadFile,
  exportFile,
  exportProject,
  getDialog,
  getDialogButton,
  getExportButton,
  importProject,
  openExportDialog,
  openProjectsDialog,
} from './storage.ts';

const TEXT = '😀 <script>document.title = 1</script> Vim 1.10 hangs.\r\nNano works.';
const documents = [{ id: '=A1', text: TEXT, meta: {}, spans: [] }];
const createType = (id, name, seeds) => ({ id, name, description: '', seeds });
const types = [createType('e', 'editor', ['Vim']), createType('v', 'version', ['1.10'])];
const start = TEXT.indexOf('Nano');
const correction = {
  document: getDocumentKey(documents[0]),
  start,
  end: start + 4,
  text: 'Nano',
  typeId: 'e',
  answer: 'accept',
};

async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).include('dialog').analyze();
  expect(violations.map(({ id }) => id)).toEqual([]);
}

test('exports every format, with corrections applied and document text escaped', async ({
  page,
  context,
}) => {
  await page.goto('./');
  await importProject(page, 'Bugs', { documents, types, corrections: [correction] });
  await openExportDialog(page);
  await expectAccessible(page);
  const bytesByFormat = {};
  for (const [format, { title, fileName }] of Object.entries({ ...TERM_FORMATS, ...MENTION_FORMATS })) {
    const { name, bytes } = await downloadFile(page, getExportButton(page, title));
    expect(name).toBe(fileName);
    bytesByFormat[format] = bytes;
    // The browser discards downloads above a rate of ten per second.
    await page.waitForTimeout(120);
  }
  expect(parseJsonLines(`${bytesByFormat.spans}`)[0].spans).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ start: 38, end: 41, label: 'editor', status: 'reviewed-term' }),
      expect.objectContaining({ start: start - 1, label: 'editor', status: 'reviewed' }),
    ]),
  );
  const [{ data }] = await readWorkbook(bytesByFormat['documents-xlsx']);
  expect(data[1].slice(0, 3)).toEqual([
    '=A1',
    expect.stringContaining('Vim; Nano'),
    expect.stringContaining('1.10'),
  ]);
  expect(Object.keys(unzipSync(bytesByFormat['label-studio']))).toEqual(['tasks.json', 'config.xml']);

  const reportPage = await context.newPage();
  await reportPage.setContent(`${bytesByFormat.html}`);
  expect(await reportPage.locator('article p').textContent()).toBe(TEXT);
  await expect(reportPage).toHaveTitle('Typed mentions');
});

test('exports the project when the pipeline worker fails to load', async ({ page, context }) => {
  await context.route('**/pipeline.worker*', (route) => route.abort());
  await page.goto('./');
  await importProject(page, 'Bugs', { documents, types });
  await openExportDialog(page);
  await getExportButton(page, 'CoNLL').click();
  await expect(getDialog(page).getByRole('alert')).toContainText('worker stopped');
  await page.keyboard.press('Escape');
  expect((await exportProject(page)).documents).toEqual(documents);
});

test("shows the conflicts with a colleague's decisions, and merges them as one undo step", async ({
  page,
}) => {
  const createDecision = (term, typeId, answer) => ({ term, typeId, answer });
  await page.goto('./');
  await importProject(page, 'Theirs', {
    documents,
    types: [createType('x', 'Editor', ['Vim', 'Kate'])],
    decisions: [createDecision('Emacs', 'x', 'accept'), createDecision('Pico', 'x', 'accept')],
    corrections: [{ ...correction, typeId: 'x' }],
  });
  const { name, bytes } = await exportFile(page, 'Decisions file');
  expect(`${bytes}`).not.toContain('hangs');
  await importProject(page, 'Mine', {
    documents,
    types,
    decisions: [createDecision('Emacs', 'e', 'reject'), createDecision('Pico', 'e', 'reject')],
  });
  const projectBeforeMerge = await exportProject(page);

  await openExportDialog(page);
  await page
    .getByLabel('Merge a colleague’s decisions')
    .setInputFiles({ name, buffer: bytes, mimeType: 'text/plain' });
  await expect(getDialog(page)).toContainText('It adds 1 term decision and 1 correction.');
  await expectAccessible(page);
  await getDialog(page).getByRole('row', { name: /Emacs/ }).getByLabel('Accepted for editor').check();
  await getDialogButton(page, 'Merge').click();
  expect(await exportProject(page)).toMatchObject({
    types: [{ seeds: ['Vim', 'Kate'] }, { name: 'version' }],
    decisions: [createDecision('Pico', 'e', 'reject'), createDecision('Emacs', 'e', 'accept')],
    corrections: [correction],
  });
  await page.keyboard.press('ControlOrMeta+z');
  expect(await exportProject(page)).toEqual(projectBeforeMerge);
  await openProjectsDialog(page);
  await expectAccessible(page);
});
