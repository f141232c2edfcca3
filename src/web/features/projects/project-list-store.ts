import { createStore, useStore } from 'zustand';
import { compareText } from '../../../lib/collections.ts';
import { getErrorMessage } from '../../../lib/errors.ts';
import type { Project } from '../../../project/project.ts';
import type { Session } from '../../session/session.ts';
import {
  createProjectMetadata,
  DEFAULT_PROJECT_NAME,
  deleteStoredProject,
  listProjects,
  type ProjectMetadata,
} from '../../storage/project-list.ts';
import { tryLockProject } from '../../storage/project-lock.ts';
import { createRequiredContext } from '../../ui/required-context.ts';

export interface ListedProject extends ProjectMetadata {
  /** Whether this tab has changes to the project that could not be saved. */
  hasSaveError: boolean;
}

export interface ProjectListState {
  /** Sorted by name, as of the last `refreshProjects`. */
  projects: ListedProject[];
  /** Why the last action on a project, a project file or a decisions file failed. */
  error?: string;
}

/** Lists, creates, opens, renames and deletes the projects in this browser. */
export class ProjectListStore {
  readonly store = createStore<ProjectListState>(() => ({ projects: [] }));
  private readonly session: Session;

  constructor(session: Session) {
    this.session = session;
  }

  async refreshProjects(): Promise<ListedProject[]> {
    // If storage is unavailable, only the projects in this tab's memory are listed.
    const storedProjects = await listProjects().catch(() => []);
    const projectsById = new Map(
      storedProjects.map((metadata) => [metadata.id, { ...metadata, hasSaveError: false }]),
    );
    for (const [id, { metadata, errorMessage, hasUnsavedChanges }] of this.session.projectStore
      .lockedProjects)
      projectsById.set(id, { ...metadata, hasSaveError: hasUnsavedChanges && errorMessage !== undefined });
    const projects = [...projectsById.values()].sort((a, b) =>
      compareText(a.name.toLowerCase(), b.name.toLowerCase()),
    );
    this.store.setState({ projects });
    return projects;
  }

  /** Creates a project and opens it. Without `contents` it is empty. */
  async createProject(name: string, contents?: Project): Promise<void> {
    await this.openProject(createProjectMetadata(await this.findUniqueName(name)), contents);
  }

  /** Copies only the fields of `ProjectMetadata`, because the metadata is stored. */
  switchProject({ id, name, openedAt, exportedAt }: ProjectMetadata): void {
    if (id !== this.session.projectStore.id) void this.openProject({ id, name, openedAt, exportedAt });
  }

  async renameOpenProject(name: string): Promise<void> {
    const { projectStore } = this.session;
    projectStore.editMetadata({ name: await this.findUniqueName(name, projectStore.id) });
    await this.refreshProjects();
  }

  /** Permanently deletes a project's documents, supervision and vectors. A failure is reported in `error`. */
  async deleteProject({ id, name }: ProjectMetadata): Promise<void> {
    try {
      await this.lockAndDelete(id);
      this.clearError();
    } catch (error) {
      this.setError(`"${name}" could not be deleted: ${getErrorMessage(error)}`);
    }
    await this.refreshProjects();
  }

  setError(error: string): void {
    this.store.setState({ error });
  }

  clearError(): void {
    this.store.setState({ error: undefined });
  }

  private openProject(metadata: ProjectMetadata, contents?: Project): Promise<void> {
    this.session.workflow.reset();
    this.clearError();
    return this.session.projectStore.open(metadata, contents);
  }

  /** Returns `requestedName`, numbered as in "Notes 2" if a project other than `excludedId` has it. */
  private async findUniqueName(requestedName: string, excludedId?: string): Promise<string> {
    const projects = await this.refreshProjects();
    const existingNames = new Set(projects.filter(({ id }) => id !== excludedId).map(({ name }) => name));
    const baseName = requestedName.trim() || DEFAULT_PROJECT_NAME;
    let name = baseName;
    for (let suffix = 2; existingNames.has(name); suffix++) name = `${baseName} ${suffix}`;
    return name;
  }

  private async lockAndDelete(id: string): Promise<void> {
    const { projectStore } = this.session;
    const lockedProject = projectStore.lockedProjects.get(id);
    const releaseLock = lockedProject?.release ?? (await tryLockProject(id));
    if (!releaseLock) throw new Error('it is open in another tab. Close that first.');
    try {
      projectStore.lockedProjects.delete(id);
      await lockedProject?.stopSaving();
      // Switching projects terminates the pipeline, which would otherwise keep writing to the deleted vector directory.
      if (id === projectStore.id) {
        const otherProjects = (await this.refreshProjects()).filter((project) => project.id !== id);
        const [mostRecent] = otherProjects.sort((a, b) => b.openedAt - a.openedAt);
        if (mostRecent) this.switchProject(mostRecent);
        else void this.openProject(createProjectMetadata(DEFAULT_PROJECT_NAME));
      }
      await deleteStoredProject(id);
    } finally {
      releaseLock();
    }
  }
}

export const [ProjectListContext, useProjectListStore] =
  createRequiredContext<ProjectListStore>('ProjectListContext');

export function useProjectList<T>(selector: (state: ProjectListState) => T): T {
  return useStore(useProjectListStore().store, selector);
}
