import type { Progress } from '../../nlp/pipeline.ts';

/** A rate measured over less time is too noisy to show. */
const MIN_ELAPSED_MS = 500;

export interface ProgressEstimate {
  /** From 0 to 1. Undefined if the total is unknown. */
  fraction?: number;
  secondsLeft?: number;
}

/** Returns a function that extrapolates the current step's rate. `now` is in milliseconds. */
export function createProgressEstimator(): (progress: Progress, now: number) => ProgressEstimate {
  let origin: (Progress & { time: number }) | undefined;
  return ({ step, done, total }, now) => {
    // Timing starts after the first unit of work, whose duration includes loading the model.
    if (origin?.step !== step || origin.total !== total || origin.done === 0 || done < origin.done)
      origin = { step, done, total, time: now };
    const elapsed = now - origin.time;
    const hasRate = done !== origin.done && elapsed >= MIN_ELAPSED_MS;
    return {
      fraction: total > 0 ? done / total : undefined,
      secondsLeft: hasRate ? ((total - done) * elapsed) / (done - origin.done) / 1000 : undefined,
    };
  };
}
