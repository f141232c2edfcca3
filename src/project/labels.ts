// Converts the labeled spans of imported documents to seeds, training examples or a test set.
import { sumBy, topK } from '../lib/collections.ts';
import { forEachWithYield } from '../lib/scheduling.ts';
import { getDocumentCorrections, isTestDocument, isSameRange } from './corrections.ts';
import { getDocumentKey, type Doc, type Range, type Span } from '../text/document.ts';
import { isFunctionWord } from '../text/function-words.ts';
import type { EntityType, Supervision } from './project.ts';
import { normalizeText, getTermKey } from '../text/term.ts';

export type LabelUse = 'seeds' | 'examples' | 'test';

/** The maximum number of seeds per type. Rarer terms add little, and make the list too long to review. */
export const MAX_LABEL_SEEDS = 50;

/** The number of a document's labels that `getLabelUse` compares with its corrections. */
const LABEL_SAMPLE_SIZE = 20;

/** Returns a key that is equal for all spellings of the type `name`. brat and CoNLL write spaces as underscores. */
export const getLabelKey = (name: string): string => normalizeText(name.replaceAll('_', ' ')).toLowerCase();

/** False for a document that was rejected or skipped in Prodigy, which exports it although its mentions are unknown. */
export const isAnswered = ({ meta }: Doc): boolean => meta.answer !== 'reject' && meta.answer !== 'ignore';

/** Returns the `spans` that have a non-blank label and text, with surrounding whitespace trimmed. */
function getLabeledSpans({ text, spans }: Doc): (Span & { text: string })[] {
  return spans.flatMap(({ start: rawStart, end, label }) => {
    const spanText = text.slice(rawStart, end).trim();
    const start = text.indexOf(spanText, rawStart);
    return spanText && label.trim() ? { start, end: start + spanText.length, label, text: spanText } : [];
  });
}

const getRangeKey = ({ start, end }: Range): string => `${start} ${end}`;

type TypeIdResolver = (label: string) => string;

interface TermLabelCounts {
  term: string;
  /** By type id. */
  counts: Map<string, number>;
}

/** A term becomes a seed of a type only if more than this fraction of its labels have that type. */
const SEED_MAJORITY_FRACTION = 2 / 3;

/** Ignores an initial capital unless `term` is an acronym: true for "It", false for "WHO". */
const isFunctionWordTerm = (term: string): boolean =>
  isFunctionWord(term.replace(/^\p{Lu}(?!\p{Lu})/u, (initial) => initial.toLowerCase()));

async function addLabelSeeds<S extends Supervision>(
  supervision: S,
  documents: readonly Doc[],
  resolveTypeId: TypeIdResolver,
): Promise<S> {
  const labelCountsByKey = new Map<string, TermLabelCounts>();
  await forEachWithYield(documents, (document) => {
    if (isTestDocument(supervision, getDocumentKey(document))) return;
    for (const { text, label } of getLabeledSpans(document)) {
      const { counts } = labelCountsByKey.getOrInsertComputed(getTermKey(text), (): TermLabelCounts => ({
        term: text,
        counts: new Map(),
      }));
      counts.set(resolveTypeId(label), (counts.get(resolveTypeId(label)) ?? 0) + 1);
    }
  });
  const candidatesByType = new Map<string, { term: string; count: number }[]>();
  await forEachWithYield(labelCountsByKey, ([key, { term, counts }]) => {
    const [[typeId, count]] = topK([...counts], 1, ([, typeCount]) => typeCount);
    if (key && count > SEED_MAJORITY_FRACTION * sumBy(counts.values(), Number) && !isFunctionWordTerm(term))
      candidatesByType.getOrInsertComputed(typeId, () => []).push({ term: term.replace(/\s+/g, ' '), count });
  });
  const knownTerms = [
    ...supervision.types.flatMap(({ seeds }) => seeds),
    ...supervision.decisions.map(({ term }) => term),
  ];
  const knownKeys = new Set(knownTerms.map(getTermKey));
  const types = supervision.types.map((type) => {
    const newSeeds = topK(candidatesByType.get(type.id) ?? [], MAX_LABEL_SEEDS, ({ count }) => count)
      .map(({ term }) => term)
      .filter((term) => !knownKeys.has(getTermKey(term)));
    return newSeeds.length > 0 ? { ...type, seeds: [...type.seeds, ...newSeeds] } : type;
  });
  return types.some((type, i) => type !== supervision.types[i]) ? { ...supervision, types } : supervision;
}

/** Adds a correction for each labeled span of `documents`, except for spans that already have one. */
async function addLabelCorrections<S extends Supervision>(
  supervision: S,
  documents: readonly Doc[],
  resolveTypeId: TypeIdResolver,
  isTest: boolean,
): Promise<S> {
  const documentKeys = new Set<string>();
  const corrections = [...(supervision.corrections ?? [])];
  await forEachWithYield(documents, (document) => {
    const key = getDocumentKey(document);
    if (documentKeys.has(key)) return;
    documentKeys.add(key);
    const correctedRanges = new Set(getDocumentCorrections(supervision, key).map(getRangeKey));
    for (const span of getLabeledSpans(document)) {
      const { start, end, text, label } = span;
      if (!correctedRanges.has(getRangeKey(span)))
        corrections.push({ document: key, start, end, text, typeId: resolveTypeId(label), answer: 'accept' });
    }
  });
  const otherTestKeys = (supervision.testDocumentKeys ?? []).filter((key) => !documentKeys.has(key));
  return {
    ...supervision,
    ...(corrections.length !== supervision.corrections?.length && { corrections }),
    testDocumentKeys: isTest ? otherTestKeys.concat([...documentKeys]) : otherTestKeys,
  };
}

/**
 * Converts the labels of `importedDocuments` according to `use`, and creates a type for each unknown label. In a test
 * set, a document without labels has no mentions.
 */
export async function applyLabels<S extends Supervision>(
  supervision: S,
  importedDocuments: readonly Doc[],
  use: LabelUse,
  createId: (name: string) => string,
): Promise<S> {
  const documents = importedDocuments.filter(isAnswered);
  const typeIdByLabelKey = new Map(supervision.types.map(({ id, name }) => [getLabelKey(name), id]));
  const typeIdByLabel = new Map<string, string>();
  const newTypes: EntityType[] = [];
  function createType(name: string): string {
    const id = createId(name);
    newTypes.push({ id, name, description: '', seeds: [] });
    return id;
  }
  const resolveTypeId: TypeIdResolver = (label) =>
    typeIdByLabel.getOrInsertComputed(label, () =>
      typeIdByLabelKey.getOrInsertComputed(getLabelKey(label), () => createType(label.trim())),
    );
  await forEachWithYield(documents, ({ spans }) =>
    spans.forEach(({ label }) => label.trim() && resolveTypeId(label)),
  );
  const supervisionWithTypes =
    newTypes.length > 0 ? { ...supervision, types: [...supervision.types, ...newTypes] } : supervision;
  return use === 'seeds'
    ? addLabelSeeds(supervisionWithTypes, documents, resolveTypeId)
    : addLabelCorrections(supervisionWithTypes, documents, resolveTypeId, use === 'test');
}

/** Returns the current use of the labels of `document`. Use as seeds is not detected, and gives undefined. */
export function getLabelUse(supervision: Supervision, document: Doc): LabelUse | undefined {
  const key = getDocumentKey(document);
  if (isTestDocument(supervision, key)) return 'test';
  const corrections = getDocumentCorrections(supervision, key);
  const labels = getLabeledSpans({ ...document, spans: document.spans.slice(0, LABEL_SAMPLE_SIZE) });
  return labels.length > 0 &&
    labels.every((span) => corrections.some((correction) => isSameRange(correction, span)))
    ? 'examples'
    : undefined;
}
