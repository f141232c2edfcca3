import { useState, type ComponentProps, type ReactElement } from 'react';
import { Messages } from '../../ui/Messages.tsx';

const MAX_COLLAPSED_COUNT = 8;

/** `Messages` that are truncated until the user expands them, because importing a directory can produce hundreds. */
export function ImportMessages({ severity, messages }: ComponentProps<typeof Messages>): ReactElement {
  // The list itself is the state, so that the messages of the next import start collapsed.
  const [expandedMessages, setExpandedMessages] = useState<readonly string[]>();
  const visibleMessages = expandedMessages === messages ? messages : messages.slice(0, MAX_COLLAPSED_COUNT);
  return (
    <>
      <Messages severity={severity} messages={visibleMessages} />
      {visibleMessages.length < messages.length && (
        <button className="borderless" onClick={() => setExpandedMessages(messages)}>
          Show the other {severity === 'error' ? 'problems' : 'notices'}
        </button>
      )}
    </>
  );
}
