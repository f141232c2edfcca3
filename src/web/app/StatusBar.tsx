import type { ReactElement } from 'react';
import { useStore } from 'zustand';
import type { BackgroundMethod } from '../session/background-work.ts';
import { useActivity, usePipelineState, useProject, useSession } from '../session/hooks.ts';
import type { ProgressEstimate } from '../session/progress-estimate.ts';
import { formatDuration } from '../ui/format-duration.ts';

const BACKGROUND_TASK_LABELS: Record<BackgroundMethod, string> = {
  encodeRemaining: 'Encoding the other documents',
  precomputeMentions: 'Marking all documents',
};

function TaskProgress({ label, estimate }: { label: string; estimate: ProgressEstimate }): ReactElement {
  const { fraction, secondsLeft } = estimate;
  return (
    <>
      <span className="progress-label" role="status">
        {label}
      </span>
      <progress aria-label={label} value={fraction} />
      <span className="muted time-left">
        {secondsLeft !== undefined && `about ${formatDuration(secondsLeft)} left`}
      </span>
    </>
  );
}

function IdleStatusBar(): ReactElement {
  const { background } = useSession();
  const { task, isPaused } = useStore(background.store);
  const announcement = useProject((state) => state.announcement);
  const backendName = usePipelineState((state) => state.backendName);
  return (
    <div className="status-bar" data-activity="idle" data-background-task={task?.method}>
      <span className="announcement" role="status">
        {announcement}
      </span>
      {backendName && <span className="backend muted">Runs on {backendName}</span>}
      {task?.isLong && (
        <>
          <TaskProgress label={BACKGROUND_TASK_LABELS[task.method]} estimate={task} />
          <button onClick={() => background.setPaused(true)}>Pause</button>
        </>
      )}
      {isPaused && (
        <>
          <span role="status">Background work is paused.</span>
          <button onClick={() => background.setPaused(false)}>Resume</button>
        </>
      )}
    </div>
  );
}

/** The bar keeps its height when idle, so that the content below it never shifts under the pointer. */
export function StatusBar(): ReactElement {
  const { scheduler, workflow } = useSession();
  const activity = useActivity();
  if (activity.kind === 'idle') return <IdleStatusBar />;
  if (activity.kind === 'working') {
    return (
      <div className="status-bar" data-activity="working">
        <TaskProgress label={activity.label} estimate={activity} />
        <button onClick={() => scheduler.cancel()}>Cancel</button>
      </div>
    );
  }
  const hasFailed = activity.kind === 'failed';
  return (
    <div className="status-bar" data-activity={activity.kind}>
      <span role={hasFailed ? 'alert' : 'status'}>
        {hasFailed ? activity.message : 'Cancelled. What was encoded so far is kept.'}
      </span>
      <button onClick={() => (hasFailed ? workflow.retry() : scheduler.resume())}>
        {hasFailed ? 'Retry' : 'Resume'}
      </button>
    </div>
  );
}
