import type { ReactElement } from 'react';
import { topK } from '../../../lib/collections.ts';
import { ungroupTerm } from '../../../project/review-edits.ts';
import { useSession, useTypeDisplays } from '../../session/hooks.ts';
import { Chip } from '../../ui/Chip.tsx';
import { formatCount } from '../../ui/format-number.ts';
import { getTypeColorStyle } from '../../ui/type-color.ts';
import { TypeButtons } from '../../ui/TypeButtons.tsx';
import { TypeTag } from '../../ui/TypeTag.tsx';
import { ContextList } from './ContextList.tsx';
import type { ReviewRow } from './review-row.ts';

const MAX_CONTEXTS = 8;

interface Props {
  row: ReviewRow;
  /** The number of checked rows. If there are any, `onMove` applies to them instead of `row`. */
  checkedCount: number;
  onMove: (typeId: string) => void;
}

/** Shows the contexts of the term in `row`, the evidence for the suggestion, and buttons that move it to another type. */
export function ContextPanel({ row, checkedCount, onMove }: Props): ReactElement {
  const { projectStore } = useSession();
  const types = useTypeDisplays();
  const runnerUp = types.find(({ id }) => id === row.runnerUpId);
  const variants = row.spellings.slice(1);
  // Ordering by `rank` interleaves the contexts of the spellings.
  const contexts = row.spellings.flatMap((spelling) =>
    spelling.contexts.map((context, rank) => ({ ...context, rank })),
  );
  return (
    <section className="card side" aria-label="Contexts" style={getTypeColorStyle(row.type)}>
      <h2>
        Does “<bdi>{row.term}</bdi>” belong to <TypeTag type={row.type} />?
      </h2>
      <dl className="description-list">
        {variants.length > 0 && (
          <>
            <dt>Also covers</dt>
            <dd className="chips">
              {variants.map(({ text }) => (
                <Chip
                  key={text}
                  text={text}
                  removeVerb="Split off"
                  onRemove={() => projectStore.edit((project) => ungroupTerm(project, text))}
                />
              ))}
            </dd>
          </>
        )}
        <dt>Nearest terms</dt>
        <dd>{row.nearest.join(', ')}</dd>
        <dt>Shared context</dt>
        <dd>{row.sharedWords.join(', ') || <span className="muted">No words</span>}</dd>
        {runnerUp && (
          <>
            <dt>Runner-up</dt>
            <dd>
              <TypeTag type={runnerUp} /> <kbd>M</kbd>
            </dd>
          </>
        )}
      </dl>
      <ContextList contexts={topK(contexts, MAX_CONTEXTS, ({ rank }) => -rank)} />
      {types.length > 1 && (
        <>
          <h3 className="caption">
            {checkedCount > 0 ? `Move ${formatCount(checkedCount, 'picked row')} to` : 'Move to'}
          </h3>
          <TypeButtons
            types={types}
            verb="Move to"
            excludedType={checkedCount > 0 ? undefined : row.type}
            onPick={({ id }) => onMove(id)}
          />
        </>
      )}
    </section>
  );
}
