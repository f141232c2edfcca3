import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import {
  createDocx,
  createPdf,
  createWorkbook,
  createZip,
  ENCRYPTION_TRAILER,
  formatJsonLines,
  JIRA_CSV,
} from '../src/formats/documents/files.fixture.ts';
import { dropFiles, getButton, openApp } from './page.ts';

const getPreview = (page) => page.getByRole('region', { name: 'Text as it was read' });
const expectText = (page, text) => expect(page.getByText(text, { exact: true })).toBeVisible();
const pressUndo = (page) => page.keyboard.press('ControlOrMeta+z');

async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).include('.documents').analyze();
  expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);
}

test('imports every file format in a zip as one undo step, and reports the unreadable file', async ({
  page,
}) => {
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await openApp(page);
  // Large enough that the XLSX library would start a worker, which the Content Security Policy forbids.
  const paddingRows = Array.from({ length: 9000 }, (_, i) => [`${i}`, '', 'no text in this row'.repeat(3)]);
  const files = {
    'a.pdf': createPdf([[[60, 100, 'From a PDF.']]]),
    'b.docx': createDocx('<w:p><w:r><w:t>From Word.</w:t></w:r></w:p>'),
    'c.xlsx': createWorkbook({ Rows: [['id', 'text', 'note'], ['x', 'From Excel.'], ...paddingRows] }),
    'd.md': 'From **Markdown**.',
    'e.html': '<p>From &lt;script&gt;HTML.',
    'locked.pdf': createPdf([[]], ENCRYPTION_TRAILER),
    'types.csv': 'type,term\neditor,Vim',
  };
  await dropFiles(page, { 'all.zip': createZip(files) });
  await expectText(page, '5 documents');
  await expect(page.getByRole('alert')).toContainText('locked.pdf is encrypted');
  await expect(page.getByLabel('Name of type 1')).toHaveValue('editor');
  for (const formatName of ['a PDF', 'Word', 'Excel', 'Markdown', '<script>HTML']) {
    await expect(getPreview(page)).toHaveText(`From ${formatName}.`);
    await getButton(page, 'Preview the one after').click();
  }
  expect(errors).toEqual([]);
  await pressUndo(page);
  await expect(getPreview(page)).toBeHidden();
});

test('prompts for the columns of a Jira export, and lets the user change them', async ({ page }) => {
  await openApp(page);
  await dropFiles(page, { 'jira.csv': JIRA_CSV, 'empty.txt': '' });
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('checkbox', { name: 'Comment' }).uncheck();
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Add the rows' }).click();
  await expect(getPreview(page)).toHaveText(/^Vim hangs on start\s+Open it .* then stops\.$/s);

  await expect(page.getByRole('alert')).toContainText('empty.txt');

  await getButton(page, 'Columns of jira.csv').click();
  await dialog.getByRole('checkbox', { name: 'Description' }).uncheck();
  await dialog.getByLabel('Id column').selectOption('Issue id');
  await dialog.getByRole('button', { name: 'Read it again' }).click();
  await expect(getPreview(page)).toHaveText('Vim hangs on start');
  await expectText(page, '10001');
  await expectText(page, '2 documents');

  // A later export with the same file name and one changed row.
  await dropFiles(page, { 'jira.csv': JIRA_CSV.replace('Saving a file', 'Closing a file') });
  await dialog.getByRole('button', { name: 'Add the rows' }).click();
  await expectText(page, '3 documents');
});

test('imports pasted text and selected or dropped directories, and skips duplicates', async ({
  page,
  context,
}, testInfo) => {
  await openApp(page);
  await getButton(page, 'Paste text').click();
  await page.getByLabel('Text to add').fill('Vim hangs.\n\nNano too.');
  await page.getByLabel('Each line is a document').check();
  await getButton(page, 'Add').click();
  await expectText(page, '2 documents');

  const directory = testInfo.outputPath('notes');
  mkdirSync(`${directory}/deep`, { recursive: true });
  writeFileSync(`${directory}/a.txt`, 'Vim hangs.');
  writeFileSync(`${directory}/deep/b.txt`, 'Emacs works.');
  await page.getByLabel('Choose a folder of documents').setInputFiles(directory);
  await expectText(page, '3 documents');
  await expectText(page, 'Skipped 1 duplicate.');

  writeFileSync(`${directory}/deep/c.txt`, 'Kate works.');
  const cdpSession = await context.newCDPSession(page);
  const data = { items: [], files: [directory], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await cdpSession.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
  await expectText(page, '4 documents');
  await expectText(page, 'Skipped 2 duplicates.');
  await getButton(page, 'Remove notes/deep/*.txt').click();
  await expectText(page, '2 documents');
});

test('uses imported labels as seeds, training examples or a test set', async ({ page }) => {
  await openApp(page);
  await dropFiles(page, {
    'gold.jsonl': formatJsonLines(
      { text: '😀 Use Vim.', label: [[7, 10, 'editor']] },
      { text: 'None.', label: [] },
    ),
  });
  await expect(getPreview(page).locator('mark')).toHaveText('Vim');
  await getButton(page, 'Seeds').click();
  await expect(getButton(page, 'Remove Vim')).toBeVisible();
  await getButton(page, 'Training examples').click();
  await expect(getButton(page, 'Training examples')).toHaveAttribute('aria-pressed', 'true');
  await getButton(page, 'Test set').click();
  await expect(getButton(page, 'Test set')).toHaveAttribute('aria-pressed', 'true');
  await expectAccessible(page);
  await pressUndo(page);
  await expect(getButton(page, 'Training examples')).toHaveAttribute('aria-pressed', 'true');
});

test('treats two files with the same name as separate imports', async ({ page }) => {
  await openApp(page);
  await dropFiles(page, { 'a.csv': 'text,tag\nOne,x\nTwo,y' });
  await expectText(page, '2 documents');
  await dropFiles(page, { 'a.csv': 'text,tag\nThree,u\nFour,v\nFive,w' });
  await getButton(page, 'Columns of a.csv (2)').click();
  await page.getByRole('dialog').getByRole('checkbox', { name: 'tag' }).check();
  await getButton(page, 'Read it again').click();
  await expect(getPreview(page)).toHaveText(/^Three\s+u$/);
  await getButton(page, 'Remove a.csv').click();
  await expectText(page, '3 documents');
});

test('adds no documents from a cancelled import, and opens the sample as a new project', async ({
  page,
  context,
}) => {
  await openApp(page);
  await dropFiles(page, { 'a.txt': 'Mine.' });
  await expectText(page, '1 document');
  await context.route('**/import.worker*', () => {}, { times: 1 });
  await page
    .getByLabel('Add documents')
    .setInputFiles({ name: 'b.txt', mimeType: 'text/plain', buffer: Buffer.from('Slow.') });
  await getButton(page, 'Stop reading').click();
  await expect(page.getByText('Drop files here')).toBeVisible();
  await expect(page.getByRole('alert')).toBeHidden();
  await expectText(page, '1 document');

  await getButton(page, 'Try the sample').click();
  await page.getByRole('button', { name: 'Projects: Sample' }).click();
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveCount(2);
});

test('opens a dropped project file as a new project', async ({ page }) => {
  await openApp(page);
  await dropFiles(page, {
    'a.seedbed': readFileSync(new URL('../fixtures/project-3.seedbed', import.meta.url)),
  });
  await expect(getPreview(page)).toBeVisible();
  await page.getByRole('button', { name: /^Projects:/ }).click();
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveCount(2);
});
