import type { ReactElement } from 'react';
import { useActivity, useSession } from '../../session/hooks.ts';
import { Messages } from '../../ui/Messages.tsx';
import { useExportState } from './use-export-state.ts';

/**
 * The status of the latest export. It repeats the pipeline's progress and errors, because the dialog covers the
 * status bar.
 */
export function ExportStatus(): ReactElement {
  const { scheduler } = useSession();
  const { fileName, status, warnings, error } = useExportState((state) => state);
  const activity = useActivity();
  const errorMessage = error ?? (activity.kind === 'failed' ? activity.message : undefined);
  return (
    <div className="stack">
      <Messages severity="error" messages={errorMessage ? [errorMessage] : []} />
      <Messages severity="notice" messages={warnings} />
      <div className="row space-between export-status">
        <span role="status">
          {status === 'writing' && `Making ${fileName}…`}
          {status === 'written' && `Downloaded ${fileName}.`}
        </span>
        {activity.kind === 'working' && (
          <span className="row">
            <span className="muted">{activity.label}</span>
            <progress aria-label={activity.label} value={activity.fraction} />
            <button onClick={() => scheduler.cancel()}>Cancel</button>
          </span>
        )}
      </div>
    </div>
  );
}
