import type { Supervision, Project } from './project.ts';
import { lookUpTerm, getTermKey } from '../text/term.ts';
import { getSpellings, buildTermLists, addVariants, type ListedTerm } from './term-lists.ts';
import { createVariantIndex, type VariantGroup } from './variants.ts';

/** A term with its variants, under the name that exports use. */
export interface CuratedTerm {
  name: string;
  variants: string[];
  /** Whether the term has variants, or has variants in the corpus that the user removed. */
  isGrouped: boolean;
  source: ListedTerm['source'] | 'unreviewed';
}

export interface CuratedList {
  id: string;
  name: string;
  description: string;
  patterns: string[];
  /** Seeds and accepted terms, followed by the unreviewed terms that have no decision. */
  terms: CuratedTerm[];
}

/** Returns each type's terms for display and export. `corpusGroups` are the variant groups detected in the corpus. */
export function buildCuratedLists(
  project: Supervision & Pick<Project, 'unreviewed'>,
  corpusGroups: readonly VariantGroup[],
): CuratedList[] {
  const variantIndex = createVariantIndex(corpusGroups, project.groups);
  const corpusVariantIndex = createVariantIndex(corpusGroups);
  const lists = addVariants(buildTermLists(project), variantIndex);
  const listedKeys = new Map(lists.flatMap(getSpellings).map(({ key }) => [key, true]));
  const createCuratedTerm = (
    name: string,
    spellings: VariantGroup,
    source: CuratedTerm['source'],
  ): CuratedTerm => ({
    name,
    variants: spellings.filter((text) => getTermKey(text) !== getTermKey(name)),
    isGrouped: spellings.length > 1 || corpusVariantIndex.getGroup(name).length > 1,
    source,
  });
  return lists.map(({ id, name, description, patterns, terms, rejected }) => {
    const listedTerms = [
      ...Map.groupBy(terms, ({ text }) => variantIndex.getPreferredName(text) ?? text),
    ].map(([preferredName, groupedTerms]) =>
      createCuratedTerm(
        preferredName,
        groupedTerms.flatMap((term) => [term.text, ...term.variants]),
        groupedTerms.some(({ source }) => source === 'seed') ? 'seed' : 'accepted',
      ),
    );
    const unreviewed = project.unreviewed.flatMap(({ term, typeId }) => {
      const key = getTermKey(term);
      if (typeId !== id || lookUpTerm(listedKeys, key) || lookUpTerm(rejected, key)) return [];
      const group = variantIndex.getGroup(term).filter((text) => !listedKeys.has(getTermKey(text)));
      for (const text of group) listedKeys.set(getTermKey(text), true);
      return [createCuratedTerm(variantIndex.getPreferredName(term) ?? term, group, 'unreviewed')];
    });
    return { id, name, description, patterns, terms: [...listedTerms, ...unreviewed] };
  });
}
