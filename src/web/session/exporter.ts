import { createStore } from 'zustand';
import {
  MENTION_FORMATS,
  TERM_FORMATS,
  validateExportSize,
  type MentionFormat,
  type TermFormat,
} from '../../formats/exports/catalog.ts';
import { sanitizeFileName } from '../../formats/exports/file-name.ts';
import { TERM_WRITERS } from '../../formats/exports/terms.ts';
import { createWarningCollector } from '../../formats/exports/warnings.ts';
import { writeDecisionsFile } from '../../formats/project/decisions-file.ts';
import { PROJECT_EXTENSION, writeProjectFile } from '../../formats/project/project-file.ts';
import { createBlob } from '../../formats/record-file.ts';
import { getErrorMessage } from '../../lib/errors.ts';
import { buildCuratedLists } from '../../project/curated-lists.ts';
import type { ExportedFile } from '../workers/pipeline-with-files.ts';
import type { PipelineConnection } from './pipeline-connection.ts';
import type { ProjectStore } from './project-store.ts';
import { validateProject } from './supervision.ts';
import type { ForegroundTask, TaskScheduler } from './task-scheduler.ts';

/** The outcome of the latest export. */
export interface ExportState {
  fileName?: string;
  status?: 'writing' | 'written';
  /** What the format could not represent. */
  warnings: string[];
  error?: string;
}

interface ExporterOptions {
  projectStore: ProjectStore;
  connection: PipelineConnection;
  scheduler: TaskScheduler;
  saveFile: (fileName: string, file: Blob) => void;
}

/** The page's downloads. Terms, decisions and the project file are written from memory, and need no pipeline or storage. */
export class Exporter {
  readonly store = createStore<ExportState>(() => ({ warnings: [] }));
  private readonly options: ExporterOptions;

  constructor(options: ExporterOptions) {
    this.options = options;
  }

  clearStatus(): void {
    this.store.setState({ warnings: [] }, true);
  }

  exportTerms(format: TermFormat): Promise<void> {
    const { projectStore, connection } = this.options;
    return this.track(TERM_FORMATS[format].fileName, async (save) => {
      const lists = buildCuratedLists(projectStore.project, connection.store.getState().variantGroups);
      const { warn, getMessages } = createWarningCollector();
      save({ file: await createBlob(TERM_WRITERS[format](lists, warn)), warnings: getMessages() });
    });
  }

  /** Exports all documents, tagged with the latest supervision at the project's threshold. */
  exportMentions(format: MentionFormat): Promise<void> {
    return this.exportFromPipeline(
      MENTION_FORMATS[format].fileName,
      (pipeline, settings) => pipeline.createMentionsFile(settings, format),
      validateExportSize(format, this.options.projectStore.project.documents.length),
    );
  }

  /** Exports a tagger with the latest supervision and the project's threshold, for `seedbed apply`. */
  exportTagger(): Promise<void> {
    return this.exportFromPipeline('seedbed.tagger', (pipeline, settings) =>
      pipeline.createTaggerFile(settings, this.options.projectStore.project.model),
    );
  }

  exportProject(): Promise<void> {
    const { projectStore } = this.options;
    const { id, name, project } = projectStore.store.getState();
    return this.track(sanitizeFileName(name) + PROJECT_EXTENSION, async (save) => {
      save({ file: await writeProjectFile({ name, project }) });
      if (id === projectStore.id) projectStore.editMetadata({ exportedAt: Date.now() });
    });
  }

  exportDecisions(): Promise<void> {
    const { name, project } = this.options.projectStore.store.getState();
    return this.track(`${sanitizeFileName(name)}.decisions.jsonl`, async (save) =>
      save({ file: await writeDecisionsFile(project) }),
    );
  }

  private exportFromPipeline(
    fileName: string,
    call: ForegroundTask<ExportedFile>['call'],
    formatError?: string,
  ): Promise<void> {
    const { projectStore, scheduler } = this.options;
    return this.track(fileName, async (save) => {
      const error = validateProject(projectStore.project)[0] ?? formatError;
      if (error) throw new Error(error);
      await scheduler.run({ waitsForPreparation: true, call, onResult: save });
    });
  }

  /** `write` does not call `save` if its task is cancelled or fails. The scheduler shows both. */
  private async track(
    fileName: string,
    write: (save: (exported: ExportedFile) => void) => Promise<void>,
  ): Promise<void> {
    this.store.setState({ fileName, status: 'writing', warnings: [] }, true);
    try {
      await write(({ file, warnings = [] }) => {
        this.options.saveFile(fileName, file);
        this.store.setState({ fileName, status: 'written', warnings }, true);
      });
      const state = this.store.getState();
      if (state.fileName === fileName && state.status === 'writing') this.clearStatus();
    } catch (error) {
      this.store.setState(
        { warnings: [], error: `${fileName} was not written. ${getErrorMessage(error)}` },
        true,
      );
    }
  }
}
