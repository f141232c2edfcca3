import { expect, test } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { FULL_PROJECT } from '../src/formats/project/project.fixture.ts';
import { EMPTY_PROJECT } from '../src/project/project.ts';
import { addType, dispatchFileDrop, openScreen, waitUntilIdle } from './page.ts';
import {
  countVectorChunks,
  dumpDatabase,
  expectOpenProject,
  exportProject,
  getDialog,
  getDialogButton,
  importProject,
  openExportDialog,
  openProjectsDialog,
  selectProjectFile,
  waitUntilSaved,
  writeDatabaseRecords,
} from './storage.ts';

const readFixture = (fileName) => readFileSync(new URL(`../fixtures/${fileName}`, import.meta.url));
const PROJECT_FILE_BYTES = readFixture('project-3.seedbed');

const createDocument = (id, text) => ({ id, text, meta: {}, spans: [] });
const PROJECT_FIELDS = {
  types: [{ id: 't', name: 'editor', seeds: ['Vim'] }],
  decisions: [{ term: 'Emacs', typeId: 't', answer: 'accept' }],
  model: 'fast',
  rounds: 1,
};
const DOCUMENTS = [createDocument('a', 'Vim hangs.'), createDocument('b', 'Emacs too.')];

/** The projects in fixtures/project-3.indexeddb.json, by name. */
const RELEASED_PROJECTS = {
  Editors: FULL_PROJECT,
  'Untitled project': {
    ...EMPTY_PROJECT,
    documents: [{ ...createDocument('first.txt', 'Kate opens large files.'), file: 'first.txt' }],
    types: [{ id: '214c64e4-93f2-4ab6-b127-580fd74d798e', name: 'editor', description: '', seeds: ['Kate'] }],
    model: 'fast',
    threshold: 0.2,
  },
};

async function switchProject(page, name) {
  await openProjectsDialog(page);
  await getDialog(page)
    .getByRole('button', { name: new RegExp(`^${name}`) })
    .click();
  await expectOpenProject(page, name);
  await waitUntilSaved(page);
}

test('opens both projects in the released IndexedDB records, and persists an edit to each', async ({
  page,
}) => {
  await writeDatabaseRecords(page, JSON.parse(`${readFixture('project-3.indexeddb.json')}`));
  await page.goto('./');
  await expectOpenProject(page, 'Editors');
  await openProjectsDialog(page);
  await expect(getDialog(page).getByRole('listitem')).toHaveText([
    /^Editors.*Last exported/,
    /^Untitled project.*Never exported/,
  ]);
  await page.keyboard.press('Escape');

  for (const [name, expected] of Object.entries(RELEASED_PROJECTS)) {
    await switchProject(page, name);
    expect(await exportProject(page), name).toEqual(expected);
    await addType(page, 'system');
    await waitUntilSaved(page);
  }

  await page.reload();
  await expectOpenProject(page, 'Untitled project');
  const addedType = { id: expect.any(String), name: 'system', description: '', seeds: [] };
  for (const [name, expected] of Object.entries(RELEASED_PROJECTS)) {
    await switchProject(page, name);
    expect(await exportProject(page), name).toEqual({ ...expected, types: [...expected.types, addedType] });
  }
});

test('opens and deletes a project whose document parts have keys outside its id', async ({ page }) => {
  const parts = { documents: ['documents', ['documents', 1]], decisions: [], corrections: [], complete: [] };
  await writeDatabaseRecords(page, [
    [['about', 'vectors'], { id: 'vectors', name: 'Bugs', openedAt: 1 }],
    ['edits', { format: 3, types: [], model: 'fast', rounds: 0, parts }],
    ...parts.documents.map((key, i) => [key, [DOCUMENTS[i]]]),
  ]);
  await page.goto('./');
  await expectOpenProject(page, 'Bugs');
  expect((await exportProject(page)).documents).toEqual(DOCUMENTS);
  await openProjectsDialog(page);
  await getDialogButton(page, 'Delete Bugs').click();
  await getDialogButton(page, 'Delete for good').click();
  await expect.poll(() => dumpDatabase(page)).not.toMatch(/Vim hangs|Emacs too/);
});

test('merges the released decisions file when it is dropped', async ({ page }) => {
  const { documents, groups, corrections, testDocumentKeys } = FULL_PROJECT;
  await page.goto('./');
  await importProject(page, 'Editors', { documents });
  await dispatchFileDrop(page, { 'decisions-1.jsonl': readFixture('decisions-1.jsonl') });
  await expect(getDialog(page)).toContainText(
    'It adds 2 types, 3 term decisions, 1 group, 1 correction and 1 test document. There are no conflicts.',
  );
  await getDialogButton(page, 'Merge').click();

  const project = await exportProject(page);
  // The file references types by name, so the merge generates their ids.
  const typeId = project.types[0].id;
  expect(project).toMatchObject({
    documents,
    types: [
      { name: 'editor', description: 'edits text', seeds: ['Vim'] },
      { name: 'version', seeds: [], patterns: [String.raw`\d+\.\d+`] },
    ],
    decisions: [
      { term: 'Nano', typeId, answer: 'accept' },
      { term: 'Linux', typeId, answer: 'reject' },
    ],
    groups,
    corrections: [{ ...corrections[0], typeId }],
    testDocumentKeys,
  });
});

test('does not overwrite a stored project of a newer format', async ({ page }) => {
  await writeDatabaseRecords(page, [['edits', { format: 99, secret: 1 }]]);
  await page.goto('./');
  await expect(page.getByRole('alert')).toContainText('newer version of Seedbed');
  await addType(page, 'system');
  await expect(page.getByText('Not saved', { exact: true })).toBeVisible();
  expect(await dumpDatabase(page)).toBe('[{"format":99,"secret":1}]');
});

test('opens a project file as a new project, and rejects a newer or corrupt file', async ({ page }) => {
  await page.goto('./');
  await selectProjectFile(page, 'a.seedbed', PROJECT_FILE_BYTES);
  await expectOpenProject(page, 'Editors');
  await waitUntilSaved(page);
  const initialDump = await dumpDatabase(page);
  await selectProjectFile(
    page,
    'new.seedbed',
    gzipSync(`${gunzipSync(PROJECT_FILE_BYTES)}`.replace('"format":3', '"format":4')),
  );
  await expect(page.getByRole('alert')).toContainText(/new.seedbed .* newer version/);
  await selectProjectFile(page, 'cut.seedbed', PROJECT_FILE_BYTES.subarray(0, -20));
  await expect(page.getByRole('alert')).toContainText(/cut.seedbed .* damaged/);
  expect(await dumpDatabase(page)).toBe(initialDump);

  await page.reload();
  await openExportDialog(page);
  await expect(getDialog(page)).toContainText('Never exported');
  await page.keyboard.press('Escape');
  expect(await exportProject(page)).toEqual(FULL_PROJECT);
  await waitUntilSaved(page);
  await page.reload();
  await openExportDialog(page);
  await expect(getDialog(page)).toContainText('Last exported');
  await page.keyboard.press('Escape');
  await selectProjectFile(page, 'a.seedbed', PROJECT_FILE_BYTES);
  await expectOpenProject(page, 'Editors 2');
});

test('isolates projects, and deletes one with its documents and vectors', async ({ page }) => {
  await page.goto('./');
  await importProject(page, 'Bugs', { ...PROJECT_FIELDS, documents: DOCUMENTS });
  await openScreen(page, 'Review');
  await expect.poll(() => countVectorChunks(page)).toBeGreaterThan(0);
  await waitUntilIdle(page);

  await openProjectsDialog(page);
  await getDialogButton(page, 'New project').click();
  await page.keyboard.type('Lab\n');
  await expectOpenProject(page, 'Lab');
  await addType(page, 'reagent');
  await openProjectsDialog(page);
  await getDialogButton(page, 'Rename Lab').click();
  await page.keyboard.type('Protocols\n');
  await getDialog(page).getByRole('button', { name: /^Bugs/ }).click();
  await expect(page.getByText('2 documents')).toBeVisible();
  await openScreen(page, 'Review');

  await openProjectsDialog(page);
  await getDialogButton(page, 'Delete Bugs').click();
  expect(await dumpDatabase(page)).toContain('Vim hangs');
  await getDialogButton(page, 'Delete for good').click();
  await expect(getDialog(page).getByRole('listitem')).toHaveText([/^Protocols/, /^Untitled/]);
  expect(await dumpDatabase(page)).not.toMatch(/Vim|Emacs|Bugs/);
  expect(await countVectorChunks(page)).toBe(0);
  await page.reload();
  await expectOpenProject(page, 'Protocols');
  await expect(page.getByLabel('Name of type 1')).toHaveValue('reagent');
});

test('locks a project to one tab, and lets another tab open a different project', async ({
  page,
  context,
}) => {
  await page.goto('./');
  await importProject(page, 'Bugs', { ...PROJECT_FIELDS, documents: DOCUMENTS });
  const otherPage = await context.newPage();
  await otherPage.goto('./');
  await expect(otherPage.getByText('open in another tab')).toBeVisible();
  await openProjectsDialog(otherPage);
  await getDialogButton(otherPage, 'Delete Bugs').click();
  await getDialogButton(otherPage, 'Delete for good').click();
  // The confirmation prompt also has the role `alert`, so it must close first.
  await expect(getDialogButton(otherPage, 'Delete for good')).toHaveCount(0);
  await expect(getDialog(otherPage).getByRole('alert')).toContainText('could not be deleted');
  await getDialog(otherPage)
    .getByRole('button', { name: /^Untitled/ })
    .click();
  await addType(otherPage, 'reagent');
  await addType(page, 'system');
  await Promise.all([waitUntilSaved(page), waitUntilSaved(otherPage)]);
  await page.reload();
  await expectOpenProject(page, 'Bugs');

  await openProjectsDialog(otherPage);
  await getDialog(otherPage).getByRole('button', { name: /^Bugs/ }).click();
  await expect(otherPage.getByText('open in another tab')).toBeVisible();
  await addType(page, 'version');
  await waitUntilSaved(page);
  await page.close();
  await waitUntilSaved(otherPage);
  expect((await exportProject(otherPage)).types.map(({ name }) => name)).toEqual([
    'editor',
    'system',
    'version',
  ]);
  expect(await dumpDatabase(otherPage)).toContain('reagent');
});
