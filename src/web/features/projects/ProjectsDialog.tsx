import { useEffect, useState, type ReactElement } from 'react';
import { PROJECT_EXTENSION } from '../../../formats/project/project-file.ts';
import { useProject, useSession } from '../../session/hooks.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Messages } from '../../ui/Messages.tsx';
import { NameForm } from '../../ui/NameForm.tsx';
import { OpenFileButton } from './OpenFileButton.tsx';
import { useProjectList, useProjectListStore } from './project-list-store.ts';
import { ProjectRow } from './ProjectRow.tsx';

function StorageNote(): ReactElement {
  const { projectStore } = useSession();
  const isPersistent = useProject((state) => state.isPersistent);
  useEffect(() => void projectStore.requestPersistence(), [projectStore]);
  return (
    <p className="muted">
      Projects are stored in this browser alone, and clearing the site’s data removes them.{' '}
      {isPersistent === true && 'The browser has agreed not to clear them by itself.'}
      {isPersistent === false &&
        'The browser has not agreed to keep them when its disk runs low, so export the project file now and then.'}
    </p>
  );
}

interface Props {
  /** Disables the actions, because switching projects would cancel the import. */
  isImporting: boolean;
  onClose: () => void;
}

export function ProjectsDialog({ isImporting, onClose }: Props): ReactElement {
  const projectList = useProjectListStore();
  const projects = useProjectList((state) => state.projects);
  const error = useProjectList((state) => state.error);
  const id = useProject((state) => state.id);
  const status = useProject((state) => state.status);
  const [isCreating, setIsCreating] = useState(false);
  useEffect(() => void projectList.refreshProjects(), [projectList, id, status]);
  function handleCreate(name: string): void {
    void projectList.createProject(name);
    onClose();
  }
  return (
    <Dialog title="Projects" onClose={onClose}>
      <Messages severity="error" messages={error ? [error] : []} />
      <Messages
        severity="notice"
        messages={isImporting ? ['Files are being added to the open project.'] : []}
      />
      <fieldset className="stack project-actions" disabled={isImporting}>
        <ul className="project-list">
          {projects.map((project) => (
            <ProjectRow key={project.id} project={project} onOpened={onClose} />
          ))}
        </ul>
        {isCreating ? (
          <NameForm
            subject="the new project"
            action="Create"
            onSubmit={handleCreate}
            onCancel={() => setIsCreating(false)}
          />
        ) : (
          <div className="row">
            <button className="primary" onClick={() => setIsCreating(true)}>
              New project
            </button>
            <OpenFileButton label="Open a project file" extension={PROJECT_EXTENSION} onSelect={onClose} />
          </div>
        )}
      </fieldset>
      <StorageNote />
    </Dialog>
  );
}
