import type { SelectedFile } from '../../../formats/import-files.ts';
import { isHiddenPath } from '../../../lib/file-names.ts';
import type { ImportStore } from './import-store.ts';
import { createSelectedFile } from './selected-files.ts';

interface DroppedItem {
  file: File;
  entry: FileSystemEntry | null;
}

async function listVisibleChildren(directory: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = directory.createReader();
  const children: FileSystemEntry[] = [];
  // `readEntries` returns the entries in batches, and an empty batch after the last one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return children.filter(({ name }) => !isHiddenPath(name));
    children.push(...batch);
  }
}

async function listFilesRecursively(entry: FileSystemEntry): Promise<SelectedFile[]> {
  if (entry.isDirectory) {
    const children = await listVisibleChildren(entry as FileSystemDirectoryEntry);
    return (await Promise.all(children.map(listFilesRecursively))).flat();
  }
  const file = await new Promise<File>((resolve) =>
    // An empty file replaces one that cannot be opened, so that the import reports its name.
    (entry as FileSystemFileEntry).file(resolve, () => resolve(new File([], entry.name))),
  );
  return [createSelectedFile(file, entry.fullPath.slice(1))];
}

async function listDroppedFiles(items: readonly DroppedItem[]): Promise<SelectedFile[]> {
  const filesByItem = await Promise.all(
    items.map(async ({ file, entry }) =>
      entry?.isDirectory ? listFilesRecursively(entry) : [createSelectedFile(file)],
    ),
  );
  return filesByItem.flat();
}

/** Makes the whole window a drop target, because the browser navigates to a file that is dropped outside one. */
export function listenForDrops(imports: ImportStore): void {
  window.addEventListener('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
  window.addEventListener('drop', (event) => {
    // `dataTransfer.items` is readable only while the event is dispatched.
    const items = [...(event.dataTransfer?.items ?? [])].flatMap((item) => {
      const file = item.getAsFile();
      return file ? { file, entry: item.webkitGetAsEntry() } : [];
    });
    if (items.length === 0) return;
    event.preventDefault();
    void imports.addDroppedFiles(listDroppedFiles(items));
  });
}
