import { compareRanges } from '../../project/corrections.ts';
import { getDocumentKey, type Doc, type Mention, type MentionSource } from '../../text/document.ts';
import type { Supervision } from '../../project/project.ts';
import { createVariantIndex } from '../../project/variants.ts';
import { createNameDeduplicator } from './name-deduplicator.ts';

/** `reviewed-term` means that the term is a seed or was accepted, but this occurrence was not reviewed. */
export type ReviewStatus = 'reviewed' | 'reviewed-term' | 'predicted';

const STATUS_BY_SOURCE: Record<MentionSource, ReviewStatus> = {
  correction: 'reviewed',
  seed: 'reviewed-term',
  accepted: 'reviewed-term',
  pattern: 'predicted',
  model: 'predicted',
};

/** The input of every mention writer. */
export interface TypedCorpus {
  documents: readonly Doc[];
  /** `mentions[i]` belongs to `documents[i]`. */
  mentions: readonly Mention[][];
  supervision: Pick<Supervision, 'types' | 'groups' | 'testDocumentKeys'>;
}

/**
 * Reports data that a format cannot represent, once per occurrence. `subject` is the document id, type name, term or
 * metadata key that is affected.
 */
export type Warn = (message: string, subject: string) => void;

/** The contents of a file as consecutive strings, which may be generated lazily. */
export type TextChunks = Iterable<string>;

export interface OutputFile {
  name: string;
  chunks: TextChunks;
}

export interface TypedMention extends Mention {
  status: ReviewStatus;
  /** The preferred name of the term's variant group, if the user merged the term with others. */
  term?: string;
}

export interface TypedDocument extends Doc {
  /** Sorted by offset. */
  mentions: TypedMention[];
  /** True if the user has annotated the whole document. */
  isTestDocument: boolean;
}

export function roundScore(score: number): number {
  return Math.round(score * 1e4) / 1e4;
}

/**
 * Replaces lone surrogates, which UTF-8 cannot encode, with U+FFFD. Offsets stay valid, because both are one code unit
 * and one code point long.
 */
function replaceLoneSurrogates(text: string, documentId: string, warn: Warn): string {
  if (text.isWellFormed()) return text;
  warn('Broken characters are written as U+FFFD', documentId);
  return text.toWellFormed();
}

export function* iterateTypedDocuments(
  { documents, mentions, supervision }: TypedCorpus,
  warn: Warn,
): Generator<TypedDocument> {
  const { groups = [] } = supervision;
  const { getPreferredName } = createVariantIndex([], groups);
  const testKeys = new Set(supervision.testDocumentKeys);
  for (const [i, document] of documents.entries()) {
    const text = replaceLoneSurrogates(document.text, document.id, warn);
    const typedMentions = mentions[i].map(({ start, end, label, score, source }) => ({
      start,
      end,
      label,
      score: roundScore(score),
      source,
      status: STATUS_BY_SOURCE[source],
      term: groups.length > 0 ? getPreferredName(text.slice(start, end)) : undefined,
    }));
    const isTestDocument = testKeys.size > 0 && testKeys.has(getDocumentKey(document));
    yield { ...document, text, mentions: typedMentions.sort(compareRanges), isTestDocument };
  }
}

export function getTypeNames({ supervision }: TypedCorpus): string[] {
  return supervision.types.map(({ name }) => name.trim());
}

/** Maps each type name to a unique label without whitespace, for whitespace-delimited formats. */
export function buildSingleWordLabels(corpus: TypedCorpus): Map<string, string> {
  const getUniqueName = createNameDeduplicator();
  return new Map(
    getTypeNames(corpus).map((name) => [name, getUniqueName(name.replace(/[\s\p{Cc}]+/gu, '_'))]),
  );
}
