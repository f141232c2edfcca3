import { getTermKey } from '../text/term.ts';

/** The spellings and names of one entity. The first is the preferred name. */
export type VariantGroup = readonly string[];

export interface VariantIndex {
  /** Returns the group of `term`, or `[term]` if it has no variants. */
  getGroup: (term: string) => VariantGroup;
  /** Returns the preferred name of `term`, if the user has grouped it with other terms. */
  getPreferredName: (term: string) => string | undefined;
}

const groupIndexCache = new WeakMap<readonly VariantGroup[], Map<string, VariantGroup>>();

function getGroupIndex(groups: readonly VariantGroup[]): Map<string, VariantGroup> {
  return groupIndexCache.getOrInsertComputed(
    groups,
    () => new Map(groups.flatMap((group) => group.map((term) => [getTermKey(term), group] as const))),
  );
}

/**
 * Indexes `corpusGroups`, overridden by `userGroups`. A term that the user ungrouped is a singleton in
 * `userGroups`.
 */
export function createVariantIndex(
  corpusGroups: readonly VariantGroup[],
  userGroups: readonly VariantGroup[] = [],
): VariantIndex {
  const [corpusIndex, userIndex] = [getGroupIndex(corpusGroups), getGroupIndex(userGroups)];
  return {
    getGroup(term) {
      const key = getTermKey(term);
      return (
        userIndex.get(key) ??
        corpusIndex.get(key)?.filter((variant) => !userIndex.has(getTermKey(variant))) ?? [term]
      );
    },
    getPreferredName(term) {
      const group = userIndex.get(getTermKey(term));
      return group && group.length > 1 ? group[0] : undefined;
    },
  };
}
