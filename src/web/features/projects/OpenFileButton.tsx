import type { ReactElement } from 'react';
import { FilePicker } from '../../ui/FilePicker.tsx';
import { useProjectFilesStore } from './project-files-store.ts';

interface Props {
  label: string;
  extension: string;
  /** Called when the user has selected at least one file, before it is read. */
  onSelect: () => void;
}

export function OpenFileButton({ label, extension, onSelect }: Props): ReactElement {
  const projectFiles = useProjectFilesStore();
  function openFiles(files: File[]): void {
    for (const file of files) void projectFiles.openFile(file);
    if (files.length > 0) onSelect();
  }
  return (
    <FilePicker label={label} extensions={[extension]} className="button" onFiles={openFiles}>
      {label}
    </FilePicker>
  );
}
