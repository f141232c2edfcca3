import { beforeEach, expect, it, vi } from 'vitest';
import { openTestSession } from '../../session/session.fixture.ts';
import { deleteStoredProject, listProjects } from '../../storage/project-list.ts';
import { ProjectListStore } from './project-list-store.ts';

vi.mock('../../storage/project-list.ts', async (importOriginal) => ({
  ...(await importOriginal()),
  listProjects: vi.fn(async () => STORED_PROJECTS),
  deleteStoredProject: vi.fn(),
}));
vi.mock('../../storage/project-lock.ts', () => ({ tryLockProject: async () => undefined }));

const STORED_PROJECTS = [
  { id: 'notes', name: 'Notes', openedAt: 1 },
  { id: 'mail', name: 'mail', openedAt: 2 },
];

beforeEach(() => vi.clearAllMocks());

async function openProjectList() {
  const session = await openTestSession();
  return { ...session, projectList: new ProjectListStore(session) };
}

it('lists stored and in-memory projects by name, and the latter if storage fails', async () => {
  const { projectList } = await openProjectList();
  const listNames = async () => (await projectList.refreshProjects()).map(({ name }) => name);
  expect(await listNames()).toEqual(['mail', 'Notes', 'Untitled project']);
  listProjects.mockRejectedValueOnce(new Error('Storage is blocked.'));
  expect(await listNames()).toEqual(['Untitled project']);
});

it('numbers a duplicate name, and opens the new project on Set up', async () => {
  const { projectList, projectStore, workflow } = await openProjectList();
  workflow.navigate('playground');
  await projectList.createProject('Notes');
  expect(projectStore.store.getState()).toMatchObject({ name: 'Notes 2', status: 'open' });
  expect(workflow.screen).toBe('setup');
});

it('switches to the most recently opened project when the open one is deleted', async () => {
  const { projectList, projectStore } = await openProjectList();
  const lockedProject = Object.assign(projectStore.lockedProjects.get(projectStore.id), {
    stopSaving: vi.fn(),
  });
  await projectList.deleteProject(lockedProject.metadata);
  expect(projectStore.id).toBe('mail');
  expect(lockedProject.stopSaving).toHaveBeenCalledBefore(deleteStoredProject);
  expect(deleteStoredProject).toHaveBeenCalledExactlyOnceWith(lockedProject.metadata.id);
  expect(lockedProject.release).toHaveBeenCalledAfter(deleteStoredProject);
});

it('does not delete a project that another tab has locked', async () => {
  const { projectList } = await openProjectList();
  await projectList.deleteProject(STORED_PROJECTS[0]);
  expect(deleteStoredProject).not.toHaveBeenCalled();
  expect(projectList.store.getState().error).toMatch(
    /^"Notes" could not be deleted: it is open in another tab/,
  );
});
