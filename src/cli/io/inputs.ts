import { createParseResult } from '../../formats/documents/parse-result.ts';
import { readAllDocuments, type ParseResult } from '../../formats/documents/read-documents.ts';
import { loadSource } from '../../formats/documents/sources.ts';
import type { InputFile } from '../../formats/text.ts';
import { getErrorMessage, throwIfErrors, truncateMessages } from '../../lib/errors.ts';
import type { Doc } from '../../text/document.ts';
import type { ColumnOptions } from './column-options.ts';
import { listSources, openSource } from './file-sources.ts';
import { logMessage } from './progress-line.ts';

const TEXT_COLUMN_HINT = ' Name the text with --text-column, once for each column to join.';

export async function readInputFile(path: string): Promise<InputFile> {
  return loadSource(await openSource(path));
}

/** Reads the documents in a file, a directory or a zip archive. It never throws: failures are in the result's `errors`. */
export async function parseDocuments(
  path: string,
  { textColumn, idColumn }: ColumnOptions = {},
): Promise<ParseResult> {
  try {
    const columns = { textColumns: textColumn, idColumn };
    const result = await readAllDocuments(await listSources(path), columns, TEXT_COLUMN_HINT);
    if (result.documents.length === 0 && result.errors.length === 0)
      result.errors.push(`${path} has no documents in it.`);
    return result;
  } catch (error) {
    return createParseResult({ errors: [getErrorMessage(error)] });
  }
}

/** Throws if any document under `path` cannot be read. Benchmarks use it, because partial input would skew a result. */
export async function readDocumentsOrThrow(path: string, options?: ColumnOptions): Promise<Doc[]> {
  const { documents, errors } = await parseDocuments(path, options);
  throwIfErrors(errors);
  return documents;
}

/** Logs `notices` and `errors`. Any error sets the exit status to 1, so that a script can detect skipped input. */
export function reportDiagnostics({
  errors = [],
  notices = [],
}: Partial<Pick<ParseResult, 'errors' | 'notices'>>): void {
  for (const message of [...truncateMessages(notices), ...errors]) logMessage(message);
  if (errors.length > 0) process.exitCode = 1;
}

/** Returns the valid documents under `path`, and reports the errors of the others. Throws if none is valid. */
export async function readValidDocuments(path: string, options?: ColumnOptions): Promise<Doc[]> {
  const { documents, errors, notices } = await parseDocuments(path, options);
  reportDiagnostics({ notices });
  if (documents.length === 0) throwIfErrors(errors);
  reportDiagnostics({ errors });
  return documents;
}
