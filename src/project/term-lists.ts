import { compareText } from '../lib/collections.ts';
import { getTrainingCorrections } from './corrections.ts';
import type { Supervision } from './project.ts';
import { lookUpTerm, getTermKey } from '../text/term.ts';
import type { VariantIndex } from './variants.ts';

export interface ListedTerm {
  key: string;
  text: string;
  source: 'seed' | 'accepted';
  /** The other spellings that the seed or decision applies to. */
  variants: string[];
}

/** A type with the user's decisions applied. `isSeen` tells whether it is seen or zero-shot. */
export interface TermList {
  id: string;
  name: string;
  description: string;
  patterns: string[];
  terms: ListedTerm[];
  /** The text of each term that was rejected for this type, by term key. */
  rejected: Map<string, string>;
  /** By term key, accepting minus rejecting corrections for this type. Set by `addCorrectionCounts`. */
  correctionCounts: Map<string, number>;
}

/**
 * Replays `decisions`. A term belongs to at most one type: decisions on a seed are ignored, and for any other term
 * the latest decision wins. Types and terms are sorted, so that the result does not depend on insertion order.
 */
export function buildTermLists({ types, decisions }: Supervision): TermList[] {
  const lists = new Map<string, TermList>();
  const assignments = new Map<string, { list: TermList; term: ListedTerm }>();
  for (const { id, name, description, seeds, patterns = [] } of types) {
    const list: TermList = {
      id,
      name: name.trim(),
      description,
      patterns,
      terms: [],
      rejected: new Map(),
      correctionCounts: new Map(),
    };
    lists.set(id, list);
    for (const text of seeds) {
      const key = getTermKey(text);
      if (key) assignments.set(key, { list, term: { key, text: text.trim(), source: 'seed', variants: [] } });
    }
  }
  for (const { term: text, typeId, answer } of decisions) {
    const key = getTermKey(text);
    const list = lists.get(typeId);
    const assignment = assignments.get(key);
    if (!list || assignment?.term.source === 'seed') continue;
    if (answer === 'accept') {
      assignments.set(key, { list, term: { key, text, source: 'accepted', variants: [] } });
      list.rejected.delete(key);
    } else {
      if (assignment?.list === list) assignments.delete(key);
      list.rejected.set(key, text);
    }
  }
  for (const { list, term } of assignments.values()) list.terms.push(term);
  for (const list of lists.values()) {
    list.terms.sort((a, b) => compareText(a.key, b.key));
    list.rejected = new Map([...list.rejected].sort(([a], [b]) => compareText(a, b)));
  }
  return [...lists.values()].sort((a, b) => compareText(a.name, b.name));
}

/** Extends each seed and decision to the term's variants, except to variants that have an explicit decision. */
export function addVariants(lists: readonly TermList[], variantIndex: VariantIndex): TermList[] {
  const typeIdByKey = new Map(lists.flatMap(({ id, terms }) => terms.map(({ key }) => [key, id] as const)));
  const termsWithVariants = lists.map((list) =>
    list.terms.map((term) => ({
      ...term,
      variants: variantIndex.getGroup(term.text).filter((text) => {
        const key = getTermKey(text);
        if (lookUpTerm(typeIdByKey, key) !== undefined || lookUpTerm(list.rejected, key)) return false;
        typeIdByKey.set(key, list.id);
        return true;
      }),
    })),
  );
  return lists.map((list, i) => {
    const rejected = new Map(list.rejected);
    for (const text of [...list.rejected.values()].flatMap(variantIndex.getGroup))
      if (lookUpTerm(typeIdByKey, getTermKey(text)) !== list.id) rejected.set(getTermKey(text), text);
    return { ...list, terms: termsWithVariants[i], rejected };
  });
}

/** Returns `lists` with `correctionCounts` computed from the training corrections of `supervision`. */
export function addCorrectionCounts(lists: readonly TermList[], supervision: Supervision): TermList[] {
  if (lists.length === 0) return [];
  const correctionsByType = getTrainingCorrections(supervision);
  return lists.map((list): TermList => {
    const correctionCounts = new Map<string, number>();
    for (const { text, answer } of correctionsByType.get(list.id) ?? [])
      correctionCounts.set(
        getTermKey(text),
        (correctionCounts.get(getTermKey(text)) ?? 0) + (answer === 'accept' ? 1 : -1),
      );
    return { ...list, correctionCounts };
  });
}

/** Returns the list's `terms`, followed by their variants. */
export function getSpellings({ terms }: TermList): Omit<ListedTerm, 'variants'>[] {
  return [
    ...terms,
    ...terms.flatMap(({ variants, source }) =>
      variants.map((text) => ({ key: getTermKey(text), text, source })),
    ),
  ];
}

/** A type without listed terms is zero-shot until this many distinct terms have a positive correction count. */
const MIN_MARKED_TERMS = 3;

export function hasTerms(list: TermList): boolean {
  return list.terms.length > 0;
}

export function isSeen(list: TermList): boolean {
  return (
    hasTerms(list) ||
    [...list.correctionCounts.values()].filter((count) => count > 0).length >= MIN_MARKED_TERMS
  );
}

export function getZeroShotTypeIds(supervision: Supervision): Set<string> {
  const emptyLists = buildTermLists(supervision).filter((list) => !hasTerms(list));
  return new Set(
    addCorrectionCounts(emptyLists, supervision).flatMap((list) => (isSeen(list) ? [] : [list.id])),
  );
}
