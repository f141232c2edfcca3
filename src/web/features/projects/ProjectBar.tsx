import { useState, type ReactElement } from 'react';
import { useProject } from '../../session/hooks.ts';
import { ExportDialog } from './ExportDialog.tsx';
import { MergeDialog } from './MergeDialog.tsx';
import { useProjectFiles } from './project-files-store.ts';
import { ProjectsDialog } from './ProjectsDialog.tsx';
import './projects.css';

function SaveStatus(): ReactElement {
  const label = useProject(({ status, unsavedCount, storageError }) => {
    if (status !== 'open') return '';
    return storageError ? 'Not saved' : unsavedCount > 0 ? 'Saving' : 'Saved';
  });
  return <span className={label === 'Not saved' ? 'save-status failed' : 'save-status muted'}>{label}</span>;
}

export function ProjectBar({ isImporting }: { isImporting: boolean }): ReactElement {
  const name = useProject((state) => state.name);
  const isOpen = useProject(({ status }) => status === 'open');
  const pendingMerge = useProjectFiles((state) => state.pendingMerge);
  const [openDialog, setOpenDialog] = useState<'projects' | 'export'>();
  const closeDialog = (): void => setOpenDialog(undefined);
  return (
    <div className="project-bar">
      <button
        className="borderless project-name"
        aria-label={`Projects: ${name}`}
        aria-haspopup="dialog"
        title={name}
        onClick={() => setOpenDialog('projects')}
      >
        <bdi>{name}</bdi>
      </button>
      <SaveStatus />
      <button aria-haspopup="dialog" disabled={!isOpen} onClick={() => setOpenDialog('export')}>
        Export
      </button>
      {openDialog === 'projects' && <ProjectsDialog isImporting={isImporting} onClose={closeDialog} />}
      {openDialog === 'export' && <ExportDialog onClose={closeDialog} />}
      {pendingMerge && <MergeDialog merge={pendingMerge} />}
    </div>
  );
}
