import { createStore, useStore } from 'zustand';
import type { ColumnSelection } from '../../../formats/documents/column-selection.ts';
import type { ImportedTable, ImportMode, ImportResult, SelectedFile } from '../../../formats/import-files.ts';
import { getErrorMessage } from '../../../lib/errors.ts';
import { createQueue } from '../../../lib/queue.ts';
import type { DocumentGroup } from '../../../project/document-files.ts';
import { applyLabels, type LabelUse } from '../../../project/labels.ts';
import { formatImportRefusal, MAX_TYPES } from '../../../project/limits.ts';
import { mergeTypes } from '../../../project/project-edits.ts';
import { EMPTY_PROJECT, type Project } from '../../../project/project.ts';
import { groupTerms } from '../../../project/review-edits.ts';
import type { Doc } from '../../../text/document.ts';
import { fetchSampleFiles } from '../../session/sample.ts';
import type { Session } from '../../session/session.ts';
import { createRequiredContext } from '../../ui/required-context.ts';
import { importFilesInWorker } from '../../workers/import-client.ts';
import { planFileRenames, renameFiles } from './file-renames.ts';
import { describeDuplicates, describeLabelUse } from './import-notices.ts';
import { planAddition, type AddedTable, type AdditionPlan } from './plan-addition.ts';
import { createPastedFile, createSelectedFile, isProjectOrDecisionsFile } from './selected-files.ts';
import { hasSameColumns } from './table-columns.ts';

/** The state of the imports into the open project. None of it is stored. */
export interface ImportState {
  /** The number of imports that are running or queued. */
  activeImportCount: number;
  /** The number of files that the running import has read. */
  readFileCount: number;
  /** Why files were rejected in the last import. */
  fileErrors: string[];
  /** What the last import omitted or assumed. */
  notices: string[];
  /** By path: the tables whose columns the user can change. */
  addedTables: ReadonlyMap<string, AddedTable>;
  /** The tables whose columns the user must select before they are read. A dialog shows the first. */
  pendingTables: ImportedTable[];
  /** The index of the previewed document in the project's documents. */
  previewIndex: number;
}

/** The actions of the projects feature that imports use. */
export interface ProjectActions {
  createProject: (name: string, contents: Project) => Promise<void>;
  openProjectOrDecisionsFile: (file: File) => Promise<void>;
}

interface ImportOptions {
  mode?: ImportMode;
  /** The table whose documents the imported ones replace. */
  replacedTable?: AddedTable;
  /** Whether the files complete the previous import, so that its errors and notices are retained. */
  isContinuation?: boolean;
}

/** It omits `activeImportCount`, which each import decrements when it ends, even after a project switch. */
const EMPTY_STATE: Omit<ImportState, 'activeImportCount'> = {
  readFileCount: 0,
  fileErrors: [],
  notices: [],
  addedTables: new Map(),
  pendingTables: [],
  previewIndex: 0,
};

/** Adds files to the open project. Imports run one at a time, and each is one edit. */
export class ImportStore {
  readonly store = createStore<ImportState>(() => ({ ...EMPTY_STATE, activeImportCount: 0 }));
  private readonly session: Session;
  private readonly projectActions: ProjectActions;
  private readonly enqueue = createQueue();
  /** Aborted when the user cancels or opens another project. */
  private abortController = new AbortController();

  constructor(session: Session, projectActions: ProjectActions) {
    this.session = session;
    this.projectActions = projectActions;
  }

  private get project(): Project {
    return this.session.projectStore.project;
  }

  /** `files` may mix documents with types, project and decisions files. */
  addFiles(files: readonly File[]): Promise<void> {
    return this.enqueueImport(files.map((file) => createSelectedFile(file)));
  }

  addTypesFiles(files: readonly File[]): Promise<void> {
    return this.enqueueImport(
      files.map((file) => createSelectedFile(file)),
      { mode: 'types' },
    );
  }

  addPastedText(text: string, isDocumentPerLine: boolean): Promise<void> {
    return this.addFiles([createPastedFile(text, isDocumentPerLine, this.project.documents)]);
  }

  /**
   * `listing` resolves once the dropped directories are traversed, which counts as part of the import. Opens Set up,
   * unless the drop is a single project or decisions file.
   */
  addDroppedFiles(listing: Promise<SelectedFile[]>): Promise<void> {
    return this.enqueueImport(
      listing.then(async (files) => {
        if (files.length !== 1 || !(await isProjectOrDecisionsFile(files[0].file)))
          this.session.workflow.navigate('setup');
        if (files.length === 0) throw new Error('That folder has no files in it.');
        return files;
      }),
    );
  }

  /** Imports the sample, into a new project unless the open one is empty, and opens Review. */
  async openSample(): Promise<void> {
    const { projectStore, workflow } = this.session;
    const { signal } = this.abortController;
    try {
      const files = await fetchSampleFiles();
      // Wait for the queued imports, which may make the project non-empty.
      await this.enqueue(async () => undefined);
      if (signal.aborted) return;
      const { documents, types, model } = this.project;
      if (documents.length > 0 || types.length > 0)
        await this.projectActions.createProject('Sample', { ...EMPTY_PROJECT, model });
      const projectId = projectStore.id;
      await this.addFiles(files);
      if (projectId === projectStore.id) workflow.navigate('review');
    } catch (error) {
      this.store.setState({ fileErrors: [`The sample could not be loaded: ${getErrorMessage(error)}.`] });
    }
  }

  /**
   * Reads `table` with `selection`. For an added table, the result replaces its documents. For a pending table, all
   * pending tables with the same columns are read.
   */
  selectColumns(table: ImportedTable, selection: ColumnSelection): Promise<void> {
    const { pendingTables, addedTables } = this.store.getState();
    if (!table.selectionPrompt)
      return this.enqueueImport([table.selectedFile], {
        mode: selection,
        replacedTable: addedTables.get(table.path),
      });
    const matchingTables = pendingTables.filter((other) => hasSameColumns(other, table));
    this.store.setState({ pendingTables: pendingTables.filter((other) => !matchingTables.includes(other)) });
    return this.enqueueImport(
      matchingTables.map(({ selectedFile }) => selectedFile),
      { mode: selection, isContinuation: true },
    );
  }

  skipPendingTable(table: ImportedTable): void {
    this.store.setState(({ pendingTables, notices }) => ({
      pendingTables: pendingTables.filter((other) => other !== table),
      notices: [...notices, `${table.path} was not added.`],
    }));
  }

  /** Applies the imported labels of `group` in one edit, which also creates the types that they name. */
  async applyGroupLabels(group: DocumentGroup, labelUse: LabelUse): Promise<void> {
    const { signal } = this.abortController;
    const before = this.project;
    const after = await applyLabels(before, group.documents, labelUse, () => crypto.randomUUID());
    if (signal.aborted || this.project.documents !== before.documents) return;
    if (this.project !== before) return this.applyGroupLabels(group, labelUse);
    if (after.types.length > MAX_TYPES) {
      const error = `The labels of ${group.name} would make ${after.types.length} types, and the limit is ${MAX_TYPES}.`;
      return this.store.setState({ fileErrors: [error], notices: [] });
    }
    this.session.projectStore.edit(() => after);
    this.store.setState({ fileErrors: [], notices: [describeLabelUse(labelUse, group.name, before, after)] });
  }

  /**
   * Removes `documents`, by default all, and keeps types and decisions. Removing the last one deletes the stored
   * vectors.
   */
  removeDocuments(documents: readonly Doc[] = this.project.documents): void {
    const { projectStore } = this.session;
    // Undefined stands for all documents, which need no lookup.
    const removedDocuments =
      documents.length < this.project.documents.length ? new Set(documents) : undefined;
    projectStore.edit((project) => ({
      ...project,
      documents: removedDocuments
        ? project.documents.filter((document) => !removedDocuments.has(document))
        : [],
    }));
    this.store.setState({ fileErrors: [], notices: [], previewIndex: 0 });
    if (!removedDocuments) void projectStore.deleteVectors();
  }

  setPreviewIndex(previewIndex: number): void {
    this.store.setState({ previewIndex });
  }

  cancelImports(): void {
    this.abortController.abort();
    this.abortController = new AbortController();
  }

  handleProjectSwitch(): void {
    this.cancelImports();
    this.store.setState(EMPTY_STATE);
  }

  /** Imports `files` after the earlier imports, and reports failures in `fileErrors`. It never rejects. */
  private async enqueueImport(
    files: readonly SelectedFile[] | Promise<SelectedFile[]>,
    options: ImportOptions = {},
  ): Promise<void> {
    const { signal } = this.abortController;
    this.store.setState(({ activeImportCount }) => ({ activeImportCount: activeImportCount + 1 }));
    const fileErrors = await this.enqueue(async () => {
      const importableFiles = await this.dispatchProjectFiles(await files);
      const isProjectOpen = this.session.projectStore.store.getState().status === 'open';
      return importableFiles.length > 0 && isProjectOpen
        ? this.importFiles(importableFiles, options, signal)
        : [];
    }).catch((error: unknown) => [getErrorMessage(error)]);
    this.store.setState(({ activeImportCount }) => ({
      activeImportCount: activeImportCount - 1,
      ...(!signal.aborted && { fileErrors }),
    }));
  }

  /**
   * Opens the project and decisions files among `files`, except those inside a directory, and returns the other
   * files.
   */
  private async dispatchProjectFiles(files: readonly SelectedFile[]): Promise<SelectedFile[]> {
    const otherFiles: SelectedFile[] = [];
    for (const selectedFile of files) {
      const { file, container } = selectedFile;
      if (!container && (await isProjectOrDecisionsFile(file)))
        void this.projectActions.openProjectOrDecisionsFile(file);
      else otherFiles.push(selectedFile);
    }
    return otherFiles;
  }

  /** Adds the readable ones of `files` to the project, and returns the errors to show. */
  private async importFiles(
    files: readonly SelectedFile[],
    { mode = {}, replacedTable, isContinuation }: ImportOptions,
    signal: AbortSignal,
  ): Promise<string[]> {
    this.store.setState({ readFileCount: 0 });
    const result = await importFilesInWorker(files, mode, signal, (readFileCount) =>
      this.store.setState({ readFileCount }),
    );
    const plan = await this.planImport(result, replacedTable);
    signal.throwIfAborted();
    const { documents, firstNewIndex, sizeErrors } = plan;
    this.session.projectStore.edit((project) => {
      const withDocuments = documents === project.documents ? project : { ...project, documents };
      const withTypes = mergeTypes(withDocuments, result.types, () => crypto.randomUUID());
      return result.groups.reduce(groupTerms, withTypes);
    });
    const documentsByImport = [...(replacedTable?.documentsByImport ?? []), result.documents];
    const newTableEntries = result.tables
      .filter(({ selectionPrompt }) => !selectionPrompt)
      .map((table) => [table.path, { ...table, documentsByImport }] as const);
    this.store.setState(({ notices, addedTables, pendingTables, previewIndex }) => ({
      notices: [...(isContinuation ? notices : []), ...describeDuplicates(plan), ...result.notices],
      addedTables: new Map([...addedTables, ...newTableEntries]),
      pendingTables: [...pendingTables, ...result.tables.filter(({ selectionPrompt }) => selectionPrompt)],
      previewIndex: firstNewIndex < documents.length ? firstNewIndex : previewIndex,
    }));
    return [
      ...(isContinuation ? this.store.getState().fileErrors : []),
      ...sizeErrors.map(formatImportRefusal),
      ...result.errors,
    ];
  }

  /** Renames the files in `result` as needed, and returns a plan for the project's current documents. */
  private async planImport(result: ImportResult, replacedTable?: AddedTable): Promise<AdditionPlan> {
    if (replacedTable) await renameFiles(result, () => replacedTable.path);
    else {
      const renames = await planFileRenames(this.project.documents, result.documents);
      if (renames.size > 0) await renameFiles(result, (name) => renames.get(name) ?? name);
    }
    for (;;) {
      const { documents } = this.project;
      const plan = await planAddition(documents, result.documents, replacedTable);
      // Planning yields to the event loop, so a removal or an undo may have changed the documents.
      if (this.project.documents === documents) return plan;
    }
  }
}

export const [ImportContext, useImportStore] = createRequiredContext<ImportStore>('ImportContext');

export function useImports<T>(selector: (state: ImportState) => T): T {
  return useStore(useImportStore().store, selector);
}
