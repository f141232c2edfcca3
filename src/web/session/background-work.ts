import { createStore } from 'zustand';
import type { PipelineEvent } from '../../nlp/pipeline.ts';
import type { PipelineConnection, Training } from './pipeline-connection.ts';
import { createProgressEstimator, type ProgressEstimate } from './progress-estimate.ts';
import type { ProjectStore } from './project-store.ts';
import { isSameTermSupervision } from './supervision.ts';
import type { TaskScheduler } from './task-scheduler.ts';
import type { Workflow } from './workflow.ts';

/** A task whose estimated remaining time never exceeds this is not shown. */
const LONG_TASK_SECONDS = 2;

/** The pipeline methods that run while the user waits for nothing. */
export type BackgroundMethod = 'encodeRemaining' | 'precomputeMentions';

export interface BackgroundState {
  task?: { method: BackgroundMethod; isLong?: boolean } & ProgressEstimate;
  /** Set by the user. */
  isPaused: boolean;
}

interface BackgroundOptions {
  projectStore: ProjectStore;
  connection: PipelineConnection;
  scheduler: TaskScheduler;
  workflow: Workflow;
}

/** Encodes and tags the rest of the corpus whenever no foreground task runs. */
export class BackgroundWork {
  readonly store = createStore<BackgroundState>(() => ({ isPaused: false }));
  private readonly options: BackgroundOptions;
  /** The task that was started last. It stays after it has finished, so that it is not started again. */
  private latest?: { method: BackgroundMethod; training?: Training; controller: AbortController };
  private isSuspended = false;

  constructor(options: BackgroundOptions) {
    this.options = options;
  }

  setPaused(isPaused: boolean): void {
    this.store.setState({ isPaused });
    this.update();
  }

  /** For other work that needs the processor. Unlike a pause, it is not shown. */
  setSuspended(isSuspended: boolean): void {
    this.isSuspended = isSuspended;
    this.update();
  }

  /** Starts, replaces or aborts the task to match the session's state. */
  update(): void {
    const method = this.selectMethod();
    const { training } = this.options.connection.store.getState();
    if (method === this.latest?.method && (!this.latest || training === this.latest.training)) return;
    this.latest?.controller.abort();
    const latest = (this.latest = method && { method, training, controller: new AbortController() });
    this.store.setState({ task: method && { method } });
    if (latest) void this.run(latest.method, latest.controller.signal);
  }

  private selectMethod(): BackgroundMethod | undefined {
    const { projectStore, connection, scheduler, workflow } = this.options;
    const { isPrepared, training } = connection.store.getState();
    const isBlocked = this.isSuspended || this.store.getState().isPaused || workflow.screen === 'playground';
    if (isBlocked || !isPrepared || scheduler.activity.kind !== 'idle') return undefined;
    // During review, the next decision would invalidate the mentions.
    const isTaggerCurrent =
      workflow.screen !== 'review' && isSameTermSupervision(training?.supervision, projectStore.project);
    return isTaggerCurrent ? 'precomputeMentions' : 'encodeRemaining';
  }

  private async run(method: BackgroundMethod, signal: AbortSignal): Promise<void> {
    const estimateProgress = createProgressEstimator();
    let isLong = false;
    const onEvent = (event: PipelineEvent): void => {
      if (event.kind !== 'progress' || signal.aborted) return;
      const estimate = estimateProgress(event, performance.now());
      isLong ||= (estimate.secondsLeft ?? 0) > LONG_TASK_SECONDS;
      this.store.setState({ task: { method, isLong, ...estimate } });
    };
    await this.options.scheduler.query((pipeline) => pipeline[method](), { signal, onEvent });
    if (!signal.aborted) this.store.setState({ task: undefined });
  }
}
