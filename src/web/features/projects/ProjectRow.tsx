import { useState, type ReactElement } from 'react';
import { useProject } from '../../session/hooks.ts';
import { NameForm } from '../../ui/NameForm.tsx';
import { describeLastExport } from './describe-last-export.ts';
import { useProjectListStore, type ListedProject } from './project-list-store.ts';

/** `refocused` renders like `idle` and takes the focus, which the closed form or confirmation would otherwise lose. */
type RowMode = 'idle' | 'renaming' | 'confirmingDelete' | 'deleting' | 'refocused';

export function ProjectRow({
  project,
  onOpened,
}: {
  project: ListedProject;
  onOpened: () => void;
}): ReactElement {
  const { name, exportedAt, hasSaveError } = project;
  const projectList = useProjectListStore();
  const isOpen = useProject(({ id, status }) => id === project.id && status === 'open');
  const [mode, setMode] = useState<RowMode>('idle');
  const closeForm = (): void => setMode('refocused');
  function handleRename(newName: string): void {
    void projectList.renameOpenProject(newName).then(closeForm);
  }
  function handleDelete(): void {
    setMode('deleting');
    void projectList.deleteProject(project).then(closeForm);
  }
  function handleOpen(): void {
    projectList.switchProject(project);
    onOpened();
  }
  if (mode === 'renaming') {
    return (
      <li>
        <NameForm
          subject="the project"
          action="Rename"
          name={name}
          onSubmit={handleRename}
          onCancel={closeForm}
        />
      </li>
    );
  }
  if (mode === 'confirmingDelete' || mode === 'deleting') {
    return (
      <li key="delete">
        <p role="alert">
          Delete “<bdi>{name}</bdi>” with its documents, decisions and vectors? This cannot be undone.
        </p>
        <button className="destructive" disabled={mode === 'deleting'} onClick={handleDelete}>
          Delete for good
        </button>
        <button autoFocus disabled={mode === 'deleting'} onClick={closeForm}>
          Keep
        </button>
      </li>
    );
  }
  return (
    <li>
      <button
        className="project-button"
        aria-current={isOpen}
        autoFocus={mode === 'refocused'}
        onClick={handleOpen}
      >
        <strong>
          <bdi>{name}</bdi>
        </strong>
        <span className="muted">
          {isOpen && 'Open · '}
          {hasSaveError && <span className="failed">Not saved · </span>}
          {describeLastExport(exportedAt)}
        </span>
      </button>
      {isOpen && (
        <button className="borderless" aria-label={`Rename ${name}`} onClick={() => setMode('renaming')}>
          Rename
        </button>
      )}
      <button
        className="borderless"
        aria-label={`Delete ${name}`}
        onClick={() => setMode('confirmingDelete')}
      >
        Delete
      </button>
    </li>
  );
}
