import { EMPTY_PROJECT, type Project } from '../../project/project.ts';
import { getErrorMessage } from '../../lib/errors.ts';
import { createQueue } from '../../lib/queue.ts';
import { isDiskFull, openProjectDatabase, type ProjectDatabase } from './project-database.ts';
import { INITIAL_PROJECT_METADATA, listProjects, type ProjectMetadata } from './project-list.ts';
import { lockProject, type ReleaseLock } from './project-lock.ts';

const EXPORT_ADVICE = 'Export the project file before you close this tab.';

/** A project whose write lock this tab holds, with its latest state, which may be unsaved. */
export class LockedProject {
  metadata: ProjectMetadata;
  project: Project = EMPTY_PROJECT;
  /** The number of changes that are not stored yet. */
  unsavedCount = 0;
  /** A message for the user, if loading or the last save failed. */
  errorMessage?: string;
  release: ReleaseLock = () => undefined;
  private savedProject = EMPTY_PROJECT;
  private database?: ProjectDatabase;
  private readonly enqueue = createQueue();

  private constructor(metadata: ProjectMetadata) {
    this.metadata = metadata;
  }

  /**
   * Acquires the project's lock and loads the project. If another tab holds the lock, it calls `onWait` and waits until
   * the lock is released or `signal` aborts. If loading fails, the result is empty and is never written.
   */
  static async open(
    metadata: ProjectMetadata,
    signal: AbortSignal,
    onWait: () => void,
  ): Promise<LockedProject> {
    const lockedProject = new LockedProject(metadata);
    try {
      let fallbackMetadata = metadata;
      lockedProject.release = await lockProject(metadata.id, signal, () => {
        fallbackMetadata = { ...INITIAL_PROJECT_METADATA, id: metadata.id };
        onWait();
      });
      // The previous lock holder may have renamed or deleted the project.
      lockedProject.metadata =
        (await listProjects()).find(({ id }) => id === metadata.id) ?? fallbackMetadata;
      lockedProject.database = await openProjectDatabase(metadata.id);
      lockedProject.project = lockedProject.savedProject = lockedProject.database.project;
    } catch (error) {
      const cause = getErrorMessage(error).replace(/\.?$/, '.');
      lockedProject.errorMessage = `${cause} What is stored stays as it is, and work in this tab is not saved. ${EXPORT_ADVICE}`;
    }
    return lockedProject;
  }

  get isWritable(): boolean {
    return this.database !== undefined;
  }

  /** Whether `project` differs from the stored project. Metadata changes do not count. */
  get hasUnsavedChanges(): boolean {
    return this.project !== this.savedProject;
  }

  /** Applies `changes` and saves them, together with any earlier changes that are pending or failed to save. */
  update(changes: { project?: Project; metadata?: ProjectMetadata }): Promise<void> {
    this.project = changes.project ?? this.project;
    this.metadata = changes.metadata ?? this.metadata;
    this.unsavedCount++;
    return this.flush();
  }

  /** Saves pending changes. It never rejects: a failure sets `errorMessage`. */
  flush(): Promise<void> {
    return this.enqueue(async () => {
      const { metadata, project, unsavedCount, database } = this;
      if (unsavedCount === 0 || !database) return;
      try {
        await database.save(metadata, project);
        this.savedProject = project;
        this.unsavedCount -= unsavedCount;
        this.errorMessage = undefined;
      } catch (error) {
        const cause = isDiskFull(error) ? 'the disk is full' : getErrorMessage(error).replace(/\.$/, '');
        this.errorMessage = `The project could not be saved: ${cause}. ${EXPORT_ADVICE}`;
      }
    });
  }

  /** Disables further writes, and resolves when the write in progress has finished. */
  stopSaving(): Promise<void> {
    this.database = undefined;
    return this.flush();
  }
}
