import type { ReactElement, SubmitEvent } from 'react';
import { Dialog } from '../../ui/Dialog.tsx';
import { useImportStore } from './import-store.ts';

export function PasteDialog({ onClose }: { onClose: () => void }): ReactElement {
  const imports = useImportStore();
  function handleSubmit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const formData = new FormData(event.currentTarget);
    void imports.addPastedText(String(formData.get('text')), formData.has('perLine'));
    onClose();
  }
  return (
    <Dialog title="Paste text" onClose={onClose}>
      <form className="stack" onSubmit={handleSubmit}>
        {/* Spell checking is off, because a browser may send the text to its vendor's server. */}
        <textarea
          className="field paste-input"
          name="text"
          aria-label="Text to add"
          rows={12}
          dir="auto"
          spellCheck={false}
          autoComplete="off"
          required
        />
        <div className="row space-between">
          <label className="choice">
            <input type="checkbox" name="perLine" />
            Each line is a document
          </label>
          <button className="primary">Add</button>
        </div>
      </form>
    </Dialog>
  );
}
