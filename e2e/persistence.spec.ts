import { expect, test } from '@playwright/test';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { getDocumentKey } from '../src/text/document.ts';
import { EMPTY_PROJECT } from '../src/project/project.ts';
import { writeDecisionsFile } from '../src/formats/project/decisions-file.ts';
import { range } from '../src/lib/collections.ts';
import { addType, getButton, getSuggestionRows, openScreen, parseJsonLines } from './page.ts';
import {
  countFilesByDirectory,
  countVectorChunks,
  createProjectFile,
  downloadFile,
  expectOpenProject,
  exportFile,
  exportProject,
  getDialog,
  getDialogButton,
  importProject,
  openProjectsDialog,
  parseProjectFile,
  selectProjectFile,
  waitUntilSaved,
} from './storage.ts';

const SAMPLE_DOCUMENTS = parseJsonLines(
  readFileSync(new URL('../public/sample/issues.jsonl', import.meta.url), 'utf8'),
);
const types = [{ id: 't', name: 'browser', description: '', seeds: ['Firefox', 'Chrome'] }];
const createDocument = (text, id) => ({ id: `${id}`, text, meta: {}, spans: [] });
const smallProject = {
  types,
  documents: SAMPLE_DOCUMENTS.slice(0, 40).map(({ text }, i) => createDocument(text, i)),
};

const getTypeNames = (project) => project.types.map(({ name }) => name);

/**
 * Crashes the renderer process of `page`, so that no unload handler runs. Returns a new tab with the app
 * open.
 */
async function crashAndReopenTab(page) {
  const context = page.context();
  const cdpSession = await context.newCDPSession(page);
  const crashEvent = page.waitForEvent('crash');
  cdpSession.send('Page.crash').catch(() => undefined);
  await crashEvent;
  await page.close();
  const newPage = await context.newPage();
  await newPage.goto('./');
  await waitUntilSaved(newPage);
  return newPage;
}

async function answerSuggestion(page, rowIndex, answer) {
  const answerButton = getSuggestionRows(page)
    .nth(rowIndex)
    .getByRole('button', { name: new RegExp(`^${answer}`) })
    .first();
  await answerButton.click();
  await expect(answerButton).toHaveAttribute('aria-pressed', 'true');
  await waitUntilSaved(page);
}

test('loses no saved decision when the tab crashes during a round', async ({ page }) => {
  await page.goto('./');
  await importProject(page, 'Bugs', smallProject);
  await openScreen(page, 'Review');
  await answerSuggestion(page, 0, 'Accept');
  await answerSuggestion(page, 1, 'Reject');
  await answerSuggestion(page, 2, 'Accept');
  const project = await exportProject(await crashAndReopenTab(page));
  expect(project.decisions.map(({ answer }) => answer)).toEqual(['accept', 'reject', 'accept']);
  expect(project.documents).toEqual(smallProject.documents);
});

test('keeps decisions and vectors when the tab crashes during encoding, and resumes', async ({ page }) => {
  // Twenty copies of the sample with distinct sentences, so that encoding is unfinished at the crash on any
  // machine.
  const documents = range(20)
    .flatMap((copyIndex) =>
      SAMPLE_DOCUMENTS.map(({ text }) => text.replace(/(^|\n|\. )/g, `$1Case ${copyIndex}: `)),
    )
    .map(createDocument);
  await page.goto('./');
  await importProject(page, 'Bugs', { types, documents });
  await openScreen(page, 'Review');
  await answerSuggestion(page, 0, 'Accept');
  await expect(page.getByRole('progressbar', { name: /Encoding/ })).toBeVisible();
  const chunkCountBeforeCrash = await countVectorChunks(page);
  expect(chunkCountBeforeCrash).toBeGreaterThan(0);

  const newPage = await crashAndReopenTab(page);
  expect(await countVectorChunks(newPage)).toBeGreaterThanOrEqual(chunkCountBeforeCrash);
  expect((await exportProject(newPage)).decisions).toMatchObject([{ answer: 'accept' }]);
  await openScreen(newPage, 'Review');
  await answerSuggestion(newPage, 0, 'Reject');
});

/**
 * Runs in the page. Adds the JSON length of each IndexedDB write to `writtenLength`, and makes writes of a
 * project header throw while `shouldFailWrites` is true.
 */
function instrumentDatabaseWrites() {
  // oxlint-disable-next-line typescript/unbound-method -- It is called with an explicit `this`.
  const { put } = IDBObjectStore.prototype;
  globalThis.writtenLength = 0;
  IDBObjectStore.prototype.put = function (value, key) {
    if (globalThis.shouldFailWrites && value.format)
      throw new DOMException('The drive is gone.', 'UnknownError');
    writtenLength += JSON.stringify(value).length;
    return put.call(this, value, key);
  };
}

test('reports a failed write immediately, still exports, and keeps unsaved changes across project switches', async ({
  page,
}) => {
  await page.addInitScript(instrumentDatabaseWrites);
  await page.goto('./');
  await importProject(page, 'Bugs', smallProject);
  await page.evaluate(() => (globalThis.shouldFailWrites = true));
  await addType(page, 'system');
  await expect(page.getByRole('alert')).toContainText('could not be saved: The drive is gone');
  await expect(page.getByText('Not saved', { exact: true })).toBeVisible();
  const unsavedProject = await parseProjectFile(
    await downloadFile(page, getButton(page, 'Export the project file')),
  );
  expect(getTypeNames(unsavedProject)).toEqual(['browser', 'system']);
  expect(`${(await exportFile(page, 'Gazetteer')).bytes}`).toContain('Firefox\tbrowser');

  for (const name of [/^Untitled/, /^Bugs.*Not saved/]) {
    await openProjectsDialog(page);
    await getDialog(page).getByRole('button', { name }).click();
  }
  await expect(page.getByLabel('Name of type 2')).toHaveValue('system');
  await page.evaluate(() => (globalThis.shouldFailWrites = false));
  await getButton(page, 'Try again').click();
  await waitUntilSaved(page);
  await page.reload();
  await waitUntilSaved(page);
  expect(await exportProject(page)).toEqual(unsavedProject);
});

test('evicts only vectors when the quota is exceeded, and reports an error if the write still fails', async ({
  page,
  baseURL,
}) => {
  const MEGABYTE = 2 ** 20;
  // The quota is overridden before the database opens, because IndexedDB caches the available space.
  await page.goto('icon.svg');
  const cdpSession = await page.context().newCDPSession(page);
  await cdpSession.send('Storage.overrideQuotaForOrigin', {
    origin: new URL(baseURL).origin,
    quotaSize: 10 * MEGABYTE,
  });
  await page.evaluate(async (chunkBytes) => {
    async function writeFile(directoryNames, name, contents) {
      let directory = await navigator.storage.getDirectory();
      for (const directoryName of directoryNames)
        directory = await directory.getDirectoryHandle(directoryName, { create: true });
      const stream = await (await directory.getFileHandle(name, { create: true })).createWritable();
      await stream.write(contents);
      await stream.close();
    }
    await writeFile(['vectors'], 'chunk', new Uint8Array(chunkBytes));
    const model = { id: 'custom', name: 'custom', layers: 1, dimensions: 1, bytes: 1 };
    await writeFile(['models', 'custom'], 'record.json', JSON.stringify(model));
  }, 8 * MEGABYTE);
  const createIncompressibleDocuments = (megabytes) =>
    range(megabytes).map((i) => createDocument(randomBytes(0.75 * MEGABYTE).toString('base64'), i));
  await page.goto('./');
  await importProject(page, 'Fits', { documents: createIncompressibleDocuments(3) });
  expect(await countFilesByDirectory(page)).toEqual({ vectors: 0, models: 1 });

  const documents = createIncompressibleDocuments(9);
  await selectProjectFile(page, 'large.seedbed', await createProjectFile('Large', { documents }));
  await expect(page.getByRole('alert')).toContainText('the disk is full');
  expect((await exportProject(page)).documents.map(({ text }) => text.length)).toEqual(
    documents.map(() => MEGABYTE),
  );
  expect(await countFilesByDirectory(page)).toEqual({ vectors: 0, models: 1 });
});

test('writes only what an edit changed, and requests persistent storage', async ({ page }) => {
  await page.addInitScript(instrumentDatabaseWrites);
  await page.addInitScript(
    () => (navigator.storage.persist = async () => (globalThis.wasPersistCalled = true)),
  );
  const longDocument = createDocument('Opera '.repeat(20_000), 'long');
  const corrections = range(20_000).map((i) => ({
    document: getDocumentKey(longDocument),
    start: 6 * i,
    end: 6 * i + 5,
    text: 'Opera',
    typeId: 't',
    answer: 'accept',
  }));
  await page.goto('./');
  await importProject(page, 'Labelled', { types, documents: [longDocument], corrections });
  expect(await page.evaluate(() => wasPersistCalled)).toBe(true);
  await page.reload();
  await addType(page, 'system');
  await waitUntilSaved(page);
  expect(await page.evaluate(() => writtenLength)).toBeLessThan(20_000);

  // The merge changes one correction in the middle of the list.
  const [changedCorrection] = corrections.splice(5500, 1);
  corrections.push({ ...changedCorrection, answer: 'reject' });
  const decisionsFile = await writeDecisionsFile({
    ...EMPTY_PROJECT,
    types,
    corrections: corrections.slice(-1),
  });
  await selectProjectFile(page, 'theirs.jsonl', Buffer.from(await decisionsFile.arrayBuffer()));
  await getDialogButton(page, 'Take all theirs').click();
  await getDialogButton(page, 'Merge').click();
  await waitUntilSaved(page);
  expect(await page.evaluate(() => writtenLength)).toBeLessThan(JSON.stringify(corrections).length / 5);
  await page.reload();
  await expectOpenProject(page, 'Labelled');
  expect((await exportProject(page)).corrections).toEqual(corrections);
});
