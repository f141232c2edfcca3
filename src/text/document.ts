import { computeHash32 } from '../lib/hash.ts';

/** Half-open offsets into a text, in UTF-16 code units. */
export interface Range {
  start: number;
  end: number;
}

export interface Span extends Range {
  label: string;
}

/** The origin of a mention: a correction of that span, a seed, an accepted term, a pattern, or the model alone. */
export type MentionSource = 'correction' | 'seed' | 'accepted' | 'pattern' | 'model';

export interface Mention extends Span {
  /** The probability that the mention is correct. */
  score: number;
  source: MentionSource;
}

/** The minimum score threshold. Most phrases of any text score below it. */
export const MIN_SCORE = 0.05;
export const DEFAULT_THRESHOLD = 0.2;

export function filterByThreshold(mentions: readonly Mention[], threshold: number): Mention[] {
  return mentions.filter(({ score }) => score >= threshold);
}

export interface Doc {
  id: string;
  text: string;
  meta: Record<string, unknown>;
  /** Labeled spans imported from the source file. */
  spans: Span[];
  /** The name of the source file. */
  file?: string;
  /** The offset in `text` of each page, if the source is paginated. */
  pageStarts?: number[];
}

const documentKeyCache = new WeakMap<Doc, string>();

/**
 * Returns `<text hash>:<id>`, which identifies `document` across projects. The id alone is not unique, and stored
 * offsets are valid for one text only.
 */
export function getDocumentKey(document: Doc): string {
  return documentKeyCache.getOrInsertComputed(
    document,
    () => `${computeHash32(document.text).toString(16)}:${document.id}`,
  );
}

export function parseDocumentId(key: string): string {
  return key.slice(key.indexOf(':') + 1);
}

const documentsByIdCache = new WeakMap<readonly Doc[], Map<string, Doc[]>>();

export function findDocumentByKey(documents: readonly Doc[], key: string): Doc | undefined {
  const documentsById = documentsByIdCache.getOrInsertComputed(documents, () =>
    Map.groupBy(documents, ({ id }) => id),
  );
  return documentsById.get(parseDocumentId(key))?.find((document) => getDocumentKey(document) === key);
}

export function overlaps(a: Range, b: Range): boolean {
  return a.start < b.end && b.start < a.end;
}

/** Whether `outer` contains `inner` and is longer than it. */
export function strictlyContains(outer: Range, inner: Range): boolean {
  return (
    outer.start <= inner.start && inner.end <= outer.end && outer.end - outer.start > inner.end - inner.start
  );
}

/** The target size of a chunk, in characters. */
const CHUNK_SIZE = 1_000_000;
/** The cost of cloning one object, as an equivalent number of characters. */
const OBJECT_OVERHEAD = 300;

/** Splits `documents` into consecutive chunks that each take a few milliseconds to clone to a worker or a database. */
export function* chunkDocuments(documents: readonly Doc[]): Generator<Doc[], undefined> {
  let [start, size] = [0, 0];
  for (const [i, { text, meta, spans }] of documents.entries()) {
    size += text.length + JSON.stringify(meta).length + OBJECT_OVERHEAD * (1 + spans.length);
    if (size < CHUNK_SIZE && i < documents.length - 1) continue;
    yield documents.slice(start, i + 1);
    [start, size] = [i + 1, 0];
  }
}

/** A sentence fragment, split around one occurrence of a term. */
export interface Context {
  before: string;
  mention: string;
  after: string;
}
