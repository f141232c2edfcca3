import { sumBy } from '../../../lib/collections.ts';
import type { Answer, Decision, Project } from '../../../project/project.ts';
import { findDecision, setDecision } from '../../../project/review-edits.ts';
import type { VariantIndex } from '../../../project/variants.ts';
import { getTermKey } from '../../../text/term.ts';
import { getTypeDisplays, type TypeDisplay } from '../../session/type-displays.ts';
import type { RoundRow } from './review-store.ts';

export interface ReviewRow extends RoundRow {
  /** The index in the round's rows, before filtering and sorting. */
  index: number;
  decision?: Decision;
  isSkipped: boolean;
  /** The type that the term was moved to, or else the suggested type. */
  type: TypeDisplay;
  suggestedTypeName: string;
}

/** Joins `rows` with the decisions of `project`. Omits rows of deleted types, and variants split off since the ranking. */
export function buildReviewRows(
  rows: readonly RoundRow[],
  project: Project,
  variantIndex: VariantIndex,
): ReviewRow[] {
  const findType = (typeId: string): TypeDisplay | undefined =>
    getTypeDisplays(project).find(({ id }) => id === typeId);
  return rows.flatMap((row, index) => {
    const decision = findDecision(project, row);
    const type = findType((decision ?? row).typeId);
    if (!type) return [];
    const variantKeys = variantIndex.getGroup(row.term).map(getTermKey);
    const spellings = row.spellings.filter(
      ({ text }) => text === row.term || variantKeys.includes(getTermKey(text)),
    );
    return {
      ...row,
      index,
      decision,
      isSkipped: !decision && (project.skipped ?? []).includes(row.term),
      type,
      suggestedTypeName: findType(row.typeId)?.name ?? '',
      spellings,
      count: sumBy(spellings, ({ count }) => count),
    };
  });
}

/**
 * Records `answer` for each of `rows` in the open round, or withdraws their decisions if it is undefined. Accepting a row
 * for a `typeId` other than its own moves the term to that type.
 */
export function setRowDecisions(
  project: Project,
  rows: readonly RoundRow[],
  answer: Answer | undefined,
  typeId?: string,
): Project {
  const round = project.rounds + 1;
  return rows.reduce(
    (edited, row) => setDecision(edited, row, answer && { answer, typeId: typeId ?? row.typeId, round }),
    project,
  );
}
