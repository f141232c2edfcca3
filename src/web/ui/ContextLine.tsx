import type { ReactElement } from 'react';

export function ContextLine({
  before,
  mention,
  after,
}: {
  before: string;
  mention: string;
  after: string;
}): ReactElement {
  return (
    <span dir="auto" className="context-line">
      {before}
      <mark>{mention}</mark>
      {after}
    </span>
  );
}
