import { describe, expect, it, vi } from 'vitest';
import { importFiles } from '../../../formats/import-files.ts';
import { writeDecisionsFile } from '../../../formats/project/decisions-file.ts';
import { flushPromises, openTestSession, PROJECT } from '../../session/session.fixture.ts';
import { importFilesInWorker } from '../../workers/import-client.ts';
import { ImportStore } from './import-store.ts';

vi.mock('../../workers/import-client.ts', () => ({
  importFilesInWorker: vi.fn((files, mode) => importFiles(files, mode, () => undefined)),
}));

/** Node's `File` has no `webkitRelativePath`. */
const createFile = (name, content) => Object.assign(new File([content], name), { webkitRelativePath: '' });

const AMBIGUOUS_TABLE =
  'left,right\nVim hangs on start,Emacs crashes on exit\nNano is very slow,Ed prints an error\n';

async function openImportStore() {
  const session = await openTestSession();
  const projectActions = { createProject: vi.fn(), openProjectOrDecisionsFile: vi.fn() };
  const imports = new ImportStore(session, projectActions);
  return {
    ...session,
    imports,
    projectActions,
    getState: () => imports.store.getState(),
    getTexts: () => session.projectStore.project.documents.map(({ text }) => text),
  };
}

/** Makes the next import wait until the returned function is called. */
function deferNextImport() {
  const { promise, resolve } = Promise.withResolvers();
  importFilesInWorker.mockImplementationOnce((files, mode) =>
    promise.then(() => importFiles(files, mode, () => undefined)),
  );
  return resolve;
}

describe('adding files', () => {
  it('adds the readable files as one edit, previews the first, and reports the others', async () => {
    const { imports, projectStore, getState, getTexts } = await openImportStore();
    await imports.addFiles([
      createFile('b.txt', 'Second.'),
      createFile('c.txt', 'Third.'),
      createFile('d.json', '{'),
    ]);
    expect(getTexts()).toEqual([PROJECT.documents[0].text, 'Second.', 'Third.']);
    expect(getState()).toMatchObject({
      activeImportCount: 0,
      previewIndex: 1,
      fileErrors: [expect.stringContaining('d.json')],
    });
    projectStore.undo();
    expect(projectStore.project).toBe(PROJECT);
  });

  it('reports duplicates and makes no edit for them', async () => {
    const { imports, projectStore, getState } = await openImportStore();
    await imports.addFiles([createFile('b.txt', 'Second.')]);
    const { project } = projectStore;
    await imports.addFiles([createFile('b.txt', 'Second.')]);
    expect(projectStore.project).toBe(project);
    expect(getState().notices).toEqual(['Skipped 1 duplicate.']);
  });

  it('passes a decisions file to the projects feature', async () => {
    const { imports, projectActions, projectStore } = await openImportStore();
    const file = createFile('a.decisions.jsonl', await writeDecisionsFile(PROJECT));
    await imports.addFiles([file]);
    expect(projectActions.openProjectOrDecisionsFile).toHaveBeenCalledExactlyOnceWith(file);
    expect(projectStore.project).toBe(PROJECT);
  });

  it('opens Set up and reports an error for a dropped directory without files', async () => {
    const { imports, workflow, getState } = await openImportStore();
    workflow.navigate('playground');
    await imports.addDroppedFiles(Promise.resolve([]));
    expect(workflow.screen).toBe('setup');
    expect(getState().fileErrors).toEqual(['That folder has no files in it.']);
  });

  it('discards a running import after a project switch, and counts it until it ends', async () => {
    const { imports, projectStore, getState } = await openImportStore();
    await imports.addFiles([createFile('d.json', '{')]);
    const resumeImport = deferNextImport();
    const pendingImport = imports.addFiles([createFile('b.txt', 'Second.')]);
    await flushPromises();
    imports.handleProjectSwitch();
    expect(getState()).toMatchObject({ activeImportCount: 1, fileErrors: [] });
    resumeImport();
    await pendingImport;
    expect(getState()).toMatchObject({ activeImportCount: 0, fileErrors: [] });
    expect(projectStore.project).toBe(PROJECT);
  });
});

describe('selecting columns', () => {
  it('reads all pending tables that have the same columns', async () => {
    const { imports, getState } = await openImportStore();
    await imports.addFiles([createFile('a.csv', AMBIGUOUS_TABLE), createFile('b.csv', AMBIGUOUS_TABLE)]);
    expect(getState().pendingTables).toHaveLength(2);
    await imports.selectColumns(getState().pendingTables[0], { textColumns: ['left'], idColumn: '' });
    expect(getState().pendingTables).toEqual([]);
    expect([...getState().addedTables.keys()]).toEqual(['a.csv', 'b.csv']);
  });

  it('replaces the documents of an added table', async () => {
    const { imports, getState, getTexts } = await openImportStore();
    await imports.addFiles([createFile('a.csv', AMBIGUOUS_TABLE)]);
    await imports.selectColumns(getState().pendingTables[0], { textColumns: ['left'], idColumn: '' });
    await imports.selectColumns(getState().addedTables.get('a.csv'), {
      textColumns: ['right'],
      idColumn: '',
    });
    expect(getTexts()).toEqual([PROJECT.documents[0].text, 'Emacs crashes on exit', 'Ed prints an error']);
  });
});

it('deletes the stored vectors only with the last document', async () => {
  const { imports, projectStore, services } = await openImportStore();
  const deleteVectors = vi.spyOn(services.storage, 'deleteVectors');
  await imports.addFiles([createFile('b.txt', 'Second.')]);
  imports.removeDocuments(PROJECT.documents);
  expect(deleteVectors).not.toHaveBeenCalled();
  imports.removeDocuments();
  expect(projectStore.project.documents).toEqual([]);
  expect(deleteVectors).toHaveBeenCalledExactlyOnceWith(projectStore.id);
});
