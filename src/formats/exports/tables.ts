import { getTermKey } from '../../text/term.ts';
import { toCodePoints } from '../offsets.ts';
import { createNameDeduplicator } from './name-deduplicator.ts';
import { tokenizeSentences } from './tokens.ts';
import {
  iterateTypedDocuments,
  getTypeNames,
  type TypedCorpus,
  type TypedDocument,
  type TypedMention,
  type Warn,
} from './typed-corpus.ts';

export type Cell = string | number | undefined;

export interface Table {
  title: string;
  /** `width` is in characters. */
  columns: { name: string; width: number }[];
  rows: Iterable<Cell[]>;
}

const MAX_METADATA_COLUMNS = 1000;
const [NARROW_WIDTH, MEDIUM_WIDTH, WIDE_WIDTH] = [9, 22, 80];

function toMetadataCell(value: unknown): Cell {
  if (value === null || value === undefined) return undefined;
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function collectMetadataKeys({ documents }: TypedCorpus, warn: Warn): string[] {
  const keys = new Set<string>();
  for (const { meta } of documents) for (const key of Object.keys(meta)) keys.add(key);
  for (const key of [...keys].slice(MAX_METADATA_COLUMNS))
    warn(`Only the first ${MAX_METADATA_COLUMNS} of the documents' own fields are written`, key);
  return [...keys].slice(0, MAX_METADATA_COLUMNS);
}

function getTermName({ text }: TypedDocument, { term, start, end }: TypedMention): string {
  return term ?? text.slice(start, end);
}

/**
 * Builds a table with one row per document. Each type's cell lists its distinct terms. Terms whose mentions are all
 * predicted are also listed in the `predicted` column.
 */
export function buildDocumentTable(corpus: TypedCorpus, warn: Warn): Table {
  const [types, metadataKeys] = [getTypeNames(corpus), collectMetadataKeys(corpus, warn)];
  function* iterateRows(): Generator<Cell[]> {
    for (const document of iterateTypedDocuments(corpus, warn)) {
      const mentionsByType = Map.groupBy(document.mentions, ({ label }) => label);
      const termsByType = types.map((type) => [
        ...Map.groupBy(mentionsByType.get(type) ?? [], (mention) =>
          getTermKey(getTermName(document, mention)),
        ).values(),
      ]);
      const formatTerms = (terms: TypedMention[][]): string =>
        terms.map(([firstMention]) => getTermName(document, firstMention)).join('; ');
      const predictedTerms = termsByType
        .flat()
        .filter((termMentions) => termMentions.every(({ status }) => status === 'predicted'));
      const { id, meta, text } = document;
      const metadataCells = metadataKeys.map((key) =>
        Object.hasOwn(meta, key) ? toMetadataCell(meta[key]) : undefined,
      );
      yield [id, ...termsByType.map(formatTerms), formatTerms(predictedTerms), ...metadataCells, text];
    }
  }
  const getUniqueName = createNameDeduplicator(['id', 'predicted', 'text']);
  const columnNames = ['id', ...types.map(getUniqueName), 'predicted', ...metadataKeys.map(getUniqueName)];
  const columns = [
    ...columnNames.map((name) => ({ name, width: MEDIUM_WIDTH })),
    { name: 'text', width: WIDE_WIDTH },
  ];
  return { title: 'Documents', columns, rows: iterateRows() };
}

export function buildMentionTable(corpus: TypedCorpus, warn: Warn): Table {
  function* iterateRows(): Generator<Cell[]> {
    for (const document of iterateTypedDocuments(corpus, warn)) {
      if (document.mentions.length === 0) continue;
      const { id, text, file, pageStarts } = document;
      const records = [...tokenizeSentences(document, warn)].flatMap(({ tokens, mentions }) => {
        const sentence = text.slice(tokens[0].start, tokens.at(-1)!.end);
        return mentions.map((mention) => ({
          ...mention,
          sentence,
          quote: text.slice(mention.start, mention.end),
          page: pageStarts && Math.max(1, pageStarts.findLastIndex((start) => start <= mention.start) + 1),
        }));
      });
      for (const record of toCodePoints(text, records)) {
        const { page, label, quote, term, status, score, start, end, sentence } = record;
        yield [id, file, page, label, quote, term ?? quote, status, score, start, end, sentence];
      }
    }
  }
  const widths = {
    id: MEDIUM_WIDTH,
    file: MEDIUM_WIDTH,
    page: NARROW_WIDTH,
    type: MEDIUM_WIDTH,
    mention: MEDIUM_WIDTH,
    term: MEDIUM_WIDTH,
    status: MEDIUM_WIDTH,
    score: NARROW_WIDTH,
    start: NARROW_WIDTH,
    end: NARROW_WIDTH,
    sentence: WIDE_WIDTH,
  };
  const columns = Object.entries(widths).map(([name, width]) => ({ name, width }));
  return { title: 'Mentions', columns, rows: iterateRows() };
}
