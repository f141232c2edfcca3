import { useState, type ReactElement, type SubmitEvent } from 'react';
import type { CuratedTerm } from '../../../project/curated-lists.ts';
import { groupTerms, ungroupTerm } from '../../../project/review-edits.ts';
import { getTermKey } from '../../../text/term.ts';
import { useCuratedLists, useSession } from '../../session/hooks.ts';
import { Chip } from '../../ui/Chip.tsx';
import { Messages } from '../../ui/Messages.tsx';

interface Props {
  /** At least one term, all of the same type. */
  terms: CuratedTerm[];
  /** Called after `terms` have been merged or renamed. */
  onDone: () => void;
}

const getSpellings = ({ name, variants }: CuratedTerm): string[] => [name, ...variants];

/** Splits variants off `terms`, or merges `terms` into one variant group under a preferred name. */
export function GroupEditor({ terms, onDone }: Props): ReactElement {
  const { projectStore } = useSession();
  const lists = useCuratedLists();
  const [editedName, setEditedName] = useState<string>();
  const name = editedName ?? terms[0].name;
  const spellings = terms.flatMap(getSpellings);
  const matchesName = (text: string): boolean => getTermKey(text) === getTermKey(name);
  const conflictingList = spellings.some(matchesName)
    ? undefined
    : lists.find((list) =>
        list.terms.some((term) => term.source !== 'unreviewed' && getSpellings(term).some(matchesName)),
      );

  function handleSubmit(event: SubmitEvent): void {
    event.preventDefault();
    projectStore.edit((project) => groupTerms(project, [name, ...spellings]));
    onDone();
  }

  return (
    <form className="group-editor" onSubmit={handleSubmit}>
      <div className="chips">
        {terms
          .flatMap(({ variants }) => variants)
          .map((text) => (
            <Chip
              key={text}
              text={text}
              removeVerb="Split off"
              onRemove={() => projectStore.edit((project) => ungroupTerm(project, text))}
            />
          ))}
      </div>
      <input
        className="field"
        aria-label="Preferred name"
        value={name}
        onChange={({ target }) => setEditedName(target.value)}
      />
      <button disabled={!getTermKey(name) || conflictingList !== undefined}>
        {terms.length > 1 ? 'Merge' : 'Rename'}
      </button>
      <p className="muted">Exports use this name. Pick more terms to merge them.</p>
      <Messages
        severity="error"
        messages={
          conflictingList ? [`"${name.trim()}" is another term of "${conflictingList.name}" already.`] : []
        }
      />
    </form>
  );
}
