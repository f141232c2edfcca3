import type { EntityType, Project } from './project.ts';
import { deduplicateTerms, getTermKey } from '../text/term.ts';
import { assignHues } from './type-colors.ts';

export function addType(project: Project, id: string, name = ''): Project {
  return { ...project, types: [...project.types, { id, name, description: '', seeds: [] }] };
}

function updateType(
  project: Project,
  id: string,
  getChanges: (type: EntityType) => Partial<EntityType>,
): Project {
  return {
    ...project,
    types: project.types.map((type) => (type.id === id ? { ...type, ...getChanges(type) } : type)),
  };
}

export function renameType(project: Project, id: string, name: string): Project {
  return updateType(project, id, () => ({ name }));
}

export function setTypeDescription(project: Project, id: string, description: string): Project {
  return updateType(project, id, () => ({ description }));
}

/** Stores every type's current hue first, as `removeType` does, so that the other types keep their colors. */
export function setTypeHue(project: Project, id: string, hue: number): Project {
  return updateType({ ...project, types: assignHues(project.types) }, id, () => ({ hue }));
}

export function removeType(project: Project, id: string): Project {
  return {
    ...project,
    types: assignHues(project.types).filter((type) => type.id !== id),
    decisions: project.decisions.filter(({ typeId }) => typeId !== id),
    corrections: project.corrections.filter(({ typeId }) => typeId !== id),
    unreviewed: project.unreviewed.filter(({ typeId }) => typeId !== id),
  };
}

/** Skips blank terms, and terms that are already seeds of the type. */
export function addSeeds(project: Project, id: string, newSeeds: readonly string[]): Project {
  return updateType(project, id, ({ seeds }) => ({
    seeds: [...deduplicateTerms([...seeds, ...newSeeds]).values()],
  }));
}

export function removeSeed(project: Project, id: string, seed: string): Project {
  return updateType(project, id, ({ seeds }) => ({ seeds: seeds.filter((otherSeed) => otherSeed !== seed) }));
}

export function addPatterns(project: Project, id: string, newPatterns: readonly string[]): Project {
  if (newPatterns.length === 0) return project;
  return updateType(project, id, ({ patterns = [] }) => ({
    patterns: [...new Set([...patterns, ...newPatterns])],
  }));
}

export function removePattern(project: Project, id: string, source: string): Project {
  return updateType(project, id, ({ patterns = [] }) => ({
    patterns: patterns.filter((pattern) => pattern !== source),
  }));
}

/**
 * Moves the seeds, patterns, decisions, corrections and unreviewed terms of type `sourceId` to type `targetId`, and
 * removes the source type. A rejection is dropped if its term is a seed or an accepted term of either type.
 */
export function mergeTypeInto(project: Project, sourceId: string, targetId: string): Project {
  const mergedTypes = project.types.filter(({ id }) => id === sourceId || id === targetId);
  const sourceType = mergedTypes.find(({ id }) => id === sourceId)!;
  const reassignToTarget = <T extends { typeId: string }>(items: T[]): T[] =>
    items.map((item) => (item.typeId === sourceId ? { ...item, typeId: targetId } : item));
  const decisions = reassignToTarget(project.decisions);
  const acceptedTerms = decisions.flatMap(({ term, typeId, answer }) =>
    typeId === targetId && answer === 'accept' ? term : [],
  );
  const positiveKeys = new Set(
    [...mergedTypes.flatMap(({ seeds }) => seeds), ...acceptedTerms].map(getTermKey),
  );
  const mergedProject = {
    ...addPatterns(addSeeds(project, targetId, sourceType.seeds), targetId, sourceType.patterns ?? []),
    decisions: decisions.filter(
      ({ term, typeId, answer }) =>
        typeId !== targetId || answer === 'accept' || !positiveKeys.has(getTermKey(term)),
    ),
    corrections: reassignToTarget(project.corrections),
    unreviewed: reassignToTarget(project.unreviewed),
  };
  return removeType(mergedProject, sourceId);
}

export function findTypeByName({ types }: Pick<Project, 'types'>, name: string): EntityType | undefined {
  return types.find((type) => type.name.trim().toLowerCase() === name.trim().toLowerCase());
}

/**
 * Adds `types` to `project`. An existing type of the same name receives the seeds, the patterns and a missing
 * description.
 */
export function mergeTypes(project: Project, types: readonly EntityType[], createId: () => string): Project {
  return types.reduce((mergedProject, { name, description, seeds, patterns = [] }) => {
    const existingType = findTypeByName(mergedProject, name);
    const id = existingType?.id ?? createId();
    const updatedProject = addPatterns(
      addSeeds(existingType ? mergedProject : addType(mergedProject, id, name), id, seeds),
      id,
      patterns,
    );
    return existingType?.description ? updatedProject : setTypeDescription(updatedProject, id, description);
  }, project);
}
