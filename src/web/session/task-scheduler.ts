import { createStore } from 'zustand';
import { getErrorMessage } from '../../lib/errors.ts';
import { createQueue } from '../../lib/queue.ts';
import type { ChosenLayer, PipelineEvent, PipelineTask, PredictionSettings } from '../../nlp/pipeline.ts';
import { formatModelChoice, parseCustomModelChoice, type CustomModelSelection } from '../../project/model.ts';
import type { Project } from '../../project/project.ts';
import type { PipelineApi } from '../workers/pipeline-protocol.ts';
import type { PipelineConnection } from './pipeline-connection.ts';
import { createProgressEstimator, type ProgressEstimate } from './progress-estimate.ts';
import type { ProjectStore } from './project-store.ts';
import { getPredictionSettings } from './supervision.ts';

const LAYER_CHOICE_LABEL = 'Choosing the model’s layer from the seeds';

/** The state of the tasks that the user waits for. */
export type Activity =
  | { kind: 'idle' }
  | ({ kind: 'working'; label: string } & ProgressEstimate)
  | { kind: 'cancelled' }
  | { kind: 'failed'; message: string };

/** A user action that may take long: one pipeline call. */
export interface ForegroundTask<T> {
  /** Delays `call` until the corpus is encoded, which can take minutes, so that its result includes the edits made meanwhile. */
  waitsForPreparation?: boolean;
  /** `settings` are read from the project just before the call, and again if it is resumed. */
  call: (pipeline: PipelineApi, settings: PredictionSettings) => Promise<T> | T;
  /** Neither this nor `onEvent` is called once the task is cancelled or the pipeline is replaced. */
  onResult?: (result: T) => void | Promise<void>;
  onEvent?: (event: PipelineEvent) => void;
}

/** Selects the layer of a custom model from the seeds of `project`. */
export type LayerChooser = (
  model: CustomModelSelection,
  project: Project,
  onProgress: (fraction: number) => void,
  signal: AbortSignal,
) => Promise<ChosenLayer>;

interface SchedulerOptions {
  projectStore: ProjectStore;
  connection: PipelineConnection;
  chooseLayer: LayerChooser;
  /** Called after the pipeline was discarded, so that whatever was derived from it is discarded too. */
  onReset: () => void;
}

/**
 * Runs foreground tasks one at a time, with progress and cancellation, and queries immediately. A failed call discards
 * the pipeline, since a runtime error can leave its worker unusable. The next call starts a new one.
 */
export class TaskScheduler {
  readonly store = createStore<{ activity: Activity }>(() => ({ activity: { kind: 'idle' } }));
  private readonly options: SchedulerOptions;
  private readonly enqueue = createQueue();
  private readonly estimateProgress = createProgressEstimator();
  /** Aborted when the pipeline is discarded. */
  private pipelineController = new AbortController();
  /** Aborted when the pipeline is discarded or the user cancels. */
  private taskController = new AbortController();
  /** For each running, queued or cancelled task, a function that runs it again. */
  private unfinishedTasks: (() => Promise<unknown>)[] = [];
  private isResolvingLayer = false;

  constructor(options: SchedulerOptions) {
    this.options = options;
  }

  get activity(): Activity {
    return this.store.getState().activity;
  }

  /**
   * Runs `task` after the earlier ones, and drops any cancelled ones. It is skipped if the types are invalid when its turn
   * comes. Returns its result, or undefined if it was skipped, cancelled or failed.
   */
  async run<T>(task: ForegroundTask<T>): Promise<T | undefined> {
    const { signal } = this.taskController;
    if (this.activity.kind !== 'working') {
      this.unfinishedTasks = [];
      this.setActivity({ kind: 'working', label: 'Starting' });
    }
    this.unfinishedTasks.push(() => this.run(task));
    const result = await this.enqueue(() => this.runGuarded(signal, () => this.execute(task, signal)));
    if (signal.aborted) return undefined;
    this.unfinishedTasks.shift();
    if (this.unfinishedTasks.length === 0) this.setActivity({ kind: 'idle' });
    return result;
  }

  /** Makes one pipeline call at once, beside any foreground task. Returns undefined if it was aborted or failed. */
  query<T>(call: (pipeline: PipelineApi) => Promise<T>, task: PipelineTask = {}): Promise<T | undefined> {
    const signal = AbortSignal.any([this.pipelineController.signal, ...(task.signal ? [task.signal] : [])]);
    return this.runGuarded(signal, () => call(this.options.connection.bind({ ...task, signal })));
  }

  /** Cancels the foreground tasks. What they have encoded is kept. */
  cancel(): void {
    this.abortTasks();
    this.setActivity({ kind: 'cancelled' });
  }

  /** Runs the cancelled tasks again. */
  resume(): void {
    if (this.activity.kind === 'cancelled') for (const rerun of this.unfinishedTasks) void rerun();
  }

  /** Discards the pipeline, after a change of documents or model. Returns false if the scheduler made that change itself. */
  handleCorpusChange(): boolean {
    if (!this.isResolvingLayer) this.reset({ kind: 'idle' });
    return !this.isResolvingLayer;
  }

  private async execute<T>(task: ForegroundTask<T>, signal: AbortSignal): Promise<T | undefined> {
    const { projectStore, connection } = this.options;
    await this.resolvePendingLayer(signal);
    signal.throwIfAborted();
    const showProgress = (event: PipelineEvent): void => {
      if (event.kind === 'progress' && !signal.aborted)
        this.setActivity({
          kind: 'working',
          label: event.label,
          ...this.estimateProgress(event, performance.now()),
        });
    };
    if (task.waitsForPreparation && !connection.store.getState().isPrepared) {
      await connection.bind({ signal, onEvent: showProgress }).prepare();
      signal.throwIfAborted();
    }
    const settings = getPredictionSettings(projectStore.project);
    if (!settings) return undefined;
    const onEvent = (event: PipelineEvent): void => {
      // Also after a cancellation, which may reach the pipeline only after its state has changed.
      connection.handleEvent(event, settings);
      showProgress(event);
      if (!signal.aborted) task.onEvent?.(event);
    };
    const result = await task.call(connection.bind({ signal, onEvent }), settings);
    signal.throwIfAborted();
    await task.onResult?.(result);
    return result;
  }

  /** If the project's custom model has no layer yet, chooses one and replaces the pipeline. The tasks continue on the new one. */
  private async resolvePendingLayer(signal: AbortSignal): Promise<void> {
    const { projectStore, chooseLayer } = this.options;
    const { project } = projectStore;
    const selection = parseCustomModelChoice(project.model);
    if (selection?.reason !== 'pending') return;
    const showProgress = (fraction?: number): void => {
      if (!signal.aborted) this.setActivity({ kind: 'working', label: LAYER_CHOICE_LABEL, fraction });
    };
    showProgress();
    const layer = await chooseLayer(selection, project, showProgress, signal);
    signal.throwIfAborted();
    this.discardPipeline();
    this.isResolvingLayer = true;
    projectStore.replaceModel(project.model, formatModelChoice({ ...selection, ...layer }));
    this.isResolvingLayer = false;
  }

  /** Returns undefined once `signal` is aborted, so that a late result never overwrites a newer one. */
  private async runGuarded<T>(signal: AbortSignal, action: () => Promise<T>): Promise<T | undefined> {
    try {
      signal.throwIfAborted();
      const result = await action();
      return signal.aborted ? undefined : result;
    } catch (error) {
      if (!signal.aborted) this.reset({ kind: 'failed', message: getErrorMessage(error) });
      return undefined;
    }
  }

  private reset(activity: Activity): void {
    this.abortTasks();
    this.unfinishedTasks = [];
    this.discardPipeline();
    this.setActivity(activity);
  }

  private discardPipeline(): void {
    this.pipelineController.abort();
    this.pipelineController = new AbortController();
    this.options.connection.close();
    this.options.onReset();
  }

  private abortTasks(): void {
    this.taskController.abort();
    this.taskController = new AbortController();
  }

  private setActivity(activity: Activity): void {
    this.store.setState({ activity });
  }
}
