import type { CuratedList } from '../../project/curated-lists.ts';
import { getTermKey } from '../../text/term.ts';
import { serializeJsonLines } from '../record-file.ts';
import type { TermFormat } from './catalog.ts';
import { writeCsv } from './csv.ts';
import type { TextChunks, Warn } from './typed-corpus.ts';

function writeTermsCsv(lists: readonly CuratedList[]): TextChunks {
  const rows = lists.flatMap((list) =>
    list.terms.map(({ name, source, variants }) => [list.name, name, source, variants.join('; ')]),
  );
  return writeCsv(['type', 'term', 'source', 'variants'], rows);
}

/**
 * Writes a types file whose `seeds` include the accepted terms. Unreviewed terms go in a separate `unreviewed` field.
 */
function writeTermsJson(lists: readonly CuratedList[]): TextChunks {
  const types = lists.map(({ name, description, patterns, terms }) => {
    const reviewedTerms = terms.filter(({ source }) => source !== 'unreviewed');
    const groupedTerms = reviewedTerms.filter((term) => term.isGrouped);
    return {
      name,
      description: description || undefined,
      seeds: reviewedTerms.map((term) => term.name),
      patterns: patterns.length > 0 ? patterns : undefined,
      variants:
        groupedTerms.length > 0
          ? Object.fromEntries(groupedTerms.map((term) => [term.name, term.variants]))
          : undefined,
      unreviewed:
        terms.length > reviewedTerms.length
          ? terms.slice(reviewedTerms.length).map((term) => term.name)
          : undefined,
    };
  });
  return [`${JSON.stringify(types, null, 2)}\n`];
}

const collapseWhitespace = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

function warnOfOmittedPatterns(lists: readonly CuratedList[], warn: Warn): void {
  for (const { name, patterns } of lists)
    patterns.forEach(() => warn('Regular expressions are left out', name));
}

/** Matches terms that spaCy's tokenizer splits only at spaces, so that a token pattern of their words can match. */
const SPACE_TOKENIZED = /^(?:[\p{L}\p{M}\p{N}]+(?:\.[\p{Ll}\p{N}]+)*(?: |$))+$/u;

/**
 * Returns the patterns for `term`. A string pattern works with any tokenizer but is case-sensitive. A `LOWER` token
 * pattern is case-insensitive but depends on the tokenization.
 */
function buildSpacyPatterns(term: string): (string | { LOWER: string }[])[] {
  const lowercase = term.toLowerCase();
  const isCaseSensitive = getTermKey(lowercase) !== getTermKey(term.toUpperCase());
  if (isCaseSensitive || lowercase === term.toUpperCase()) return [term];
  if (SPACE_TOKENIZED.test(term)) return [term, lowercase.split(' ').map((LOWER) => ({ LOWER }))];
  return [...new Set([term, lowercase])];
}

function writeSpacyPatterns(lists: readonly CuratedList[], warn: Warn): TextChunks {
  warnOfOmittedPatterns(lists, warn);
  return serializeJsonLines(
    lists.flatMap(({ name: label, terms }) =>
      terms.flatMap(({ name, variants, source }) =>
        [name, ...variants]
          .flatMap((term) => buildSpacyPatterns(collapseWhitespace(term)))
          .map((pattern) => ({ label, pattern, id: name, source })),
      ),
    ),
  );
}

/** Writes INCEpTION's gazetteer format, `term<TAB>label`, with a comment line before the terms of each source. */
function* writeGazetteer(lists: readonly CuratedList[], warn: Warn): TextChunks {
  warnOfOmittedPatterns(lists, warn);
  const entries = lists.flatMap(({ name: label, terms }) =>
    terms.flatMap(({ name, variants, source }) =>
      [name, ...variants].map((term) => ({
        term: collapseWhitespace(term),
        label: collapseWhitespace(label),
        source,
      })),
    ),
  );
  const entriesBySource = Map.groupBy(entries, ({ source }) => source);
  for (const source of ['seed', 'accepted', 'unreviewed'] as const) {
    if (entriesBySource.has(source)) yield `# ${source}\n`;
    for (const { term, label } of entriesBySource.get(source) ?? []) {
      if (term.startsWith('#')) warn('Terms that start with # would be comments, and are left out', term);
      else yield `${term}\t${label}\n`;
    }
  }
}

export const TERM_WRITERS: Record<TermFormat, (lists: readonly CuratedList[], warn: Warn) => TextChunks> = {
  'terms-csv': writeTermsCsv,
  'terms-json': writeTermsJson,
  spacy: writeSpacyPatterns,
  gazetteer: writeGazetteer,
};
