import type { Project } from '../../project/project.ts';
import type { PipelineClient, PipelineSetup } from '../workers/pipeline-protocol.ts';
import { BackgroundWork } from './background-work.ts';
import { Exporter } from './exporter.ts';
import { PipelineConnection } from './pipeline-connection.ts';
import { ProjectStore, type ProjectState, type ProjectStorage } from './project-store.ts';
import { TaskScheduler, type LayerChooser } from './task-scheduler.ts';
import { Workflow } from './workflow.ts';

/** The side effects of a session. Tests replace them. */
export interface SessionServices {
  storage: ProjectStorage;
  startPipeline: (setup: PipelineSetup) => PipelineClient;
  chooseLayer: LayerChooser;
  saveFile: (fileName: string, file: Blob) => void;
}

/** How the screens' stores learn of changes. The session has handled each change before it calls these. */
export interface SessionListeners {
  /** The project was edited, or another one was opened. */
  onProjectChange: (state: ProjectState, previous: ProjectState) => void;
  /** Follows `onProjectChange`. */
  onUndoOrRedo: (before: Project, after: Project) => void;
  onPipelineReset: () => void;
  onReviewOpened: () => void;
}

/** The state that all screens share. */
export interface Session {
  projectStore: ProjectStore;
  connection: PipelineConnection;
  scheduler: TaskScheduler;
  workflow: Workflow;
  background: BackgroundWork;
  exporter: Exporter;
}

export function createSession(services: SessionServices, listeners: SessionListeners): Session {
  const { storage, startPipeline, chooseLayer, saveFile } = services;
  const projectStore = new ProjectStore(storage, listeners.onUndoOrRedo);
  const connection = new PipelineConnection(projectStore, startPipeline);
  const scheduler = new TaskScheduler({
    projectStore,
    connection,
    chooseLayer,
    onReset() {
      background.setPaused(false);
      listeners.onPipelineReset();
    },
  });
  const workflow = new Workflow({
    projectStore,
    connection,
    scheduler,
    onReviewOpened: listeners.onReviewOpened,
  });
  const background = new BackgroundWork({ projectStore, connection, scheduler, workflow });
  const exporter = new Exporter({ projectStore, connection, scheduler, saveFile });

  projectStore.store.subscribe((state, previous) => {
    const { id, project } = state;
    if (id === previous.id && project === previous.project) return;
    const hasNewCorpus =
      id !== previous.id ||
      project.documents !== previous.project.documents ||
      project.model !== previous.project.model;
    // The scheduler goes first, so that nothing below calls a pipeline that has the previous corpus.
    const wasPipelineReset = hasNewCorpus && scheduler.handleCorpusChange();
    workflow.handleProjectChange(project, previous.project, wasPipelineReset);
    background.update();
    listeners.onProjectChange(state, previous);
  });
  for (const { store } of [connection, scheduler, workflow]) store.subscribe(() => background.update());

  return { projectStore, connection, scheduler, workflow, background, exporter };
}
