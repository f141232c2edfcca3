import { useState, type ReactElement, type SubmitEvent } from 'react';
import { CELL_SEPARATOR } from '../../../formats/documents/column-selection.ts';
import type { ImportedTable } from '../../../formats/import-files.ts';
import { useProject } from '../../session/hooks.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { useImports, useImportStore } from './import-store.ts';
import { suggestColumnSelection } from './table-columns.ts';

interface Props {
  table: ImportedTable;
  onCancel: () => void;
  onConfirm?: () => void;
}

export function ColumnsDialog({ table, onCancel, onConfirm }: Props): ReactElement {
  const { path, columns, firstRows, selectionPrompt } = table;
  const hasCorrections = useProject(({ project }) => project.corrections.length > 0);
  const imports = useImportStore();
  const addedTables = useImports((state) => state.addedTables);
  const [selection, setSelection] = useState(() => suggestColumnSelection(table, addedTables.values()));
  const { textColumns, idColumn } = selection;
  const getCell = (row: string[], columnName: string): string =>
    row[columns.findIndex(({ name }) => name === columnName)] ?? '';

  function toggleTextColumn(name: string, isText: boolean): void {
    setSelection({
      idColumn,
      textColumns: isText ? [...textColumns, name] : textColumns.filter((column) => column !== name),
    });
  }

  function handleSubmit(event: SubmitEvent): void {
    event.preventDefault();
    void imports.selectColumns(table, selection);
    onConfirm?.();
  }

  return (
    <Dialog title={`Columns of ${path}`} className="columns-dialog" onClose={onCancel}>
      <form className="stack" onSubmit={handleSubmit}>
        <fieldset>
          <legend>
            Which columns hold the text?{' '}
            <span className="muted">
              They are joined in the order that you tick them. The others are kept beside it.
            </span>
          </legend>
          <div className="column-list">
            {columns.map(({ name, example }) => (
              <label key={name}>
                <input
                  type="checkbox"
                  aria-label={name}
                  checked={textColumns.includes(name)}
                  onChange={({ target }) => toggleTextColumn(name, target.checked)}
                />
                <strong title={name}>{name}</strong>
                <span className="muted">{example}</span>
              </label>
            ))}
          </div>
        </fieldset>
        <label className="row">
          Id column
          <select
            className="field"
            value={idColumn}
            onChange={({ target }) => setSelection({ textColumns, idColumn: target.value })}
          >
            <option value="">None: number the rows</option>
            {columns.map(({ name }) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <div className="preview-text" role="region" aria-label="The first rows as documents" tabIndex={0}>
          {firstRows.map((row, i) => (
            <p key={i} dir="auto">
              <span className="muted">{getCell(row, idColumn) || `Row ${i + 1}`}</span>
              {'\n'}
              {textColumns
                .flatMap((name) => getCell(row, name) || [])
                .join(CELL_SEPARATOR)
                .replace(/\n+/g, '\n')}
            </p>
          ))}
        </div>
        {!selectionPrompt && hasCorrections && (
          <p className="muted">
            Corrections belong to a document’s id and text. Those in a document that changes apply again only
            if you return to these columns.
          </p>
        )}
        <div className="row">
          <button className="primary" disabled={textColumns.length === 0}>
            {selectionPrompt ? 'Add the rows' : 'Read it again'}
          </button>
          <button type="button" className="borderless" onClick={onCancel}>
            Cancel
          </button>
        </div>
      </form>
    </Dialog>
  );
}
