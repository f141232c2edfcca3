import type { Doc, Mention } from '../../text/document.ts';
import { createVariantIndex, type VariantGroup } from '../../project/variants.ts';
import { writeJsonLines } from '../json-lines.ts';
import { toCodePoints } from '../offsets.ts';
import { roundScore } from './typed-corpus.ts';

export { roundScore };

export function writeDocuments(documents: readonly Doc[]): string {
  return writeJsonLines(
    documents.map(({ id, text, meta, spans }) => ({ id, text, meta, spans: toCodePoints(text, spans) })),
  );
}

/**
 * Yields one JSON line per document. `mentions[i]` belongs to `documents[i]`. A mention whose term is in one of
 * `groups` gets the preferred name of that group as `term`.
 */
export function* writeMentionLines(
  documents: readonly Doc[],
  mentions: readonly Mention[][],
  groups: readonly VariantGroup[] = [],
): Generator<string> {
  const { getPreferredName } = createVariantIndex([], groups);
  for (const [i, { id, text }] of documents.entries()) {
    const spans = mentions[i].map(({ start, end, label, score }) => ({
      start,
      end,
      label,
      score: roundScore(score),
      term: groups.length > 0 ? getPreferredName(text.slice(start, end)) : undefined,
    }));
    yield writeJsonLines([{ id, text, spans: toCodePoints(text, spans) }]);
  }
}
