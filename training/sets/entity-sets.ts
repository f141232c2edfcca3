// The construction of DBpedia-sets on the NESE slides: count entities, filter sets by size and frequency, and
// sample queries.
import { sumBy, topK } from '../../src/lib/collections.ts';
import type { Random } from '../../src/lib/random.ts';
import type { LabeledTerm } from './term-labels.ts';

/** `train:sets` prints the fields under these names. */
export interface Entity {
  /** The keys of the entity's terms, in descending order of frequency. Empty if it does not occur in the corpus. */
  keys: string[];
  /** The total occurrences of its terms. */
  count: number;
}

/** `train:sets` prints the fields under these names. */
export interface EntitySet {
  name: string;
  entities: Entity[];
}

/** A row of a knowledge base. An entity may belong to several categories. */
export interface Membership {
  entity: string;
  category: string;
}

export interface SetFilter {
  /** In entities. */
  minSize: number;
  /** In entities. */
  maxSize: number;
  /** An entity with at least this many occurrences is frequent. Only frequent entities are sampled as seeds. */
  minCount: number;
  /** The minimum fraction of a set's entities that are frequent. */
  minFrequentFraction: number;
}

export const DEFAULT_FILTER: SetFilter = {
  minSize: 10,
  maxSize: Infinity,
  minCount: 3,
  minFrequentFraction: 0,
};
/** Seeds per query. */
export const QUERY_SIZES = [3, 4, 5];

function createEntity(terms: readonly LabeledTerm[]): Entity {
  return {
    keys: topK(terms, Infinity, ({ count }) => count).map(({ key }) => key),
    count: sumBy(terms, ({ count }) => count),
  };
}

/**
 * With `memberships`, a term's label is the id of its entity. Without them, it is a category, and each term
 * is an entity.
 */
export function collectSets(terms: readonly LabeledTerm[], memberships?: readonly Membership[]): EntitySet[] {
  const termsByLabel = Map.groupBy(terms, ({ label }) => label);
  if (!memberships)
    return [...termsByLabel].map(([name, labelTerms]) => ({
      name,
      entities: labelTerms.map((term) => createEntity([term])),
    }));
  return [...Map.groupBy(memberships, ({ category }) => category)].map(([name, rows]) => ({
    name,
    entities: [...new Set(rows.map(({ entity }) => entity))].map((id) =>
      createEntity(termsByLabel.get(id) ?? []),
    ),
  }));
}

function getFrequentEntities({ entities }: EntitySet, { minCount }: SetFilter): Entity[] {
  return entities.filter(({ count }) => count >= minCount);
}

/** Returns the `sets` that pass `filter` and have enough frequent entities for the largest of `QUERY_SIZES`. */
export function filterSets(sets: readonly EntitySet[], filter: SetFilter): EntitySet[] {
  return sets.filter((set) => {
    const size = set.entities.length;
    return (
      size >= filter.minSize &&
      size <= filter.maxSize &&
      getFrequentEntities(set, filter).length >= Math.max(...QUERY_SIZES, filter.minFrequentFraction * size)
    );
  });
}

/**
 * Samples `seedCount` frequent entities without replacement, with the weight `count ** countExponent`.
 * Returns the key of each one's most frequent term.
 */
export function sampleSeeds(
  set: EntitySet,
  filter: SetFilter,
  seedCount: number,
  random: Random,
  countExponent = 0,
): string[] {
  const entities = topK(
    getFrequentEntities(set, filter),
    seedCount,
    ({ count }) => Math.log(random()) / count ** countExponent,
  );
  return entities.map(({ keys }) => keys[0]);
}

export function collectTermKeys({ entities }: EntitySet): Set<string> {
  return new Set(entities.flatMap(({ keys }) => keys));
}

/**
 * Returns the last component of a hierarchical `label` such as "person_athlete", or all of it if that
 * component is "other".
 */
export function deriveTypeName(label: string): string {
  const lastComponent = label.split('_').at(-1)!;
  return lastComponent === 'other' ? label : lastComponent;
}
