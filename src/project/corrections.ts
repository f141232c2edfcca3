import { getDocumentKey, overlaps, type Doc, type Mention, type Range } from '../text/document.ts';
import type { Correction, Supervision } from './project.ts';

const EMPTY: never[] = [];
const correctionsByDocumentCache = new WeakMap<readonly Correction[], Map<string, Correction[]>>();
const testKeySetCache = new WeakMap<readonly string[], Set<string>>();

export function getDocumentCorrections(
  { corrections = EMPTY }: Supervision,
  documentKey: string,
): readonly Correction[] {
  return (
    correctionsByDocumentCache
      .getOrInsertComputed(corrections, () => Map.groupBy(corrections, ({ document }) => document))
      .get(documentKey) ?? EMPTY
  );
}

export function isTestDocument({ testDocumentKeys = EMPTY }: Supervision, documentKey: string): boolean {
  return testKeySetCache
    .getOrInsertComputed(testDocumentKeys, () => new Set(testDocumentKeys))
    .has(documentKey);
}

/** Returns the corrections outside test documents, by type id. */
export function getTrainingCorrections(supervision: Supervision): Map<string, Correction[]> {
  const trainingCorrections = (supervision.corrections ?? []).filter(
    ({ document }) => !isTestDocument(supervision, document),
  );
  return Map.groupBy(trainingCorrections, ({ typeId }) => typeId);
}

export const isSameRange = (a: Range, b: Range): boolean => a.start === b.start && a.end === b.end;

export const compareRanges = (a: Range, b: Range): number => a.start - b.start || b.end - a.end;

function convertToMentions({ types }: Supervision, corrections: readonly Correction[]): Mention[] {
  const typeNames = new Map(types.map(({ id, name }) => [id, name.trim()]));
  return corrections
    .flatMap(({ start, end, typeId, answer }): Mention[] => {
      const label = typeNames.get(typeId);
      return answer === 'accept' && label ? [{ start, end, label, score: 1, source: 'correction' }] : [];
    })
    .sort(compareRanges);
}

/** Returns the mentions that the user marked in document `documentKey`, sorted by offset. Imported ones may overlap. */
export function getMarkedMentions(supervision: Supervision, documentKey: string): Mention[] {
  return convertToMentions(supervision, getDocumentCorrections(supervision, documentKey));
}

/**
 * Returns the mentions of `document` for display and export: `predicted`, which must be sorted by offset, overridden by
 * the user's corrections. If `range` is given, `predicted` need only hold the mentions that overlap it, and marked
 * mentions outside it are omitted.
 */
export function applyCorrections(
  supervision: Supervision,
  document: Doc,
  predicted: readonly Mention[],
  range: Range = { start: 0, end: Infinity },
): Mention[] {
  if (!supervision.corrections?.length && !supervision.testDocumentKeys?.length) return [...predicted];
  const documentKey = getDocumentKey(document);
  const searchRange = {
    start: Math.min(range.start, predicted[0]?.start ?? Infinity),
    end: Math.max(range.end, predicted.at(-1)?.end ?? 0),
  };
  const overlappingCorrections = getDocumentCorrections(supervision, documentKey).filter((correction) =>
    overlaps(correction, searchRange),
  );
  const markedMentions = convertToMentions(supervision, overlappingCorrections);
  const correctedRanges = new Set(overlappingCorrections.map(({ start, end }) => `${start} ${end}`));
  let markedIndex = 0;
  const remainingPredictions = (isTestDocument(supervision, documentKey) ? [] : predicted).filter(
    (mention) => {
      while (markedIndex < markedMentions.length && markedMentions[markedIndex].end <= mention.start)
        markedIndex++;
      return (
        !(markedMentions[markedIndex] && overlaps(markedMentions[markedIndex], mention)) &&
        !correctedRanges.has(`${mention.start} ${mention.end}`)
      );
    },
  );
  return [...markedMentions.filter((mention) => overlaps(mention, range)), ...remainingPredictions].sort(
    compareRanges,
  );
}
