import { mergeParseResults, createParseResult, type ParseResult, type ReadOptions } from './parse-result.ts';
import { getSourcePath, readSources, type Source } from './sources.ts';

export type { ParseResult, ReadOptions };

/**
 * Reads and merges the documents of all `sources`. A types file is skipped, with an error if the user named it and with
 * a notice if it was found in a directory or an archive.
 */
export async function readAllDocuments(
  sources: readonly Source[],
  options?: ReadOptions,
  /** Appended to the error for a table with ambiguous text columns, to explain how to select them. */
  columnSelectionHint = '',
): Promise<ParseResult> {
  const results: ParseResult[] = [];
  for await (const { source, isTypesFile, table, ...result } of readSources(sources, options)) {
    const message = `${getSourcePath(source)} holds types, not documents.`;
    if (isTypesFile)
      results.push(createParseResult(source.container ? { notices: [message] } : { errors: [message] }));
    else
      results.push(
        table?.selectionPrompt
          ? createParseResult({ errors: [table.selectionPrompt + columnSelectionHint] })
          : result,
      );
  }
  return mergeParseResults(results);
}
