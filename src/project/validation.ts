import type { Doc } from '../text/document.ts';
import { MAX_TYPES } from './limits.ts';
import { validatePattern } from '../text/patterns.ts';
import type { EntityType } from './project.ts';
import { getTermKey } from '../text/term.ts';
import type { VariantGroup } from './variants.ts';

/** Returns error messages for the user, or an empty array if `documents` are valid. */
export function validateCorpus(documents: readonly Doc[]): string[] {
  return documents.some(({ text }) => /[\p{L}\p{N}]/u.test(text))
    ? []
    : ['There is no text to work on. Add at least one document that has words in it.'];
}

/** Returns error messages for the user, or an empty array if `types` are valid. */
export function validateTypes(types: readonly EntityType[]): string[] {
  if (types.length === 0)
    return ['There are no types. Add at least one, with a name and ideally a few seeds.'];
  if (types.length > MAX_TYPES)
    return [`There are ${types.length} types, and the limit is ${MAX_TYPES}. Remove or merge some.`];
  const errors = new Set<string>();
  const names = new Set<string>();
  const typeBySeedKey = new Map<string, EntityType>();
  types.forEach((type, i) => {
    const name = type.name.trim();
    if (!name) errors.add(`Type ${i + 1} has no name. Name it or remove it.`);
    else if (names.has(name.toLowerCase()))
      errors.add(`Two types are named "${name}". Rename or remove one.`);
    names.add(name.toLowerCase());
    for (const error of (type.patterns ?? []).flatMap((source) => validatePattern(source) ?? []))
      errors.add(error);
    for (const seed of type.seeds) {
      const firstType = typeBySeedKey.getOrInsert(getTermKey(seed), type);
      if (firstType !== type) {
        errors.add(
          `The seed "${seed}" is under both "${firstType.name}" and "${name}". A term has one type: remove it from one.`,
        );
      }
    }
  });
  return [...errors];
}

export function validateGroups(groups: readonly VariantGroup[]): string[] {
  const groupByTermKey = new Map<string, VariantGroup>();
  return groups.flatMap((group) =>
    group.flatMap((term) => {
      const firstGroup = groupByTermKey.getOrInsert(getTermKey(term), group);
      return firstGroup === group
        ? []
        : [`"${term}" is a variant of both "${firstGroup[0]}" and "${group[0]}". Remove it from one.`];
    }),
  );
}

/** Returns a notice for the user for each seed of `types` that is in `absentSeeds`. */
export function formatAbsentSeedNotices(
  types: readonly EntityType[],
  absentSeeds: readonly string[],
): string[] {
  return types.flatMap(({ name, seeds }) =>
    seeds
      .filter((seed) => absentSeeds.includes(seed))
      .map(
        (seed) =>
          `The seed "${seed}" of "${name}" never occurs in the documents as a whole word or phrase. Check its spelling: without contexts it is a weaker example.`,
      ),
  );
}
