import { useCallback, useState, type ReactElement } from 'react';
import { addSeeds, removeSeed, renameType } from '../../../project/project-edits.ts';
import type { EntityType } from '../../../project/project.ts';
import { useFindCompletions, useSession } from '../../session/hooks.ts';
import type { TypeDisplay } from '../../session/type-displays.ts';
import { ChipInput } from '../../ui/ChipInput.tsx';
import { formatCount } from '../../ui/format-number.ts';
import { getTypeColorStyle } from '../../ui/type-color.ts';
import { TypeDetails } from './TypeDetails.tsx';

const MAX_COMPLETIONS = 7;

interface Props {
  type: EntityType;
  display: TypeDisplay;
  /** The 1-based position in the list of types. */
  ordinal: number;
}

export function TypeRow({ type, display, ordinal }: Props): ReactElement {
  const { id, name, description, seeds, patterns = [] } = type;
  const { projectStore } = useSession();
  const findCompletions = useFindCompletions();
  const fetchSeedSuggestions = useCallback(
    (prefix: string) => findCompletions(prefix, MAX_COMPLETIONS),
    [findCompletions],
  );
  const [isExpanded, setIsExpanded] = useState(false);
  const summaryParts = [description, patterns.length > 0 && formatCount(patterns.length, 'pattern')].filter(
    Boolean,
  );
  return (
    <li className="type-row" style={getTypeColorStyle(display)}>
      <input
        className={display.isZeroShot ? 'type-name zero-shot' : 'type-name'}
        aria-label={`Name of type ${ordinal}`}
        placeholder="Name, such as library"
        value={name}
        autoFocus={name === ''}
        spellCheck={false}
        autoComplete="off"
        onChange={({ target }) =>
          projectStore.edit((project) => renameType(project, id, target.value), `name ${id}`)
        }
      />
      <ChipInput
        label={`Seeds of type ${ordinal}`}
        placeholder="Type or paste examples"
        chips={seeds}
        fetchSuggestions={fetchSeedSuggestions}
        onAdd={(newSeeds) => projectStore.edit((project) => addSeeds(project, id, newSeeds))}
        onRemove={(seed) => projectStore.edit((project) => removeSeed(project, id, seed))}
      />
      <span className="type-status muted">{display.isZeroShot ? 'name only' : 'seen'}</span>
      <button
        className="disclosure"
        aria-label={`More for type ${ordinal}`}
        aria-expanded={isExpanded}
        onClick={() => setIsExpanded(!isExpanded)}
      >
        More
      </button>
      {isExpanded ? (
        <TypeDetails type={type} display={display} />
      ) : (
        summaryParts.length > 0 && <p className="type-notes muted">{summaryParts.join(' · ')}</p>
      )}
    </li>
  );
}
