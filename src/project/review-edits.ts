import type { Decision, Supervision, Project, UnreviewedTerm } from './project.ts';
import { addSeeds } from './project-edits.ts';
import { deduplicateTerms, getTermKey } from '../text/term.ts';
import { buildTermLists } from './term-lists.ts';
import { createVariantIndex, type VariantGroup } from './variants.ts';

/** Returns a predicate for the decisions that reject `term` for `typeId`, or accept it for any type. */
function createDecisionMatcher({ term, typeId }: UnreviewedTerm): (decision: Decision) => boolean {
  const key = getTermKey(term);
  return (decision) =>
    (decision.typeId === typeId || decision.answer === 'accept') && getTermKey(decision.term) === key;
}

/** Returns the latest decision on `candidate`. An acceptance for a type other than `candidate.typeId` is a move. */
export function findDecision({ decisions }: Supervision, candidate: UnreviewedTerm): Decision | undefined {
  return decisions.findLast(createDecisionMatcher(candidate));
}

/** Whether the user grouped `term` with another term that is a seed or accepted. */
function hasListedVariant(project: Project, term: string): boolean {
  const variantKeys = createVariantIndex([], project.groups)
    .getGroup(term)
    .map(getTermKey)
    .filter((key) => key !== getTermKey(term));
  return (
    variantKeys.length > 0 &&
    buildTermLists(project).some(({ terms }) => terms.some(({ key }) => variantKeys.includes(key)))
  );
}

/** Replaces the decision on `candidate` with `newDecision`, or removes it if `newDecision` is undefined. */
export function setDecision(
  project: Project,
  candidate: UnreviewedTerm,
  newDecision: Omit<Decision, 'term'> | undefined,
): Project {
  const isReplaced = createDecisionMatcher(candidate);
  const otherDecisions = project.decisions.filter((decision) => !isReplaced(decision));
  const decisions = newDecision
    ? [...otherDecisions, { term: candidate.term, ...newDecision }]
    : otherDecisions;
  const previousDecision = findDecision(project, candidate);
  const leavesType =
    previousDecision?.answer === 'accept' &&
    (newDecision?.answer !== 'accept' || newDecision.typeId !== previousDecision.typeId);
  // A term that leaves its type is ungrouped. Otherwise it would stay in the type as a variant of a listed term.
  return {
    ...(leavesType && hasListedVariant(project, candidate.term)
      ? ungroupTerm(project, candidate.term)
      : project),
    decisions,
  };
}

type DecisionOrigin = Pick<Decision, 'round' | 'document'>;

/** Removes all decisions on `term`, and removes it from the seeds of every type. */
export function resetTermStatus(project: Project, term: string): Project {
  const isOtherTerm = (text: string): boolean => getTermKey(text) !== getTermKey(term);
  const isSeed = project.types.some(({ seeds }) => !seeds.every(isOtherTerm));
  return {
    ...(hasListedVariant(project, term) ? ungroupTerm(project, term) : project),
    types: isSeed
      ? project.types.map((type) => ({ ...type, seeds: type.seeds.filter(isOtherTerm) }))
      : project.types,
    decisions: project.decisions.filter((decision) => isOtherTerm(decision.term)),
  };
}

/** Assigns `term` to type `typeId`, regardless of its previous status. A seed becomes a seed of that type. */
export function assignTerm(
  project: Project,
  term: string,
  typeId: string,
  origin: DecisionOrigin = {},
): Project {
  const key = getTermKey(term);
  const seedType = project.types.find(({ seeds }) => seeds.some((seed) => getTermKey(seed) === key));
  if (seedType)
    return seedType.id === typeId ? project : addSeeds(resetTermStatus(project, term), typeId, [term]);
  const previousDecision = findDecision(project, { term, typeId });
  if (previousDecision?.answer === 'accept' && previousDecision.typeId === typeId) return project;
  return setDecision(project, { term, typeId }, { answer: 'accept', typeId, ...origin });
}

/** Rejects `term` for `typeIds`, even if it is a seed or accepted. */
export function rejectTermForTypes(
  project: Project,
  term: string,
  typeIds: readonly string[],
  origin: DecisionOrigin = {},
): Project {
  const resetProject = resetTermStatus(project, term);
  const otherRejections = project.decisions.filter(
    (decision) =>
      getTermKey(decision.term) === getTermKey(term) &&
      decision.answer === 'reject' &&
      !typeIds.includes(decision.typeId),
  );
  const newRejections = typeIds.map((typeId): Decision => ({ term, typeId, answer: 'reject', ...origin }));
  return { ...resetProject, decisions: [...resetProject.decisions, ...otherRejections, ...newRejections] };
}

/** Removes the rejection of `term` for `typeId`. An acceptance of `term` for another type is preserved. */
export function withdrawRejection(project: Project, term: string, typeId: string): Project {
  const isMatch = createDecisionMatcher({ term, typeId });
  return {
    ...project,
    decisions: project.decisions.filter((decision) => decision.answer === 'accept' || !isMatch(decision)),
  };
}

/** Creates a group of `terms`, and removes them from the user's other groups. `terms[0]` is the preferred name. */
export function groupTerms(project: Project, terms: VariantGroup): Project {
  const textByKey = deduplicateTerms(terms);
  const otherGroups = project.groups.map((group) => group.filter((term) => !textByKey.has(getTermKey(term))));
  return {
    ...project,
    groups: [...otherGroups, [...textByKey.values()]].filter((group) => group.length > 0),
  };
}

/** Moves `term` to a singleton group, so that decisions on its former variants no longer apply to it. */
export function ungroupTerm(project: Project, term: string): Project {
  return groupTerms(project, [term]);
}

export function ignoreTerms(project: Project, terms: readonly string[]): Project {
  return { ...project, ignored: [...project.ignored, ...terms] };
}

export function skipTerms(project: Project, terms: readonly string[]): Project {
  const skipped = [...new Set([...(project.skipped ?? []), ...terms])];
  return skipped.length > (project.skipped?.length ?? 0) ? { ...project, skipped } : project;
}
