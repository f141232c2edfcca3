import type { ReactElement } from 'react';
import { TYPES_EXTENSIONS } from '../../../formats/documents/extensions.ts';
import { addType } from '../../../project/project-edits.ts';
import { useProject, useSession, useTypeDisplays } from '../../session/hooks.ts';
import { FilePicker } from '../../ui/FilePicker.tsx';
import { useImportStore } from './import-store.ts';
import { TypeRow } from './TypeRow.tsx';

export function TypesPanel(): ReactElement {
  const { projectStore } = useSession();
  const imports = useImportStore();
  const types = useProject(({ project }) => project.types);
  const displays = useTypeDisplays();
  return (
    <section className="card">
      <h2>Types</h2>
      <p className="muted">
        Name each kind of thing to find, and give three to five examples from your documents. A type without
        examples is predicted from its name.
      </p>
      {types.length > 0 && (
        <ul>
          {types.map((type, index) => (
            <TypeRow key={type.id} type={type} display={displays[index]} ordinal={index + 1} />
          ))}
        </ul>
      )}
      <div className="row">
        <button onClick={() => projectStore.edit((project) => addType(project, crypto.randomUUID()))}>
          Add a type
        </button>
        <FilePicker
          label="Load types from a file"
          extensions={TYPES_EXTENSIONS}
          className="button borderless"
          onFiles={(files) => void imports.addTypesFiles(files)}
        >
          Load from a file
        </FilePicker>
      </div>
    </section>
  );
}
