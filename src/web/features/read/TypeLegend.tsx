import { useMemo, useState, type ReactElement } from 'react';
import {
  addSeeds,
  addType,
  removeType,
  renameType,
  setTypeDescription,
} from '../../../project/project-edits.ts';
import type { EntityType } from '../../../project/project.ts';
import { usePipelineState, useProject, useSession, useTypeDisplays } from '../../session/hooks.ts';
import { isSameTermSupervision } from '../../session/supervision.ts';
import { NameForm } from '../../ui/NameForm.tsx';
import { TermPicker } from '../../ui/TermPicker.tsx';
import { TypeTag } from '../../ui/TypeTag.tsx';
import { useRead, useReadStore } from './read-store.ts';

function ZeroShotTypeEditor({ type: { id, name, description } }: { type: EntityType }): ReactElement {
  const { projectStore } = useSession();
  const pseudoSeeds = usePipelineState(({ training }) => training?.report.unreviewedTerms[id]);
  const trainedSupervision = usePipelineState(({ training }) => training?.supervision);
  const isRetraining = useProject(({ project }) => !isSameTermSupervision(trainedSupervision, project));
  const isOnlyType = useProject(({ project }) => project.types.length === 1);
  return (
    <div className="zero-shot-editor">
      <NameForm
        key={`${name}\n${description}`}
        subject={name}
        action="Apply"
        name={name}
        description={description}
        onSubmit={(newName, newDescription) =>
          projectStore.editTypes((project) =>
            setTypeDescription(renameType(project, id, newName), id, newDescription),
          )
        }
      />
      {pseudoSeeds && (
        <TermPicker
          label={`Terms that "${name}" attracted`}
          terms={pseudoSeeds}
          disabled={isRetraining}
          onAccept={(terms) => projectStore.editTypes((project) => addSeeds(project, id, terms))}
        />
      )}
      <button
        className="borderless"
        disabled={isOnlyType}
        onClick={() => projectStore.editTypes((project) => removeType(project, id))}
      >
        Remove this type
      </button>
    </div>
  );
}

/** Lists the types with their mention `counts`, by type name. The user can hide any type, and add or edit zero-shot ones. */
export function TypeLegend({ counts }: { counts?: ReadonlyMap<string, number> }): ReactElement {
  const { projectStore } = useSession();
  const readStore = useReadStore();
  const { types, documents } = useProject((state) => state.project);
  const typeDisplays = useTypeDisplays();
  const hiddenTypeIds = useRead((state) => state.hiddenTypeIds);
  const showsImportedSpans = useRead((state) => state.showsImportedSpans);
  const hasImportedSpans = useMemo(() => documents.some(({ spans }) => spans.length > 0), [documents]);
  const [expandedTypeId, setExpandedTypeId] = useState<string>();

  function addZeroShotType(name: string, description: string): string[] {
    const id = crypto.randomUUID();
    setExpandedTypeId(id);
    return projectStore.editTypes((project) =>
      setTypeDescription(addType(project, id, name), id, description),
    );
  }

  return (
    <>
      <h2>Types</h2>
      <ul className="legend" aria-label="Legend">
        {typeDisplays.map((typeDisplay, i) => {
          const { id, name, isZeroShot } = typeDisplay;
          return (
            <li key={id}>
              <div className="row">
                <label className="choice">
                  <input
                    type="checkbox"
                    checked={!hiddenTypeIds.includes(id)}
                    onChange={({ target }) => readStore.setTypeVisible(id, target.checked)}
                  />
                  <TypeTag type={typeDisplay} />
                </label>
                {isZeroShot && (
                  <button
                    className="disclosure"
                    aria-label={`Name only: edit ${name}`}
                    aria-expanded={expandedTypeId === id}
                    onClick={() => setExpandedTypeId(expandedTypeId === id ? undefined : id)}
                  >
                    name only
                  </button>
                )}
                <span className="muted count">{counts && (counts.get(name) ?? 0).toLocaleString('en')}</span>
              </div>
              {isZeroShot && expandedTypeId === id && <ZeroShotTypeEditor type={types[i]} />}
            </li>
          );
        })}
      </ul>
      {hasImportedSpans && (
        <label className="choice">
          <input
            type="checkbox"
            checked={showsImportedSpans}
            onChange={({ target }) => readStore.setImportedSpansVisible(target.checked)}
          />
          Underline imported labels
        </label>
      )}
      <h2>Add a type by its name</h2>
      <NameForm subject="a new type" action="Add" onSubmit={addZeroShotType} />
    </>
  );
}
