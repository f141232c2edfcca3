import type { ReactElement } from 'react';
import type { Context } from '../../../text/document.ts';
import { ContextLine } from '../../ui/ContextLine.tsx';

export function ContextList({ contexts }: { contexts: readonly Context[] }): ReactElement {
  return (
    <ul className="contexts" aria-label="In the documents" tabIndex={0}>
      {contexts.map((context, i) => (
        <li key={i}>
          <ContextLine {...context} />
        </li>
      ))}
    </ul>
  );
}
