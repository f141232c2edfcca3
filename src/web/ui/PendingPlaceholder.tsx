import type { ReactElement } from 'react';

interface Props {
  isRunning: boolean;
  /** A noun phrase for the pending result, used as the subject of the message. */
  subject: string;
}

/** A placeholder for a result that the pipeline has not computed yet. */
export function PendingPlaceholder({ isRunning, subject }: Props): ReactElement {
  return (
    <p className="empty">
      {isRunning ? `${subject} will appear here.` : 'The work has stopped. Use the bar above to go on.'}
    </p>
  );
}
