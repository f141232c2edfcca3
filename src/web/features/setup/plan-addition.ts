import type { ImportedTable } from '../../../formats/import-files.ts';
import { forEachWithYield } from '../../../lib/scheduling.ts';
import { addDocuments, type AddDocumentsResult } from '../../../project/document-files.ts';
import { validateCorpusSize } from '../../../project/limits.ts';
import type { Doc } from '../../../text/document.ts';
import { getCorpusSize } from './corpus-summary.ts';

/** A table whose rows were added to the project. */
export interface AddedTable extends ImportedTable {
  /**
   * The documents of each import that read this table. `path` alone does not identify its documents, because an earlier
   * export may have the same one.
   */
  documentsByImport: Doc[][];
}

export interface AdditionPlan extends AddDocumentsResult {
  /** The index in `documents` of the first new document, if there is one. */
  firstNewIndex: number;
  /** The corpus limits that the addition would exceed. If there are any, `documents` is the existing list. */
  sizeErrors: string[];
}

async function excludeTableDocuments(
  documents: Doc[],
  { path, documentsByImport }: AddedTable,
): Promise<Doc[]> {
  const tableTexts = new Set<string>();
  for (const importedDocuments of documentsByImport)
    await forEachWithYield(importedDocuments, ({ file, text }) => {
      if (file === path) tableTexts.add(text);
    });
  const remainingDocuments: Doc[] = [];
  await forEachWithYield(documents, (document) => {
    if (document.file !== path || !tableTexts.has(document.text)) remainingDocuments.push(document);
  });
  return remainingDocuments;
}

/**
 * Appends `newDocuments` to `existingDocuments`. Unless there are none, they replace the documents of
 * `replacedTable`.
 */
export async function planAddition(
  existingDocuments: Doc[],
  newDocuments: readonly Doc[],
  replacedTable?: AddedTable,
): Promise<AdditionPlan> {
  const remainingDocuments =
    replacedTable && newDocuments.length > 0
      ? await excludeTableDocuments(existingDocuments, replacedTable)
      : existingDocuments;
  const addition = await addDocuments(remainingDocuments, newDocuments);
  const sizeErrors =
    addition.documents === existingDocuments
      ? []
      : validateCorpusSize(await getCorpusSize(addition.documents));
  return {
    ...addition,
    documents: sizeErrors.length > 0 ? existingDocuments : addition.documents,
    firstNewIndex: remainingDocuments.length,
    sizeErrors,
  };
}
