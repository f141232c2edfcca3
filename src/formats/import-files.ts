import { getErrorMessage } from '../lib/errors.ts';
import {
  formatImportRefusal,
  measureCorpusSize,
  validateCorpusSize,
  type CorpusSize,
} from '../project/limits.ts';
import type { Doc } from '../text/document.ts';
import type { ColumnSelection, TablePreview } from './documents/column-selection.ts';
import { loadSource, getSourcePath, readSources, type Source } from './documents/sources.ts';
import { readTypesFile, type TypesParseResult } from './types/read-types.ts';

/** A file that the user selected or dropped, directly or as part of a directory. */
export interface SelectedFile extends Pick<Source, 'name' | 'container'> {
  file: File;
}

/** A table's outline with an in-memory copy of its file, so that it can be imported again with other columns. */
export interface ImportedTable extends TablePreview {
  /** The value of `Doc.file` in the table's documents. */
  path: string;
  selectedFile: SelectedFile;
}

export interface ImportResult extends Required<TypesParseResult> {
  documents: Doc[];
  tables: ImportedTable[];
}

/** `'types'` reads every file as a types file. A column choice reads documents, and any types files among them. */
export type ImportMode = 'types' | Partial<ColumnSelection>;

/** Maximum number of errors, and of notices, in a result. */
const MAX_MESSAGES = 200;

function truncateMessages(messages: string[]): string[] {
  const omittedCount = messages.length - MAX_MESSAGES;
  return omittedCount > 0 ? [...messages.slice(0, MAX_MESSAGES), `And ${omittedCount} more.`] : messages;
}

function createSource({ file, name, container }: SelectedFile): Source {
  async function loadBytes(): Promise<Uint8Array> {
    const buffer = await file.arrayBuffer().catch(() => undefined);
    if (!buffer)
      throw new Error(`${name} cannot be read. It may have been moved, or be locked by another program.`);
    return new Uint8Array(buffer);
  }
  return { name, container, size: file.size, load: loadBytes };
}

function appendMessages(
  result: ImportResult,
  errors: readonly string[] = [],
  notices: readonly string[] = [],
): void {
  // Spreading into `push` could exceed the argument limit, since every row of a file can have a message.
  for (const error of errors) result.errors.push(error);
  for (const notice of notices) result.notices.push(notice);
}

/** Adds the types and groups of `source` to `result`, or the error that prevents reading them. */
async function importTypes(result: ImportResult, source: Source): Promise<void> {
  try {
    const parseResult = await readTypesFile(await loadSource(source));
    result.types.push(...parseResult.types);
    result.groups = result.groups.concat(parseResult.groups);
    appendMessages(result, parseResult.errors, parseResult.notices);
  } catch (error) {
    result.errors.push(getErrorMessage(error));
  }
}

async function createImportedTable(outline: TablePreview, source: Source): Promise<ImportedTable> {
  const { name, container } = source;
  const file = new File([(await source.load()) as Uint8Array<ArrayBuffer>], name);
  return { ...outline, path: getSourcePath(source), selectedFile: { file, name, container } };
}

/** Adds the contents of `sources` to `result`. If they exceed the corpus size limit, it stops and adds no document or table. */
async function importDocuments(
  result: ImportResult,
  sources: Source[],
  columnChoice: Partial<ColumnSelection>,
  onFileRead: () => void,
): Promise<void> {
  const documentsByFile: Doc[][] = [];
  const totalSize: CorpusSize = { wordCount: 0, characterCount: 0 };
  for await (const parseResult of readSources(sources, columnChoice)) {
    if (parseResult.isTypesFile) await importTypes(result, parseResult.source);
    else if (!parseResult.table?.selectionPrompt)
      appendMessages(result, parseResult.errors, parseResult.notices);
    if (parseResult.table)
      result.tables.push(await createImportedTable(parseResult.table, parseResult.source));
    documentsByFile.push(parseResult.documents);
    const size = await measureCorpusSize(parseResult.documents);
    totalSize.wordCount += size.wordCount;
    totalSize.characterCount += size.characterCount;
    const [sizeError] = validateCorpusSize(totalSize);
    if (sizeError) {
      result.tables = [];
      result.errors.unshift(formatImportRefusal(sizeError));
      return;
    }
    onFileRead();
  }
  result.documents = documentsByFile.flat();
}

/** Reads documents and types from `files`. Unless `mode` is `'types'`, `onFileRead` is called after each file. */
export async function importFiles(
  files: readonly SelectedFile[],
  mode: ImportMode,
  onFileRead: () => void,
): Promise<ImportResult> {
  const result: ImportResult = {
    documents: [],
    types: [],
    groups: [],
    tables: [],
    errors: [],
    notices: [],
  };
  const sources = files.map(createSource);
  if (mode === 'types') for (const source of sources) await importTypes(result, source);
  else await importDocuments(result, sources, mode, onFileRead);
  result.errors = truncateMessages(result.errors);
  result.notices = truncateMessages(result.notices);
  return result;
}
