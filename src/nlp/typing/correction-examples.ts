import { topK } from '../../lib/collections.ts';
import { computeHash32 } from '../../lib/hash.ts';
import { forEachWithYield } from '../../lib/scheduling.ts';
import { mean, normalize } from '../../lib/vector.ts';
import { getTrainingCorrections } from '../../project/corrections.ts';
import type { Answer, Correction, Supervision } from '../../project/project.ts';
import { findDocumentByKey, type Doc } from '../../text/document.ts';
import { iterateSegments } from '../../text/segment.ts';
import { findWordSpan } from '../../text/sentence-finder.ts';
import { getTermKey } from '../../text/term.ts';
import type { Words } from '../../text/words.ts';
import { CONFIG } from '../config.ts';
import type { TermFeatures } from '../spans/features.ts';
import type { TermEmbeddingIndex } from '../spans/term-embedding-index.ts';
import { buildPremise, type Member } from './senses.ts';

const { maxTerms, maxMentionsPerTerm } = CONFIG.typing.corrections;

/** One type's examples from corrections. Each term's vector is built from its corrected mentions. */
export interface TypeCorrections {
  marked: Member[];
  removed: TermFeatures[];
}

export interface CorrectionExamples {
  /** Identifies the corrected ranges and the test documents. */
  cacheKey: string;
  getByType: (typeId: string) => TypeCorrections;
  /**
   * Returns whether the sentence `words` occurs in a test document, and so must not be a training example.
   */
  isHeldOut: (words: Words) => boolean;
}

const NO_TYPE_CORRECTIONS: TypeCorrections = { marked: [], removed: [] };
export const NO_CORRECTION_EXAMPLES: CorrectionExamples = {
  cacheKey: '',
  getByType: () => NO_TYPE_CORRECTIONS,
  isHeldOut: () => false,
};

/**
 * Returns one member for each of the most frequently corrected terms. Ties are broken by the hash of the term
 * key.
 */
async function buildMembers(
  termIndex: TermEmbeddingIndex,
  documents: readonly Doc[],
  corrections: readonly Correction[],
): Promise<Member[]> {
  const groups = [...Map.groupBy(corrections, ({ text }) => getTermKey(text))].sort(
    ([a], [b]) => computeHash32(a) - computeHash32(b),
  );
  const selectedGroups = topK(groups, maxTerms, ([, termCorrections]) => termCorrections.length);
  const spans = [];
  for (const [, termCorrections] of selectedGroups)
    for (const correction of termCorrections.slice(0, maxMentionsPerTerm))
      spans.push(await findWordSpan(findDocumentByKey(documents, correction.document)!, correction));
  const vectors = await termIndex.embedSpans(spans);
  return selectedGroups.map(([key, termCorrections]): Member => {
    const count = termCorrections.length;
    const mentionVectors = vectors.splice(0, Math.min(count, maxMentionsPerTerm));
    const corpusTerm = termIndex.byKey.get(key);
    const term: TermFeatures = {
      key,
      text: termCorrections[0].text,
      count,
      dedupedCount: count,
      vector: buildPremise(normalize(mean(mentionVectors)), corpusTerm),
      boundarySimilarity: corpusTerm?.boundarySimilarity ?? 0,
      phraseQuality: corpusTerm?.phraseQuality ?? 1,
    };
    return { term, mentionVectors };
  });
}

/** Returns `supervision` without the corrections whose document is not in `documents`. */
export function removeOrphanCorrections(supervision: Supervision, documents: readonly Doc[]): Supervision {
  return {
    ...supervision,
    corrections: supervision.corrections?.filter(({ document }) => findDocumentByKey(documents, document)),
  };
}

export async function buildCorrectionExamples(
  termIndex: TermEmbeddingIndex,
  documents: readonly Doc[],
  supervision: Supervision,
): Promise<CorrectionExamples> {
  const corrections = getTrainingCorrections(supervision);
  const examplesByType = new Map<string, TypeCorrections>();
  for (const [typeId, typeCorrections] of corrections) {
    const buildMembersByAnswer = (answer: Answer): Promise<Member[]> =>
      buildMembers(
        termIndex,
        documents,
        typeCorrections.filter((correction) => correction.answer === answer),
      );
    examplesByType.set(typeId, {
      marked: await buildMembersByAnswer('accept'),
      removed: (await buildMembersByAnswer('reject')).map(({ term }) => term),
    });
  }
  const testSentences = new Set<string>();
  for (const key of supervision.testDocumentKeys ?? [])
    await forEachWithYield(iterateSegments(findDocumentByKey(documents, key)?.text ?? ''), ({ words }) =>
      testSentences.add(words.join('')),
    );
  return {
    cacheKey: JSON.stringify([
      [...corrections.values()].flat().map(({ document, start, end }) => [document, start, end]),
      supervision.testDocumentKeys ?? [],
    ]),
    getByType: (typeId) => examplesByType.get(typeId) ?? NO_TYPE_CORRECTIONS,
    isHeldOut: (words) => testSentences.size > 0 && testSentences.has(words.join('')),
  };
}
