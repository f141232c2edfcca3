import { expect, it, vi } from 'vitest';
import { writeDecisionsFile } from '../../../formats/project/decisions-file.ts';
import { acceptTerm, flushPromises, openTestSession, PROJECT } from '../../session/session.fixture.ts';
import { ProjectFilesStore } from './project-files-store.ts';
import { ProjectListStore } from './project-list-store.ts';

async function createDecisionsFile(acceptedTerm) {
  return new File([await writeDecisionsFile(acceptTerm(acceptedTerm)(PROJECT))], `${acceptedTerm}.jsonl`);
}

async function openProjectFiles() {
  const session = await openTestSession();
  const projectList = new ProjectListStore(session);
  const projectFiles = new ProjectFilesStore(session, projectList);
  return {
    ...session,
    projectList,
    projectFiles,
    waitForMerge: () => vi.waitUntil(() => projectFiles.store.getState().pendingMerge, { interval: 1 }),
    getDecidedTerms: () => session.projectStore.project.decisions.map(({ term }) => term),
  };
}

it('reads the next decisions file only after the pending merge is closed', async () => {
  const { projectFiles, waitForMerge, getDecidedTerms } = await openProjectFiles();
  const files = [await createDecisionsFile('Nano'), await createDecisionsFile('Emacs')];
  const allOpened = Promise.all(files.map((file) => projectFiles.openFile(file)));
  const firstMerge = await waitForMerge();
  await flushPromises();
  expect(firstMerge.file.name).toBe('Nano.jsonl');
  expect(projectFiles.store.getState()).toEqual({ pendingMerge: firstMerge, loadingFileName: undefined });
  projectFiles.cancelMerge();
  projectFiles.confirmMerge(await waitForMerge(), []);
  await allOpened;
  expect(getDecidedTerms()).toEqual(['Emacs']);
});

it('plans the merge again if the project changed before the confirmation', async () => {
  const { projectFiles, projectStore, waitForMerge, getDecidedTerms } = await openProjectFiles();
  void projectFiles.openFile(await createDecisionsFile('Nano'));
  const staleMerge = await waitForMerge();
  projectStore.edit(acceptTerm('Ed'));
  projectFiles.confirmMerge(staleMerge, []);
  expect(getDecidedTerms()).toEqual(['Ed']);
  projectFiles.confirmMerge(await waitForMerge(), []);
  expect(getDecidedTerms()).toEqual(['Ed', 'Nano']);
});

it('reports a file that is neither a project nor a decisions file', async () => {
  const { projectFiles, projectList } = await openProjectFiles();
  await projectFiles.openFile(new File(['{}'], 'other.jsonl'));
  expect(projectList.store.getState().error).toMatch(
    /^other.jsonl cannot be merged: .* Nothing was changed.$/,
  );
});
