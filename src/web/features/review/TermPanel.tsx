import type { ReactElement } from 'react';
import type { Project } from '../../../project/project.ts';
import { assignTerm, rejectTermForTypes, resetTermStatus } from '../../../project/review-edits.ts';
import type { TermStatus } from '../../../project/term-status.ts';
import { getTermKey } from '../../../text/term.ts';
import { useSession, useTermStatuses, useTermUsage, useTypeDisplays } from '../../session/hooks.ts';
import type { TypeDisplay } from '../../session/type-displays.ts';
import { Chip } from '../../ui/Chip.tsx';
import { formatCount } from '../../ui/format-number.ts';
import { getTypeColorStyle, UNTYPED_HUE } from '../../ui/type-color.ts';
import { TypeButtons } from '../../ui/TypeButtons.tsx';
import { TypeTag } from '../../ui/TypeTag.tsx';
import { createDigitShortcuts, useShortcuts } from '../../ui/use-shortcuts.ts';
import { ContextList } from './ContextList.tsx';

const MAX_VISIBLE_TERMS = 60;
const STATUS_LABELS: Record<TermStatus['source'], string> = {
  seed: 'A seed of',
  accepted: 'Accepted as',
  rejected: 'Rejected for',
};

interface Props {
  selection: readonly { term: string; suggestedTypeId?: string }[];
  /** Shown while `selection` is empty. */
  placeholder: string;
  onDecided?: () => void;
}

/** Shows the terms of `selection`, and decides on all of them in one edit. A changed decision keeps its round and document. */
export function TermPanel({ selection, placeholder, onDecided }: Props): ReactElement {
  const { projectStore } = useSession();
  const types = useTypeDisplays();
  const termStatuses = useTermStatuses();
  const entries = selection.map(({ term, suggestedTypeId }) => {
    const status = termStatuses.get(getTermKey(term));
    return {
      term,
      status,
      type: types.find(({ id }) => id === (status?.typeId ?? suggestedTypeId)),
      origin: { round: status?.round, document: status?.document },
    };
  });
  const singleEntry = entries.length === 1 ? entries[0] : undefined;
  const { data: usage } = useTermUsage(singleEntry?.term ?? '');

  function editTerms(change: (project: Project, entry: (typeof entries)[number]) => Project): void {
    projectStore.edit((project) => entries.reduce(change, project));
    onDecided?.();
  }
  const assignToType = ({ id }: TypeDisplay): void =>
    editTerms((project, { term, origin }) => assignTerm(project, term, id, origin));
  const acceptTerms = (): void =>
    editTerms((project, { term, type, origin }) =>
      type ? assignTerm(project, term, type.id, origin) : project,
    );
  const rejectTerms = (): void =>
    editTerms((project, { term, type, origin }) =>
      rejectTermForTypes(
        project,
        term,
        (type ? [type] : types).map(({ id }) => id),
        origin,
      ),
    );
  const withdrawDecisions = (): void =>
    editTerms((project, { term, status }) => (status ? resetTermStatus(project, term) : project));
  useShortcuts(
    entries.length > 0
      ? {
          a: acceptTerms,
          r: rejectTerms,
          delete: withdrawDecisions,
          backspace: withdrawDecisions,
          ...createDigitShortcuts(types, assignToType),
        }
      : {},
  );

  if (entries.length === 0)
    return (
      <section className="card side empty" aria-label="Contexts">
        {placeholder}
      </section>
    );
  return (
    <section
      className="card side"
      aria-label="Contexts"
      style={getTypeColorStyle(singleEntry?.type ?? { hue: UNTYPED_HUE })}
    >
      <h2 aria-live="polite">
        {singleEntry ? <bdi>{singleEntry.term}</bdi> : formatCount(entries.length, 'term')}{' '}
        {usage && <span className="muted">{formatCount(usage.count, 'mention')}</span>}
      </h2>
      {singleEntry && (
        <p>
          {singleEntry.status
            ? STATUS_LABELS[singleEntry.status.source]
            : singleEntry.type
              ? 'Suggested for'
              : 'Not in any list'}{' '}
          {singleEntry.type && <TypeTag type={singleEntry.type} />}
          {singleEntry.origin.round && <span className="muted"> in round {singleEntry.origin.round}</span>}
        </p>
      )}
      <div className="row wrap">
        {entries.some(({ type, status }) => type && (!status || status.source === 'rejected')) && (
          <button onClick={acceptTerms}>{singleEntry ? 'Accept' : 'Accept as suggested'}</button>
        )}
        {entries.some(({ status }) => status?.source !== 'rejected') && (
          <button onClick={rejectTerms}>Reject</button>
        )}
        {entries.some(({ status }) => status) && (
          <button className="borderless" onClick={withdrawDecisions}>
            Withdraw
          </button>
        )}
      </div>
      {singleEntry ? (
        <ContextList contexts={usage?.contexts ?? []} />
      ) : (
        <div className="chips contexts" role="group" aria-label="Picked terms" tabIndex={0}>
          {entries.slice(0, MAX_VISIBLE_TERMS).map(({ term }) => (
            <Chip key={term} text={term} />
          ))}
          {entries.length > MAX_VISIBLE_TERMS && (
            <span className="muted">and {entries.length - MAX_VISIBLE_TERMS} more</span>
          )}
        </div>
      )}
      {usage?.count === 0 && (
        <p className="muted">
          The documents do not have it as a whole word or phrase. It can still be a term.
        </p>
      )}
      <h3 className="caption">Add to</h3>
      <TypeButtons types={types} verb="Add to" onPick={assignToType} />
    </section>
  );
}
