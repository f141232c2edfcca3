import { useState, type ReactElement } from 'react';
import type { CuratedList, CuratedTerm } from '../../../project/curated-lists.ts';
import type { Answer } from '../../../project/project.ts';
import { setDecision, withdrawRejection } from '../../../project/review-edits.ts';
import { useSession } from '../../session/hooks.ts';
import type { TypeDisplay } from '../../session/type-displays.ts';
import { Chip } from '../../ui/Chip.tsx';
import { getTypeColorStyle } from '../../ui/type-color.ts';
import { TypeTag } from '../../ui/TypeTag.tsx';
import { GroupEditor } from './GroupEditor.tsx';

/** Seeds and accepted terms are rendered this many at a time, because an imported gazetteer may have thousands. */
const PAGE_SIZE = 200;

interface Props {
  list: CuratedList;
  type: TypeDisplay;
  rejectedTerms: string[];
}

/** Shows the seeds and the accepted, unreviewed and rejected terms of one type. */
export function TermList({ list, type, rejectedTerms }: Props): ReactElement {
  const { projectStore } = useSession();
  const [selectedNames, setSelectedNames] = useState<string[]>([]);
  const [visibleCount, setVisibleCount] = useState(PAGE_SIZE);
  const listedTerms = list.terms.filter(({ source }) => source !== 'unreviewed');
  const unreviewedTerms = list.terms.filter(({ source }) => source === 'unreviewed');
  const selectedTerms = selectedNames.flatMap((name) => listedTerms.filter((term) => term.name === name));
  const typeId = list.id;

  /** An undefined `answer` withdraws the decisions on `terms`. */
  function setDecisions(terms: readonly string[], answer: Answer | undefined): void {
    projectStore.edit((project) =>
      terms.reduce(
        (edited, term) => setDecision(edited, { term, typeId }, answer && { answer, typeId }),
        project,
      ),
    );
  }

  function toggleSelection({ name }: CuratedTerm): void {
    setSelectedNames(
      selectedNames.includes(name)
        ? selectedNames.filter((selectedName) => selectedName !== name)
        : [...selectedNames, name],
    );
  }

  return (
    <div
      className="term-list"
      role="group"
      aria-label={`Terms of ${list.name}`}
      style={getTypeColorStyle(type)}
    >
      <h3>
        <TypeTag type={type} />{' '}
        <span className="muted">{type.isZeroShot ? 'name only' : listedTerms.length}</span>
      </h3>
      <div className="chips">
        {listedTerms.slice(0, visibleCount).map((term) => (
          <Chip
            key={term.name}
            text={term.name}
            variants={term.variants}
            className={term.source}
            isPicked={selectedTerms.includes(term)}
            onPick={() => toggleSelection(term)}
            onRemove={
              term.source === 'accepted'
                ? () => setDecisions([term.name, ...term.variants], undefined)
                : undefined
            }
          />
        ))}
        {listedTerms.length > visibleCount && (
          <button className="borderless small" onClick={() => setVisibleCount(visibleCount + PAGE_SIZE)}>
            {listedTerms.length - visibleCount} more
          </button>
        )}
      </div>
      {selectedTerms.length > 0 && <GroupEditor terms={selectedTerms} onDone={() => setSelectedNames([])} />}
      {unreviewedTerms.length > 0 && (
        <details open>
          <summary className="muted">{unreviewedTerms.length} unreviewed</summary>
          <div className="chips">
            {unreviewedTerms.map(({ name, variants }) => (
              <Chip
                key={name}
                text={name}
                variants={variants}
                className="unreviewed"
                removeVerb="Reject"
                onAccept={() => setDecisions([name], 'accept')}
                onRemove={() => setDecisions([name], 'reject')}
              />
            ))}
          </div>
        </details>
      )}
      {rejectedTerms.length > 0 && (
        <details>
          <summary className="muted">{rejectedTerms.length} rejected</summary>
          <div className="chips">
            {rejectedTerms.map((term) => (
              <Chip
                key={term}
                text={term}
                className="rejected"
                onRemove={() => projectStore.edit((project) => withdrawRejection(project, term, typeId))}
              />
            ))}
          </div>
        </details>
      )}
    </div>
  );
}
