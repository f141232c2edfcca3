import type { ReactElement } from 'react';

interface Props {
  severity: 'error' | 'notice';
  messages: readonly string[];
}

export function Messages({ severity, messages }: Props): ReactElement | null {
  if (messages.length === 0) return null;
  return (
    <div className={`messages ${severity}`} role={severity === 'error' ? 'alert' : 'status'}>
      {[...new Set(messages)].map((message) => (
        <p key={message}>{message}</p>
      ))}
    </div>
  );
}
