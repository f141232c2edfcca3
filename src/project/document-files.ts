// Relates a project's documents to their source files: grouping for display, and deduplication on import.
import { getExtension, getDirectory, stripExtension } from '../lib/file-names.ts';
import { forEachWithYield } from '../lib/scheduling.ts';
import type { Doc } from '../text/document.ts';
import { isAnswered } from './labels.ts';

/** A multi-document file, or all single-document files with the same directory and extension. */
export interface DocumentGroup {
  name: string;
  documents: Doc[];
  /** The number of imported spans that have a label. */
  labelCount: number;
}

export async function groupDocumentsByFile(documents: readonly Doc[]): Promise<DocumentGroup[]> {
  const documentsByFile = new Map<string, Doc[]>();
  await forEachWithYield(documents, (document) =>
    documentsByFile.getOrInsertComputed(document.file ?? '', () => []).push(document),
  );
  const groups = new Map<string, DocumentGroup>();
  await forEachWithYield(documents, (document) => {
    const { file = '', id, spans } = document;
    // The id of a document that is a whole file is the file's name.
    const isWholeFile =
      documentsByFile.get(file)!.length === 1 &&
      stripExtension(file).endsWith(stripExtension(id)) &&
      !/:\d+$/.test(id);
    const key = isWholeFile ? `${getDirectory(file)}*${getExtension(file)}` : file;
    const group = groups.getOrInsertComputed(key, (): DocumentGroup => ({
      name: '',
      documents: [],
      labelCount: 0,
    }));
    group.name = (group.documents.push(document) > 1 ? key : file) || 'Earlier documents';
    if (isAnswered(document)) group.labelCount += spans.filter(({ label }) => label.trim()).length;
  });
  return [...groups.values()];
}

/** Whether `id` was generated from the file name, with or without a row number. */
function hasGeneratedId({ id, file }: Doc): boolean {
  return file !== undefined && id.includes(`${stripExtension(file.slice(getDirectory(file).length))}.`);
}

/** The index key for a generated id, which matches any id. */
const WILDCARD_ID = '\0';

export interface AddDocumentsResult {
  documents: Doc[];
  duplicateCount: number;
  /** The number of duplicates whose labels were copied to the existing document. */
  relabeledCount: number;
}

/**
 * Appends `newDocuments` to `existingDocuments`, skipping duplicates. A duplicate has the same text as an existing
 * document, unless both have explicit ids that differ. The existing document keeps its id, and thus its corrections,
 * but receives the labels of a duplicate from a labeled file.
 */
export async function addDocuments(
  existingDocuments: Doc[],
  newDocuments: readonly Doc[],
): Promise<AddDocumentsResult> {
  if (existingDocuments.length === 0)
    return {
      documents: newDocuments.length > 0 ? [...newDocuments] : existingDocuments,
      duplicateCount: 0,
      relabeledCount: 0,
    };
  // For each new text, the indexes of the existing documents with that text, by id.
  const existingIndexesByText = new Map<string, Map<string, number> | undefined>();
  const labeledFiles = new Set<string | undefined>();
  await forEachWithYield(newDocuments, ({ text, file, spans }) => {
    existingIndexesByText.set(text, undefined);
    if (spans.length > 0) labeledFiles.add(file);
  });
  await forEachWithYield(existingDocuments, (document, i) => {
    if (!existingIndexesByText.has(document.text)) return;
    const indexById = (existingIndexesByText.get(document.text) ?? new Map<string, number>()).set(
      document.id,
      i,
    );
    existingIndexesByText.set(document.text, indexById);
    if (hasGeneratedId(document)) indexById.getOrInsert(WILDCARD_ID, i);
  });
  const result: AddDocumentsResult = {
    documents: [...existingDocuments],
    duplicateCount: 0,
    relabeledCount: 0,
  };
  await forEachWithYield(newDocuments, (document) => {
    const { id, text, spans, file, meta } = document;
    const indexById = existingIndexesByText.get(text);
    const index =
      indexById &&
      (indexById.get(id) ??
        indexById.get(WILDCARD_ID) ??
        (hasGeneratedId(document) ? indexById.values().next().value : undefined));
    if (index === undefined) return void result.documents.push(document);
    result.duplicateCount++;
    const existing = result.documents[index];
    if (!labeledFiles.has(file) || !isAnswered(document)) return;
    if (
      existing.spans.length > 0
        ? JSON.stringify(existing.spans) === JSON.stringify(spans)
        : spans.length === 0 && existing.file === file
    )
      return;
    result.documents[index] = { ...existing, spans, file, meta: { ...existing.meta, ...meta } };
    result.relabeledCount++;
  });
  const isUnchanged = result.duplicateCount === newDocuments.length && result.relabeledCount === 0;
  return isUnchanged ? { ...result, documents: existingDocuments } : result;
}
