import { createStore, useStore } from 'zustand';
import { isDecisionsFile, readDecisionsFile } from '../../../formats/project/decisions-file.ts';
import { isProjectFile, readProjectFile } from '../../../formats/project/project-file.ts';
import { getErrorMessage } from '../../../lib/errors.ts';
import { createQueue } from '../../../lib/queue.ts';
import { MAX_TYPES } from '../../../project/limits.ts';
import { applyMerge, planMerge, type MergeChange, type MergePlan } from '../../../project/merge.ts';
import type { Project } from '../../../project/project.ts';
import type { Session } from '../../session/session.ts';
import { createRequiredContext } from '../../ui/required-context.ts';
import type { ProjectListStore } from './project-list-store.ts';

export interface PendingMerge {
  file: File;
  /** The project that `plan` was computed for. */
  project: Project;
  plan: MergePlan;
}

export interface ProjectFilesState {
  /** The name of the file that is being read. */
  loadingFileName?: string;
  /** The merge that the user has yet to confirm or cancel. */
  pendingMerge?: PendingMerge;
}

/** Opens project files, and merges decisions files into the open project. */
export class ProjectFilesStore {
  readonly store = createStore<ProjectFilesState>(() => ({}));
  private readonly session: Session;
  private readonly projectList: ProjectListStore;
  private readonly enqueue = createQueue();
  /** Resolved when `pendingMerge` is confirmed or cancelled. */
  private mergeClosed?: PromiseWithResolvers<void>;

  constructor(session: Session, projectList: ProjectListStore) {
    this.session = session;
    this.projectList = projectList;
  }

  /**
   * Opens a project file as a new project, or makes a decisions file the `pendingMerge`. A failure is reported in the
   * project list's `error`. The next file waits until the merge is closed, so that the user confirms each one.
   */
  openFile(file: File): Promise<void> {
    return this.enqueue(async () => {
      this.projectList.clearError();
      this.store.setState({ loadingFileName: file.name });
      try {
        await (isProjectFile(file) ? this.openProjectFile(file) : this.prepareMerge(file));
      } catch (error) {
        this.projectList.setError(`${getErrorMessage(error)} Nothing was changed.`);
      }
      this.store.setState({ loadingFileName: undefined });
      await this.mergeClosed?.promise;
    });
  }

  /**
   * Applies the merge as one edit, with the incoming side of `acceptedConflicts`. If the project has changed since
   * `plan` was computed, `file` is opened again instead.
   */
  confirmMerge({ file, project, plan }: PendingMerge, acceptedConflicts: readonly MergeChange[]): void {
    const { projectStore } = this.session;
    this.cancelMerge();
    if (project === projectStore.project) projectStore.edit(() => applyMerge(plan, acceptedConflicts));
    else void this.openFile(file);
  }

  cancelMerge(): void {
    this.store.setState({ pendingMerge: undefined });
    this.mergeClosed?.resolve();
  }

  private async openProjectFile(file: File): Promise<void> {
    const { name, project } = await readProjectFile(file);
    await this.projectList.createProject(name, project);
  }

  private async prepareMerge(file: File): Promise<void> {
    const createError = (reason: string): Error => new Error(`${file.name} cannot be merged: ${reason}.`);
    if (!(await isDecisionsFile(file)))
      throw createError('it is neither a decisions file nor a project file');
    const incomingDecisions = await readDecisionsFile(file);
    const { project, status } = this.session.projectStore.store.getState();
    if (status !== 'open') throw createError('the project is not open in this tab');
    const plan = await planMerge(project, incomingDecisions, () => crypto.randomUUID());
    if (plan.base.types.length > MAX_TYPES) throw createError(`there would be more than ${MAX_TYPES} types`);
    this.mergeClosed = Promise.withResolvers();
    this.store.setState({ pendingMerge: { file, project, plan } });
  }
}

export const [ProjectFilesContext, useProjectFilesStore] =
  createRequiredContext<ProjectFilesStore>('ProjectFilesContext');

export function useProjectFiles<T>(selector: (state: ProjectFilesState) => T): T {
  return useStore(useProjectFilesStore().store, selector);
}
