import { createStore } from 'zustand';
import type { Project } from '../../project/project.ts';
import { validateTypes } from '../../project/validation.ts';
import type { PipelineConnection } from './pipeline-connection.ts';
import type { ProjectStore } from './project-store.ts';
import { isSameTermSupervision, validateProject } from './supervision.ts';
import type { TaskScheduler } from './task-scheduler.ts';

export type Screen = 'setup' | 'review' | 'train' | 'read' | 'quality' | 'playground';

export interface WorkflowState {
  screen: Screen;
  /** Whether the user has tried to leave Set up with an invalid project. */
  showsValidationErrors: boolean;
}

interface WorkflowOptions {
  projectStore: ProjectStore;
  connection: PipelineConnection;
  scheduler: TaskScheduler;
  onReviewOpened: () => void;
}

const needsValidProject = (screen: Screen): boolean => screen !== 'setup' && screen !== 'playground';

/** Navigation between screens, and the pipeline work that each screen needs. */
export class Workflow {
  readonly store = createStore<WorkflowState>(() => ({ screen: 'setup', showsValidationErrors: false }));
  private readonly options: WorkflowOptions;

  constructor(options: WorkflowOptions) {
    this.options = options;
  }

  get screen(): Screen {
    return this.store.getState().screen;
  }

  /** Opens `screen` and starts its work. If it needs a valid project and there is none, opens Set up with the errors. */
  navigate(screen: Screen): void {
    if (!needsValidProject(screen)) return this.store.setState({ screen });
    if (validateProject(this.options.projectStore.project).length > 0)
      return this.store.setState({ screen: 'setup', showsValidationErrors: true });
    this.store.setState({ screen, showsValidationErrors: false });
    if (screen === 'review') this.options.onReviewOpened();
    else this.retrain();
  }

  /** Returns to Set up without errors, for another project. */
  reset(): void {
    this.store.setState(this.store.getInitialState());
  }

  /** Trains on the current supervision, unless the active tagger has it. */
  retrain(): void {
    const { scheduler, connection } = this.options;
    void scheduler.run({
      call: (pipeline, settings) => (connection.isTrainedOn(settings) ? undefined : pipeline.train(settings)),
    });
  }

  /** Starts the current screen's work again, after a failure. */
  retry(): void {
    this.navigate(needsValidProject(this.screen) ? this.screen : 'review');
  }

  /**
   * The screens that show predictions retrain after each change of types, decisions or groups. Corrections wait for
   * `retrain`, so that highlights do not move while the user corrects a document.
   */
  handleProjectChange(project: Project, previous: Project, wasPipelineReset: boolean): void {
    if (!needsValidProject(this.screen)) return;
    if (wasPipelineReset || (project.types !== previous.types && validateTypes(project.types).length > 0))
      this.navigate('setup');
    else if (this.screen !== 'review' && !isSameTermSupervision(previous, project)) this.retrain();
  }
}
