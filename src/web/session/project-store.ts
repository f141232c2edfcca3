import { createStore } from 'zustand';
import { EMPTY_HISTORY, pushHistory, redoEdit, undoEdit, type Timeline } from '../../project/history.ts';
import type { ModelChoice } from '../../project/model.ts';
import { EMPTY_PROJECT, type Project } from '../../project/project.ts';
import { validateTypes } from '../../project/validation.ts';
import type { LockedProject } from '../storage/locked-project.ts';
import { INITIAL_PROJECT_METADATA, type ProjectMetadata } from '../storage/project-list.ts';
import { describeChange } from './describe-change.ts';

/** The browser's storage, as the session uses it. */
export interface ProjectStorage {
  /** The most recently opened first. */
  listProjects: () => Promise<ProjectMetadata[]>;
  /** Calls `onWait` if another tab holds the project's lock. */
  lockProject: (metadata: ProjectMetadata, signal: AbortSignal, onWait: () => void) => Promise<LockedProject>;
  deleteVectors: (projectId: string) => Promise<void>;
  /** The project that this tab showed before a reload. */
  getTabProjectId: () => string | null;
  setTabProjectId: (projectId: string) => void;
  /** Returns whether the browser promises not to evict the projects. */
  requestPersistence: () => Promise<boolean>;
}

export interface ProjectState extends Timeline {
  id: string;
  name: string;
  /** When the project file was last exported, in milliseconds since 1970. */
  exportedAt?: number;
  /** `locked`: another tab has the project open. */
  status: 'loading' | 'locked' | 'open';
  /** The number of edits that are not stored yet. */
  unsavedCount: number;
  storageError?: string;
  /** False if the stored project could not be read. It is then never overwritten. */
  isWritable?: boolean;
  /** Undefined until the browser has been asked. */
  isPersistent?: boolean;
  /** Describes the last edit if it was an undo or a redo. */
  announcement?: string;
}

export type ProjectEdit = (project: Project) => Project;

function createLoadingState({ id, name, exportedAt }: ProjectMetadata): ProjectState {
  return {
    id,
    name,
    exportedAt,
    status: 'loading',
    project: EMPTY_PROJECT,
    history: EMPTY_HISTORY,
    unsavedCount: 0,
    storageError: undefined,
    announcement: undefined,
  };
}

/** The open project, with its undo history and its autosave. */
export class ProjectStore {
  readonly store = createStore(() => createLoadingState(INITIAL_PROJECT_METADATA));
  /** By id: the open project, and those that the user left with unsaved changes, so that switching loses nothing. */
  readonly lockedProjects = new Map<string, LockedProject>();
  private readonly storage: ProjectStorage;
  private readonly onUndoOrRedo: (before: Project, after: Project) => void;
  private current?: LockedProject;
  private openController = new AbortController();
  private hasRequestedPersistence = false;

  constructor(storage: ProjectStorage, onUndoOrRedo: (before: Project, after: Project) => void) {
    this.storage = storage;
    this.onUndoOrRedo = onUndoOrRedo;
  }

  get id(): string {
    return this.store.getState().id;
  }

  get project(): Project {
    return this.store.getState().project;
  }

  get hasUnsavedChanges(): boolean {
    return this.lockedProjects.values().some((locked) => locked.hasUnsavedChanges);
  }

  /** Opens the project that this tab had before a reload, or else the most recently opened one. */
  async openLastProject(): Promise<void> {
    // `open` meets the same failure, and reports it.
    const stored = await this.storage.listProjects().catch(() => []);
    await this.open(
      stored.find(({ id }) => id === this.storage.getTabProjectId()) ?? stored[0] ?? INITIAL_PROJECT_METADATA,
    );
  }

  /** Opens a project as soon as no other tab has it. `contents` initializes a new one. */
  async open(metadata: ProjectMetadata, contents?: Project): Promise<void> {
    this.openController.abort();
    const { signal } = (this.openController = new AbortController());
    if (this.current) void this.releaseIfSaved(this.current);
    this.current = undefined;
    this.store.setState(createLoadingState(metadata));
    this.storage.setTabProjectId(metadata.id);
    const locked =
      this.lockedProjects.get(metadata.id) ??
      (await this.storage.lockProject(metadata, signal, () => this.store.setState({ status: 'locked' })));
    if (signal.aborted) return this.lockedProjects.get(metadata.id) === locked ? undefined : locked.release();
    this.lockedProjects.set(metadata.id, (this.current = locked));
    await this.save({
      metadata: { ...locked.metadata, openedAt: Date.now() },
      ...(contents && { project: contents }),
    });
  }

  /** The one path for edits. Each is saved at once. Consecutive edits with the same `coalesceKey` are one undo step. */
  edit(change: ProjectEdit, coalesceKey?: string): void {
    const project = change(this.project);
    if (project !== this.project) this.commit(pushHistory(this.store.getState(), project, coalesceKey));
  }

  /** Applies `change` only if the resulting types are valid. Returns the validation errors. */
  editTypes(change: ProjectEdit): string[] {
    const errors = validateTypes(change(this.project).types);
    if (errors.length === 0) this.edit(change);
    return errors;
  }

  /** Makes the next edit a new undo step, whatever its `coalesceKey`. */
  endCoalescing(): void {
    const { history } = this.store.getState();
    if (history.coalesceKey) this.store.setState({ history: { ...history, coalesceKey: undefined } });
  }

  undo(): void {
    this.restore('Undid', undoEdit(this.store.getState()));
  }

  redo(): void {
    this.restore('Redid', redoEdit(this.store.getState()));
  }

  /** Replaces the model `from` in the project and throughout its history, so that undo does not bring it back. */
  replaceModel(from: ModelChoice, to: ModelChoice): void {
    const replace: ProjectEdit = (project) => (project.model === from ? { ...project, model: to } : project);
    const { project, history } = this.store.getState();
    this.commit({
      project: replace(project),
      history: { ...history, past: history.past.map(replace), future: history.future.map(replace) },
    });
  }

  /** Metadata is outside the undo history. */
  editMetadata(change: Partial<Pick<ProjectMetadata, 'name' | 'exportedAt'>>): void {
    if (this.current) void this.save({ metadata: { ...this.current.metadata, ...change } });
  }

  async retrySave(): Promise<void> {
    await this.current?.flush();
    this.publishSaveState();
  }

  /** Asks the browser once. Some browsers prompt the user, so this waits until there is an edit to keep. */
  async requestPersistence(): Promise<void> {
    if (this.hasRequestedPersistence) return;
    this.hasRequestedPersistence = true;
    this.store.setState({ isPersistent: await this.storage.requestPersistence() });
  }

  /** Deletes the open project's vectors. They are encoded again on demand. */
  deleteVectors(): Promise<void> {
    return this.storage.deleteVectors(this.id).catch(() => undefined);
  }

  private restore(verb: string, timeline: Timeline | undefined): void {
    const { project: before, status } = this.store.getState();
    if (!timeline || status !== 'open') return;
    this.commit(timeline, `${verb} ${describeChange(before, timeline.project)}.`);
    this.onUndoOrRedo(before, timeline.project);
  }

  private commit({ project, history }: Timeline, announcement?: string): void {
    const unsavedCount = (this.current?.unsavedCount ?? 0) + 1;
    this.store.setState({ project, history, unsavedCount, announcement });
    void this.save({ project });
  }

  private async save(change: Parameters<LockedProject['update']>[0]): Promise<void> {
    const saved = this.current?.update(change);
    this.publishSaveState();
    if (change.project) void this.requestPersistence();
    await saved;
    this.publishSaveState();
  }

  private publishSaveState(): void {
    if (!this.current) return;
    const { project, unsavedCount, errorMessage: storageError, isWritable } = this.current;
    const { name, exportedAt } = this.current.metadata;
    this.store.setState({
      name,
      exportedAt,
      project,
      unsavedCount,
      storageError,
      isWritable,
      status: 'open',
    });
  }

  private async releaseIfSaved(locked: LockedProject): Promise<void> {
    await locked.flush();
    const { id } = locked.metadata;
    if (locked === this.current || locked.hasUnsavedChanges || this.lockedProjects.get(id) !== locked) return;
    this.lockedProjects.delete(id);
    locked.release();
  }
}
