import { useState, type ReactElement } from 'react';
import { DOCUMENT_EXTENSIONS } from '../../../formats/documents/extensions.ts';
import { useProject } from '../../session/hooks.ts';
import { FilePicker } from '../../ui/FilePicker.tsx';
import { formatCount } from '../../ui/format-number.ts';
import { ColumnsDialog } from './ColumnsDialog.tsx';
import { DocumentPreview } from './DocumentPreview.tsx';
import { FileList } from './FileList.tsx';
import { useImports, useImportStore } from './import-store.ts';
import { ImportMessages } from './ImportMessages.tsx';
import { PasteDialog } from './PasteDialog.tsx';
import { useCorpusSize, useDocumentGroups } from './use-corpus-summary.ts';
import './documents.css';

export function DocumentsPanel(): ReactElement {
  const documents = useProject(({ project }) => project.documents);
  const imports = useImportStore();
  const { activeImportCount, readFileCount, fileErrors, notices, pendingTables } = useImports(
    (state) => state,
  );
  const isImporting = activeImportCount > 0;
  const pendingTable = pendingTables.at(0);
  const size = useCorpusSize();
  const groups = useDocumentGroups();
  const [isPasteDialogOpen, setIsPasteDialogOpen] = useState(false);
  const progressText = readFileCount > 1 ? ` ${readFileCount.toLocaleString('en')} so far` : '';
  return (
    <section className="card documents">
      <h2>Documents</h2>
      <FilePicker
        label="Add documents"
        extensions={DOCUMENT_EXTENSIONS}
        className="drop-zone"
        onFiles={(files) => void imports.addFiles(files)}
      >
        <strong role="status">
          {isImporting ? `Reading the files…${progressText}` : 'Drop files here, or click to choose'}
        </strong>
        <span className="muted">
          Text, Markdown, HTML, PDF, Word, CSV, Excel or JSON, also in a folder or a zip. Labelled files from
          Prodigy, doccano, Label Studio, brat and CoNLL too.
        </span>
      </FilePicker>
      <div className="row">
        <button onClick={() => setIsPasteDialogOpen(true)}>Paste text</button>
        <FilePicker
          label="Choose a folder of documents"
          className="button"
          onFiles={(files) => void imports.addFiles(files)}
        >
          Choose a folder
        </FilePicker>
        {isImporting && (
          <button className="borderless" onClick={() => imports.cancelImports()}>
            Stop reading
          </button>
        )}
      </div>
      <ImportMessages severity="error" messages={fileErrors} />
      <ImportMessages severity="notice" messages={notices} />
      {documents.length > 0 && (
        <>
          <div className="row space-between">
            <span>
              <strong>{formatCount(documents.length, 'document')}</strong>
              {size && <span className="muted"> · {formatCount(size.wordCount, 'word')}</span>}
            </span>
            <button
              className="borderless"
              title="Your types and decisions stay"
              onClick={() => imports.removeDocuments()}
            >
              Remove all
            </button>
          </div>
          {groups && <FileList groups={groups} />}
          <DocumentPreview documents={documents} />
        </>
      )}
      {isPasteDialogOpen && <PasteDialog onClose={() => setIsPasteDialogOpen(false)} />}
      {pendingTable && (
        <ColumnsDialog
          key={pendingTable.path}
          table={pendingTable}
          onCancel={() => imports.skipPendingTable(pendingTable)}
        />
      )}
    </section>
  );
}
