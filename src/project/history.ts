import type { Project } from './project.ts';

const MAX_UNDO_STEPS = 200;

/** The undo stack (`past`) and the redo stack (`future`). The top of each is its last element. */
export interface History<T> {
  past: readonly T[];
  future: readonly T[];
  /** Identifies the last edit if later edits may be merged into it, such as keystrokes in one field. */
  coalesceKey?: string;
}

export interface Timeline<T = Project> {
  project: T;
  history: History<T>;
}

export const EMPTY_HISTORY: History<never> = { past: [], future: [] };

/** Makes `project` the current state. Consecutive edits with the same `coalesceKey` form one undo step. */
export function pushHistory<T>(
  { project: previousProject, history }: Timeline<T>,
  project: T,
  coalesceKey?: string,
): Timeline<T> {
  const past =
    coalesceKey && coalesceKey === history.coalesceKey
      ? history.past
      : [...history.past.slice(1 - MAX_UNDO_STEPS), previousProject];
  return { project, history: { past, future: [], coalesceKey } };
}

export function undoEdit<T extends object>({
  project,
  history: { past, future },
}: Timeline<T>): Timeline<T> | undefined {
  const previousProject = past.at(-1);
  return (
    previousProject && {
      project: previousProject,
      history: { past: past.slice(0, -1), future: [...future, project] },
    }
  );
}

export function redoEdit<T extends object>({
  project,
  history: { past, future },
}: Timeline<T>): Timeline<T> | undefined {
  const nextProject = future.at(-1);
  return (
    nextProject && {
      project: nextProject,
      history: { past: [...past, project], future: future.slice(0, -1) },
    }
  );
}
