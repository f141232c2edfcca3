import type { ReactElement } from 'react';
import { useStore } from 'zustand';
import { useProject, useSession } from '../../session/hooks.ts';
import { validateProject } from '../../session/supervision.ts';
import { Messages } from '../../ui/Messages.tsx';
import { DocumentsPanel } from './DocumentsPanel.tsx';
import { useImports, useImportStore } from './import-store.ts';
import { ModelPanel } from './ModelPanel.tsx';
import { TypesPanel } from './TypesPanel.tsx';

export function SetupScreen(): ReactElement {
  const { workflow } = useSession();
  const imports = useImportStore();
  const project = useProject((state) => state.project);
  const showsValidationErrors = useStore(workflow.store, (state) => state.showsValidationErrors);
  const isImporting = useImports(({ activeImportCount }) => activeImportCount > 0);
  const isEmpty = project.documents.length === 0 && project.types.length === 0;

  return (
    <div className="page">
      <div className="row space-between intro">
        <div>
          <h1>Name a few examples. Seedbed finds the rest.</h1>
          <p className="muted">It runs in this browser. Your documents are never uploaded.</p>
        </div>
        <button
          className={isEmpty ? 'primary' : undefined}
          title="300 model-written software issue reports"
          disabled={isImporting}
          onClick={() => void imports.openSample()}
        >
          Try the sample
        </button>
      </div>
      <div className="setup">
        <div className="stack">
          <DocumentsPanel />
          <ModelPanel />
        </div>
        <div className="stack">
          <TypesPanel />
          <div className="row setup-actions">
            <button
              className={isEmpty ? undefined : 'primary'}
              disabled={isImporting}
              onClick={() => workflow.navigate('review')}
            >
              Find terms
            </button>
          </div>
          <Messages severity="error" messages={showsValidationErrors ? validateProject(project) : []} />
        </div>
      </div>
    </div>
  );
}
