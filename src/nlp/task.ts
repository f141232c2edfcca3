import { yieldToEventLoop, shouldYield } from '../lib/scheduling.ts';

export type Step = 'model' | 'index' | 'encode' | 'terms' | 'names' | 'expand' | 'train' | 'tag';

export interface Progress {
  step: Step;
  /** Completed work, in a unit that depends on `step`, such as words. */
  done: number;
  /** Total work in the unit of `done`, or 0 if it is unknown. */
  total: number;
}

export const STEP_LABELS: Record<Step, string> = {
  model: 'Loading the model',
  index: 'Finding candidate terms',
  encode: 'Encoding the documents',
  terms: 'Comparing terms',
  names: 'Preparing the types’ names',
  expand: 'Expanding the types',
  train: 'Training the head',
  tag: 'Marking mentions',
};

/** The abort signal and the progress callback of a long-running task. */
export interface TaskContext {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** Reports progress, yields to the event loop if a yield is due, and throws if `task.signal` is aborted. */
export async function reportProgress(task: TaskContext, step: Step, done = 0, total = 0): Promise<void> {
  task.onProgress?.({ step, done, total });
  if (shouldYield()) await yieldToEventLoop(task.signal);
  task.signal?.throwIfAborted();
}

/** Returns a context whose progress is reported to the parent task as a fraction between `from` and `to`. */
export function createSubtask({ signal, onProgress }: TaskContext, from: number, to: number): TaskContext {
  return {
    signal,
    onProgress: ({ step, done, total }) =>
      onProgress?.({ step, done: from + ((to - from) * done) / (total || 1), total: 1 }),
  };
}
