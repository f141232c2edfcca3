import { getLabelKey } from '../../project/labels.ts';
import type { EntityType } from '../../project/project.ts';
import { getTermKey } from '../../text/term.ts';
import type { VariantGroup } from '../../project/variants.ts';
import type { TypesParseResult } from '../documents/parse-result.ts';

/** One parsed row of a types file. */
export interface TermRow {
  type: string;
  terms: string[];
  /** The position of the row for error messages, such as "types.csv, row 7". */
  location: string;
  description?: string;
  /** A variant group, with the preferred name first. */
  group?: VariantGroup;
  /** True for terms that a Seedbed export marks as unreviewed. They do not become seeds. */
  isUnreviewed?: boolean;
}

/**
 * Builds types from `rows`. A term belongs to one type: a later assignment to another type is skipped and reported as
 * an error. The errors and notices in `messages` come first in the result.
 */
export function buildTypes(
  sourceName: string,
  rows: readonly TermRow[],
  messages: Pick<TypesParseResult, 'errors' | 'notices'> = {},
): TypesParseResult {
  const types = new Map<string, EntityType>();
  const typesByTermKey = new Map<string, EntityType>();
  const groups = new Map<string, Map<string, string>>();
  const errors = [...(messages.errors ?? [])];
  for (const { type: typeName, terms, location, description, group = [], isUnreviewed } of rows) {
    const id = typeName.trim();
    if (!id) {
      errors.push(`${location}: it names no type.`);
      continue;
    }
    const type = types.getOrInsertComputed(getLabelKey(id), (): EntityType => ({
      id,
      name: id,
      description: '',
      seeds: [],
    }));
    type.description ||= description ?? '';
    if (isUnreviewed) continue;
    for (const term of terms.map((rawTerm) => rawTerm.trim()).filter(getTermKey)) {
      const existingType = typesByTermKey.get(getTermKey(term));
      if (!existingType) type.seeds.push(term);
      else if (existingType !== type)
        errors.push(
          `${location}: "${term}" is under both "${existingType.name}" and "${id}". A term has one type, and it stays under the first.`,
        );
      typesByTermKey.set(getTermKey(term), existingType ?? type);
    }
    for (const term of group)
      groups
        .getOrInsertComputed(getTermKey(group[0]), () => new Map<string, string>())
        .getOrInsertComputed(getTermKey(term), () => term);
  }
  const notices = [
    ...(messages.notices ?? []),
    ...(rows.some((row) => row.isUnreviewed) ? [`${sourceName}: its unreviewed terms were left out.`] : []),
  ];
  return {
    types: [...types.values()],
    groups: [...groups.values()].filter(({ size }) => size > 1).map((group) => [...group.values()]),
    ...(errors.length > 0 && { errors }),
    ...(notices.length > 0 && { notices }),
  };
}
