import { Fragment, type ReactElement, type ReactNode } from 'react';
import { useProject, useSession } from '../../session/hooks.ts';
import { Messages } from '../../ui/Messages.tsx';
import { useProjectFiles } from './project-files-store.ts';
import { useProjectList, useProjectListStore } from './project-list-store.ts';
import { useExportState } from './use-export-state.ts';
import './projects.css';

function Alert({ message, children }: { message: string; children: ReactNode }): ReactElement {
  return (
    <div className="messages error project-alert">
      <p role="alert">{message}</p>
      {children}
    </div>
  );
}

/** Renders `children` once the project is open in this tab, below any storage, project or export errors. */
export function ProjectGate({ children }: { children: ReactNode }): ReactElement {
  const { projectStore, exporter } = useSession();
  const projectList = useProjectListStore();
  const id = useProject((state) => state.id);
  const name = useProject((state) => state.name);
  const status = useProject((state) => state.status);
  const storageError = useProject((state) => state.storageError);
  const isWritable = useProject((state) => state.isWritable);
  const projectError = useProjectList((state) => state.error);
  const exportError = useExportState((state) => state.error);
  const loadingFileName = useProjectFiles((state) => state.loadingFileName);
  return (
    <>
      {storageError && (
        <Alert message={storageError}>
          <button onClick={() => void exporter.exportProject()}>Export the project file</button>
          {isWritable && <button onClick={() => void projectStore.retrySave()}>Try again</button>}
        </Alert>
      )}
      {projectError && (
        <Alert message={projectError}>
          <button onClick={() => projectList.clearError()}>Dismiss</button>
        </Alert>
      )}
      {exportError && (
        <Alert message={exportError}>
          <button onClick={() => exporter.clearStatus()}>Dismiss</button>
        </Alert>
      )}
      <Messages severity="notice" messages={loadingFileName ? [`Reading ${loadingFileName}…`] : []} />
      {status === 'loading' && <p className="empty project-loading">Opening the project…</p>}
      {status === 'locked' && (
        <p className="empty">
          “<bdi>{name}</bdi>” is open in another tab. Work there, or close it and this tab will take over. For
          another project, click the name above.
        </p>
      )}
      {status === 'open' && <Fragment key={id}>{children}</Fragment>}
    </>
  );
}
