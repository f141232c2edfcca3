import { useState, type ReactElement } from 'react';
import type { ImportedTable } from '../../../formats/import-files.ts';
import type { DocumentGroup } from '../../../project/document-files.ts';
import { getLabelUse, isAnswered, type LabelUse } from '../../../project/labels.ts';
import { useProject, useSession } from '../../session/hooks.ts';
import { formatCount } from '../../ui/format-number.ts';
import { ColumnsDialog } from './ColumnsDialog.tsx';
import { useImports, useImportStore } from './import-store.ts';

const PAGE_SIZE = 50;

const LABEL_USE_TEXTS: Record<LabelUse, { title: string; hint: string }> = {
  seeds: { title: 'Seeds', hint: 'The commonest labelled terms become seeds of their types' },
  examples: { title: 'Training examples', hint: 'Each label is kept in its place, and is learned from' },
  test: { title: 'Test set', hint: 'Results are measured against these labels, which are not learned from' },
};

function LabelUsePicker({ group }: { group: DocumentGroup }): ReactElement {
  const imports = useImportStore();
  const firstLabeledDocument = group.documents.find(
    (document) => document.spans.length > 0 && isAnswered(document),
  )!;
  const currentUse = useProject(({ project }) => getLabelUse(project, firstLabeledDocument));
  return (
    <div className="label-uses" role="group" aria-label={`Labels of ${group.name}`}>
      <span className="muted">Use {formatCount(group.labelCount, 'label')} as</span>
      {(Object.keys(LABEL_USE_TEXTS) as LabelUse[]).map((labelUse) => (
        <button
          key={labelUse}
          className="chip"
          title={LABEL_USE_TEXTS[labelUse].hint}
          aria-pressed={labelUse === 'seeds' ? undefined : labelUse === currentUse}
          onClick={() => labelUse !== currentUse && void imports.applyGroupLabels(group, labelUse)}
        >
          {LABEL_USE_TEXTS[labelUse].title}
        </button>
      ))}
    </div>
  );
}

export function FileList({ groups }: { groups: readonly DocumentGroup[] }): ReactElement {
  const { projectStore } = useSession();
  const imports = useImportStore();
  const addedTables = useImports((state) => state.addedTables);
  const [editedTable, setEditedTable] = useState<ImportedTable>();
  const [visibleCount, setVisibleCount] = useState(PAGE_SIZE);
  const previewGroup = ({ documents }: DocumentGroup): void =>
    imports.setPreviewIndex(projectStore.project.documents.indexOf(documents[0]));
  const closeDialog = (): void => setEditedTable(undefined);
  return (
    <>
      <ul className="file-list" aria-label="Files">
        {groups.slice(0, visibleCount).map((group) => (
          <li key={group.name}>
            <div className="row">
              <button
                className="file-name"
                title={`Preview ${group.name}`}
                onClick={() => previewGroup(group)}
              >
                {group.name}
              </button>
              {addedTables.has(group.name) && (
                <button
                  className="borderless"
                  aria-label={`Columns of ${group.name}`}
                  onClick={() => setEditedTable(addedTables.get(group.name))}
                >
                  Columns
                </button>
              )}
              <span className="muted" title="Its number of documents">
                {group.documents.length.toLocaleString('en')}
              </span>
              <button
                className="borderless"
                aria-label={`Remove ${group.name}`}
                title="Remove its documents"
                onClick={() => imports.removeDocuments(group.documents)}
              >
                ×
              </button>
            </div>
            {group.labelCount > 0 && <LabelUsePicker group={group} />}
          </li>
        ))}
        {groups.length > visibleCount && (
          <li>
            <button className="borderless" onClick={() => setVisibleCount(visibleCount + PAGE_SIZE)}>
              Show more files
            </button>
          </li>
        )}
      </ul>
      {editedTable && <ColumnsDialog table={editedTable} onCancel={closeDialog} onConfirm={closeDialog} />}
    </>
  );
}
