import { createQueue } from '../lib/queue.ts';
import type { Progress, TaskContext } from './task.ts';

/**
 * A value that is computed on first use and shared by concurrent callers. Every waiting caller receives the progress.
 * If the caller that runs the computation aborts or fails, the next caller starts it again.
 */
export class Stage<T extends object> {
  /** Undefined until a computation has succeeded. */
  value?: T;
  private readonly enqueue = createQueue();
  private readonly waiters = new Set<Pick<TaskContext, 'onProgress'>>();
  private lastProgress?: Progress;

  async get({ signal, onProgress }: TaskContext, compute: (task: TaskContext) => Promise<T>): Promise<T> {
    if (this.value) return this.value;
    const waiter = { onProgress };
    this.waiters.add(waiter);
    if (this.lastProgress) onProgress?.(this.lastProgress);
    try {
      return await this.enqueue(async () => {
        signal?.throwIfAborted();
        return (this.value ??= await compute({ signal, onProgress: (progress) => this.broadcast(progress) }));
      });
    } finally {
      this.waiters.delete(waiter);
    }
  }

  private broadcast(progress: Progress): void {
    this.lastProgress = progress;
    for (const { onProgress } of this.waiters) onProgress?.(progress);
  }
}
