import { forEachWithYield } from '../lib/scheduling.ts';
import { getDocumentCorrections, isTestDocument, isSameRange } from './corrections.ts';
import { getDocumentKey, overlaps, type Context, type Doc } from '../text/document.ts';
import type { Answer, Correction, Decision, EntityType, Supervision, Project } from './project.ts';
import { mergeTypes, findTypeByName } from './project-edits.ts';
import { getTermKey } from '../text/term.ts';
import { buildTermLists } from './term-lists.ts';
import type { VariantGroup } from './variants.ts';

/** The supervision in a decisions file. It contains no document text. */
export interface SharedDecisions {
  types: EntityType[];
  decisions: Decision[];
  groups: VariantGroup[];
  corrections: Omit<Correction, 'text'>[];
  testDocumentKeys: string[];
}

/** A term's effective status for one type, after all decisions are replayed. A seed counts as accepted. */
export interface ResolvedDecision extends Decision {
  isSeed?: boolean;
}

/** Incoming entries (`theirs`), and the project's entries that conflict with them (`mine`). */
interface ChangeSides<T> {
  theirs: T[];
  mine: T[];
}

export type MergeChange =
  | ({ kind: 'term' } & ChangeSides<ResolvedDecision>)
  | ({ kind: 'group' } & ChangeSides<VariantGroup>)
  | ({ kind: 'mention'; context: Context } & ChangeSides<Correction>);

export interface MergePlan {
  /** The project with the incoming types, descriptions, patterns and test documents added. */
  base: Project;
  /** Incoming entries that conflict with nothing in the project. */
  additions: MergeChange[];
  conflicts: MergeChange[];
  /** The number of incoming corrections whose document or span is not in the project. */
  unmatchedCount: number;
}

/** In characters, on each side of a mention. */
const CONTEXT_LENGTH = 40;

/** Replays the decisions of `supervision`, and groups the result by term key. */
function resolveDecisions(supervision: Supervision): Map<string, ResolvedDecision[]> {
  const decisions = buildTermLists(supervision).flatMap(({ id: typeId, terms, rejected }) => {
    const createDecision = (term: string, answer: Answer, isSeed?: boolean): ResolvedDecision => ({
      term,
      typeId,
      answer,
      isSeed,
    });
    return [
      ...terms.map(({ text, source }) => createDecision(text, 'accept', source === 'seed')),
      ...[...rejected.values()].map((text) => createDecision(text, 'reject')),
    ];
  });
  return Map.groupBy(decisions, ({ term }) => getTermKey(term));
}

type TypedAnswer = Pick<Decision, 'typeId' | 'answer'>;

const isSameAnswer = (a: TypedAnswer, b: TypedAnswer): boolean =>
  a.typeId === b.typeId && a.answer === b.answer;

/**
 * `a` and `b` refer to the same term or span. A rejection for one type does not conflict with an acceptance
 * for another.
 */
function isConflicting(a: TypedAnswer, b: TypedAnswer): boolean {
  return a.typeId === b.typeId ? a.answer !== b.answer : a.answer === 'accept' && b.answer === 'accept';
}

function findTermChanges(project: Project, shared: Supervision): MergeChange[] {
  const localDecisionsByKey = resolveDecisions(project);
  return [...resolveDecisions(shared)].flatMap(([key, incomingDecisions]): MergeChange[] => {
    const localDecisions = localDecisionsByKey.get(key) ?? [];
    const newDecisions = incomingDecisions.filter(
      (incoming) => !localDecisions.some((local) => isSameAnswer(incoming, local)),
    );
    const conflicting = newDecisions.filter((incoming) =>
      localDecisions.some((local) => isConflicting(incoming, local)),
    );
    const mine = localDecisions.filter((local) =>
      conflicting.some((incoming) => isConflicting(incoming, local)),
    );
    const compatible = newDecisions.filter((incoming) => !conflicting.includes(incoming));
    // Decisions on a seed are ignored, so the compatible ones apply only if a conflict removes the local seed.
    const changes = localDecisions.some(({ isSeed }) => isSeed)
      ? [{ theirs: mine.length > 0 ? newDecisions : [], mine }]
      : [
          { theirs: conflicting, mine },
          { theirs: compatible, mine: [] },
        ];
    return changes.filter(({ theirs }) => theirs.length > 0).map((sides) => ({ kind: 'term', ...sides }));
  });
}

function findGroupChanges(project: Project, groups: readonly VariantGroup[]): MergeChange[] {
  const localGroupByKey = new Map(
    project.groups.flatMap((group) => group.map((term) => [getTermKey(term), group] as const)),
  );
  const getGroupKey = ([name, ...variants]: VariantGroup): string =>
    [getTermKey(name), ...variants.map(getTermKey).sort()].join('\n');
  return groups.flatMap((group): MergeChange[] => {
    const mine = [...new Set(group.map((term) => localGroupByKey.get(getTermKey(term))))].filter(
      (local) => !!local,
    );
    return mine.some((local) => getGroupKey(local) === getGroupKey(group))
      ? []
      : [{ kind: 'group', theirs: [group], mine }];
  });
}

function findMentionChange(project: Project, text: string, theirs: Correction): MergeChange | undefined {
  const overlapping = getDocumentCorrections(project, theirs.document).filter((local) =>
    overlaps(local, theirs),
  );
  if (overlapping.some((local) => isSameRange(local, theirs) && isSameAnswer(local, theirs)))
    return undefined;
  const mine = overlapping.filter((local) =>
    isSameRange(local, theirs)
      ? isConflicting(local, theirs)
      : [local, theirs].every(({ answer }) => answer === 'accept'),
  );
  // In a test document, an unmarked span is an implicit rejection.
  if (mine.length === 0 && theirs.answer === 'accept' && isTestDocument(project, theirs.document))
    mine.push({ ...theirs, answer: 'reject' });
  const { start, end } = theirs;
  const [before, after] = [
    text.slice(Math.max(0, start - CONTEXT_LENGTH), start),
    text.slice(end, end + CONTEXT_LENGTH),
  ];
  return { kind: 'mention', theirs: [theirs], mine, context: { before, mention: theirs.text, after } };
}

/** Compares `shared` with `project`, without modifying either. Types are matched by name. */
export async function planMerge(
  project: Project,
  shared: SharedDecisions,
  createId: () => string,
): Promise<MergePlan> {
  const projectWithTypes = mergeTypes(
    project,
    shared.types.map((type) => ({ ...type, seeds: [] })),
    createId,
  );
  const localTypeIds = new Map(
    shared.types.map(({ id, name }) => [id, findTypeByName(projectWithTypes, name)!.id]),
  );
  const changes = [
    ...findTermChanges(project, {
      types: shared.types.map((type) => ({ ...type, id: localTypeIds.get(type.id)! })),
      decisions: shared.decisions.map((decision) => ({
        ...decision,
        typeId: localTypeIds.get(decision.typeId)!,
      })),
    }),
    ...findGroupChanges(project, shared.groups),
  ];
  const documentsByKey = new Map<string, Doc>();
  if (shared.corrections.length + shared.testDocumentKeys.length > 0)
    await forEachWithYield(project.documents, (document) =>
      documentsByKey.set(getDocumentKey(document), document),
    );
  let unmatchedCount = 0;
  await forEachWithYield(shared.corrections, (correction) => {
    const { document, start, end, typeId } = correction;
    const text = documentsByKey.get(document)?.text;
    if (text === undefined || start >= end || end > text.length) return void unmatchedCount++;
    const incomingCorrection = {
      ...correction,
      text: text.slice(start, end),
      typeId: localTypeIds.get(typeId)!,
    };
    const change = findMentionChange(project, text, incomingCorrection);
    if (change) changes.push(change);
  });
  const testDocumentKeys = [
    ...new Set([
      ...project.testDocumentKeys,
      ...shared.testDocumentKeys.filter((key) => documentsByKey.has(key)),
    ]),
  ];
  return {
    base:
      testDocumentKeys.length > project.testDocumentKeys.length
        ? { ...projectWithTypes, testDocumentKeys }
        : projectWithTypes,
    additions: changes.filter(({ mine }) => mine.length === 0),
    conflicts: changes.filter(({ mine }) => mine.length > 0),
    unmatchedCount,
  };
}

function filterByKind<K extends MergeChange['kind']>(
  changes: readonly MergeChange[],
  kind: K,
): (MergeChange & { kind: K })[] {
  return changes.filter((change): change is MergeChange & { kind: K } => change.kind === kind);
}

function applyTermChanges(project: Project, changes: readonly ChangeSides<ResolvedDecision>[]): Project {
  if (changes.length === 0) return project;
  const getDecisionKey = (typeId: string, term: string): string => `${typeId}\n${getTermKey(term)}`;
  const replacedKeys = new Set(
    changes.flatMap(({ mine }) => mine.map(({ typeId, term }) => getDecisionKey(typeId, term))),
  );
  const incomingDecisions = changes.flatMap(({ theirs }) => theirs);
  const incomingSeedsByType = Map.groupBy(
    incomingDecisions.filter(({ isSeed }) => isSeed),
    ({ typeId }) => typeId,
  );
  const types = project.types.map((type) => ({
    ...type,
    seeds: type.seeds
      .filter((seed) => !replacedKeys.has(getDecisionKey(type.id, seed)))
      .concat(incomingSeedsByType.get(type.id)?.map(({ term }) => term) ?? []),
  }));
  // Removing an acceptance must not reactivate an earlier acceptance of the same term that it had overridden.
  const unacceptedKeys = new Set(
    changes.flatMap(({ mine }) =>
      mine.flatMap(({ term, answer }) => (answer === 'accept' ? getTermKey(term) : [])),
    ),
  );
  const decisions = project.decisions
    .filter(({ typeId, term }) => !replacedKeys.has(getDecisionKey(typeId, term)))
    .filter(({ term, answer }) => answer === 'reject' || !unacceptedKeys.has(getTermKey(term)))
    .concat(incomingDecisions.flatMap(({ isSeed, ...decision }) => (isSeed ? [] : [decision])));
  return { ...project, types, decisions };
}

/** Returns `base` with all `additions` and the incoming side of `acceptedConflicts` applied. */
export function applyMerge(
  { base, additions }: MergePlan,
  acceptedConflicts: readonly MergeChange[],
): Project {
  const changes = additions.concat(acceptedConflicts);
  let project = applyTermChanges(base, filterByKind(changes, 'term'));
  const incomingGroups = filterByKind(changes, 'group').flatMap(({ theirs }) => theirs);
  if (incomingGroups.length > 0) {
    const movedKeys = new Set(incomingGroups.flat().map(getTermKey));
    const localGroups: VariantGroup[] = project.groups.map((group) =>
      group.filter((term) => !movedKeys.has(getTermKey(term))),
    );
    project = { ...project, groups: localGroups.filter((group) => group.length > 0).concat(incomingGroups) };
  }
  const mentionChanges = filterByKind(changes, 'mention');
  if (mentionChanges.length === 0) return project;
  const replacedCorrections = new Set(mentionChanges.flatMap(({ mine }) => mine));
  const remainingCorrections = project.corrections.filter(
    (correction) => !replacedCorrections.has(correction),
  );
  return {
    ...project,
    corrections: remainingCorrections.concat(mentionChanges.flatMap(({ theirs }) => theirs)),
  };
}
