// Keeps different files with the same name apart in the file list, where each can be removed or made a test set.
import type { ImportResult } from '../../../formats/import-files.ts';
import { forEachWithYield } from '../../../lib/scheduling.ts';
import type { Doc } from '../../../text/document.ts';

/**
 * Returns a map from file names in `newDocuments` to new names, such as "data.csv (2)", for the files whose name is
 * already used in `existingDocuments`. A file that also has a text in common with an existing one is a later export of
 * it, and gets that file's name. A single-document file is not numbered, because the list groups those by extension.
 */
export async function planFileRenames(
  existingDocuments: readonly Doc[],
  newDocuments: readonly Doc[],
): Promise<Map<string, string>> {
  if (existingDocuments.length === 0) return new Map();
  const newTextsByFile = new Map<string, Set<string>>();
  await forEachWithYield(newDocuments, ({ file = '', text }) =>
    newTextsByFile.getOrInsertComputed(file, () => new Set()).add(text),
  );
  const existingNames = new Set<string>();
  const earlierExportNames = new Map<string, string>();
  await forEachWithYield(existingDocuments, ({ file = '', text }) => {
    existingNames.add(file);
    const originalName = file.replace(/ \(\d+\)$/, '');
    if (text.trim() && newTextsByFile.get(originalName)?.has(text))
      earlierExportNames.set(originalName, file);
  });
  const renames = new Map<string, string>();
  for (const [name, texts] of newTextsByFile) {
    let newName = name;
    for (let suffix = 2; texts.size > 1 && existingNames.has(newName); suffix++)
      newName = `${name} (${suffix})`;
    newName = earlierExportNames.get(name) ?? newName;
    if (newName !== name) renames.set(name, newName);
  }
  return renames;
}

/** Replaces the file name of each of `documents` and `tables`, in place, with the result of `getNewName`. */
export async function renameFiles(
  { documents, tables }: Pick<ImportResult, 'documents' | 'tables'>,
  getNewName: (name: string) => string,
): Promise<void> {
  await forEachWithYield(documents, (document) => (document.file = getNewName(document.file ?? '')));
  for (const table of tables) table.path = getNewName(table.path);
}
