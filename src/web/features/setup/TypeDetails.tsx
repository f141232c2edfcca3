import { useState, type ReactElement } from 'react';
import { mergeTypeInto, removeType, setTypeDescription, setTypeHue } from '../../../project/project-edits.ts';
import type { EntityType } from '../../../project/project.ts';
import { HUES } from '../../../project/type-colors.ts';
import { useSession, useTypeDisplays } from '../../session/hooks.ts';
import type { TypeDisplay } from '../../session/type-displays.ts';
import { getTypeColorStyle } from '../../ui/type-color.ts';
import { PatternEditor } from './PatternEditor.tsx';

/** The names of `HUES`, in ascending order of hue. */
const HUE_NAMES = [
  'red',
  'orange',
  'yellow',
  'lime',
  'green',
  'teal',
  'cyan',
  'blue',
  'indigo',
  'violet',
  'magenta',
  'pink',
];

export function TypeDetails({ type, display }: { type: EntityType; display: TypeDisplay }): ReactElement {
  const { id } = type;
  const { projectStore } = useSession();
  const otherTypes = useTypeDisplays().filter((otherType) => otherType.id !== id && otherType.name);
  const [mergeTargetId, setMergeTargetId] = useState<string>();
  const mergeTarget = otherTypes.find((otherType) => otherType.id === mergeTargetId);
  return (
    <dl className="type-details description-list" aria-label={`Details of ${display.name}`}>
      <dt>Description</dt>
      <dd>
        <input
          className="field"
          aria-label="Description"
          placeholder="A few words that say the same as the name"
          value={type.description}
          autoComplete="off"
          onChange={({ target }) =>
            projectStore.edit((project) => setTypeDescription(project, id, target.value), `description ${id}`)
          }
        />
      </dd>
      <dt>Patterns</dt>
      <dd>
        <PatternEditor type={type} />
      </dd>
      <dt>Colour</dt>
      <dd className="chips">
        {HUES.toSorted((a, b) => a - b).map((hue, i) => (
          <button
            key={hue}
            className="swatch"
            style={getTypeColorStyle({ hue })}
            aria-label={HUE_NAMES[i]}
            title={HUE_NAMES[i]}
            aria-pressed={hue === display.hue}
            onClick={() => projectStore.edit((project) => setTypeHue(project, id, hue))}
          />
        ))}
      </dd>
      <dt>This type</dt>
      <dd className="row wrap">
        <select
          className="field"
          aria-label="Type to merge into"
          value={mergeTarget?.id ?? ''}
          disabled={otherTypes.length === 0}
          onChange={({ target }) => setMergeTargetId(target.value)}
        >
          <option value="">Merge into…</option>
          {otherTypes.map((otherType) => (
            <option key={otherType.id} value={otherType.id}>
              {otherType.name}
            </option>
          ))}
        </select>
        {mergeTarget && (
          <button onClick={() => projectStore.edit((project) => mergeTypeInto(project, id, mergeTarget.id))}>
            Merge
          </button>
        )}
        <button
          className="borderless"
          title="With its decisions. Undo brings it back."
          onClick={() => projectStore.edit((project) => removeType(project, id))}
        >
          Delete type
        </button>
      </dd>
    </dl>
  );
}
