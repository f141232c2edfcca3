import { expect } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import { EMPTY_PROJECT } from '../src/project/project.ts';
import { readProjectFile, writeProjectFile } from '../src/formats/project/project-file.ts';
import { sumBy } from '../src/lib/collections.ts';

export const waitUntilSaved = (page) => expect(page.getByText('Saved', { exact: true })).toBeVisible();

/** Writes `records`, an array of `[key, value]` pairs, to IndexedDB. Call it before the app first runs. */
export async function writeDatabaseRecords(page, records) {
  // This URL has the app's origin and runs no script.
  await page.goto('icon.svg');
  await page.evaluate(
    (records) =>
      new Promise((resolve) => {
        const request = indexedDB.open('seedbed', 1);
        request.onupgradeneeded = () => request.result.createObjectStore('project');
        request.onsuccess = () => {
          const transaction = request.result.transaction('project', 'readwrite');
          for (const [key, value] of records) transaction.objectStore('project').put(value, key);
          transaction.oncomplete = () => resolve(request.result.close());
        };
      }),
    records,
  );
}

/** Returns the values of all IndexedDB records as one JSON string. */
export function dumpDatabase(page) {
  return page.evaluate(
    () =>
      new Promise((resolve) => {
        const request = indexedDB.open('seedbed', 1);
        request.onsuccess = () => {
          const getAllRequest = request.result.transaction('project').objectStore('project').getAll();
          getAllRequest.onsuccess = () => resolve(JSON.stringify(getAllRequest.result));
          request.result.close();
        };
      }),
  );
}

/** Returns the number of entries in each top-level directory of the origin private file system. */
export function countFilesByDirectory(page) {
  return page.evaluate(async () => {
    const counts = {};
    for await (const [name, directory] of await navigator.storage.getDirectory())
      counts[name] = (await Array.fromAsync(directory.keys())).length;
    return counts;
  });
}

export async function countVectorChunks(page) {
  const counts = Object.entries(await countFilesByDirectory(page));
  return sumBy(counts, ([directory, count]) => (directory === 'models' ? 0 : count));
}

export const getDialog = (page) => page.getByRole('dialog');
export const getDialogButton = (page, name) => getDialog(page).getByRole('button', { name, exact: true });
export const getExportButton = (page, title) =>
  getDialog(page)
    .getByRole('button')
    .filter({ has: page.getByText(title, { exact: true }) });
export const openProjectsDialog = (page) => page.getByRole('button', { name: /^Projects:/ }).click();
export const expectOpenProject = (page, name) =>
  expect(page.getByRole('button', { name: `Projects: ${name}`, exact: true })).toBeVisible();
export const openExportDialog = (page) =>
  page.getByRole('banner').getByRole('button', { name: 'Export' }).click();

/** Selects a project file or a decisions file in the file input of the Projects dialog. */
export async function selectProjectFile(page, name, buffer) {
  await openProjectsDialog(page);
  await page
    .getByLabel('Open a project file')
    .setInputFiles({ name, buffer, mimeType: 'application/octet-stream' });
}

/** Returns the bytes of a project file: an empty project with the model `fast`, overridden by `fields`. */
export async function createProjectFile(name, fields) {
  const file = await writeProjectFile({ name, project: { ...EMPTY_PROJECT, model: 'fast', ...fields } });
  return Buffer.from(await file.arrayBuffer());
}

/** Opens the result of `createProjectFile` as a new project, and waits until it is saved. */
export async function importProject(page, name, fields) {
  await selectProjectFile(page, 'test.seedbed', await createProjectFile(name, fields));
  await expectOpenProject(page, name);
  await waitUntilSaved(page);
}

export async function downloadFile(page, trigger) {
  const [download] = await Promise.all([
    page.waitForEvent('download', { timeout: 120_000 }),
    trigger.click(),
  ]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

/** Downloads the format `formatTitle` from the Export dialog, and closes the dialog. */
export async function exportFile(page, formatTitle) {
  await openExportDialog(page);
  const file = await downloadFile(page, getExportButton(page, formatTitle));
  await page.keyboard.press('Escape');
  return file;
}

export async function parseProjectFile({ name, bytes }) {
  return (await readProjectFile(new File([bytes], name))).project;
}

/** Returns the open project, by exporting its project file and parsing it. */
export const exportProject = async (page) => parseProjectFile(await exportFile(page, 'Project file'));
