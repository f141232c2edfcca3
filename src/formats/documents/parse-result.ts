import type { ColumnSelection, TablePreview } from './column-selection.ts';
import type { Doc } from '../../text/document.ts';
import type { EntityType } from '../../project/project.ts';
import type { VariantGroup } from '../../project/variants.ts';

export type ReadOptions = Partial<ColumnSelection>;

export interface TypesParseResult {
  types: EntityType[];
  groups: VariantGroup[];
  /** One message per line that could not be parsed. */
  errors?: string[];
  notices?: string[];
}

export interface ParseResult {
  documents: Doc[];
  /** One message per file or row that could not be parsed. */
  errors: string[];
  /** Messages about input that was deliberately skipped, and about assumptions made. */
  notices: string[];
  table?: TablePreview;
  /** True if the file contains entity types instead of documents. */
  isTypesFile?: boolean;
}

export function createParseResult(overrides: Partial<ParseResult>): ParseResult {
  return { documents: [], errors: [], notices: [], ...overrides };
}

export function createSingleDocumentList(id: string, text: string, overrides: Partial<Doc> = {}): Doc[] {
  return [{ id, text, meta: {}, spans: [], ...overrides }];
}

export function mergeParseResults(results: readonly ParseResult[]): ParseResult {
  return {
    documents: results.flatMap(({ documents }) => documents),
    errors: results.flatMap(({ errors }) => errors),
    notices: results.flatMap(({ notices }) => notices),
  };
}

const MAX_LIST_ITEMS = 8;

/** Formats the first `limit` of `items` and the count of the rest, as in "a, b and 12 more". */
export function formatList(items: readonly (string | number)[], limit = MAX_LIST_ITEMS): string {
  const omittedCount = items.length - limit;
  return (
    items.slice(0, limit).join(', ') +
    (omittedCount > 0 ? ` and ${omittedCount.toLocaleString('en')} more` : '')
  );
}

export const quoteNames = (names: readonly string[]): string[] => names.map((name) => `"${name}"`);
