import { useState, type ReactElement, type SubmitEvent } from 'react';
import { findTypeByName, mergeTypes } from '../../../project/project-edits.ts';
import { ignoreTerms } from '../../../project/review-edits.ts';
import { useProject, useSession } from '../../session/hooks.ts';
import { Chip } from '../../ui/Chip.tsx';

interface Props {
  cluster: string[];
  /** Called after the cluster's terms have become seeds, or have been ignored. */
  onDone: () => void;
}

export function ClusterRow({ cluster, onDone }: Props): ReactElement {
  const { projectStore } = useSession();
  const [seeds, setSeeds] = useState(cluster);
  const [name, setName] = useState('');
  const isExistingType = useProject(({ project }) => findTypeByName(project, name) !== undefined);
  const defaultName = `like ${seeds[0]}`;

  function handleSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const type = { id: '', name: name.trim() || defaultName, description: '', seeds };
    projectStore.edit((project) => mergeTypes(project, [type], () => crypto.randomUUID()));
    onDone();
  }

  function ignoreCluster(): void {
    projectStore.edit((project) => ignoreTerms(project, cluster));
    onDone();
  }

  return (
    <form className="cluster" aria-label={`Terms like ${cluster[0]}`} onSubmit={handleSubmit}>
      <div className="chips">
        {seeds.map((term) => (
          <Chip
            key={term}
            text={term}
            onRemove={seeds.length > 1 ? () => setSeeds(seeds.filter((seed) => seed !== term)) : undefined}
          />
        ))}
      </div>
      <input
        className="field"
        aria-label="Name of the new type"
        placeholder={defaultName}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      {/* Both buttons ignore the second click of a double click, which hits the next cluster once this one is removed. */}
      <button onClick={(event) => event.detail > 1 && event.preventDefault()}>
        {isExistingType ? 'Add as seeds' : 'Make a type'}
      </button>
      <button type="button" className="borderless" onClick={({ detail }) => detail <= 1 && ignoreCluster()}>
        Ignore
      </button>
    </form>
  );
}
