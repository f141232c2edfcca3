import { isTestDocument } from './corrections.ts';
import type { Supervision } from './project.ts';

/** Removes the decisions that were made in test documents, so that they do not leak into evaluation. */
export function excludeTestDecisions(supervision: Supervision): Supervision {
  const decisions = supervision.decisions.filter(
    ({ document }) => !document || !isTestDocument(supervision, document),
  );
  return { ...supervision, decisions };
}

/** Reduces the types `typeIds` to a name and a description. Corrections in test documents are preserved. */
export function removeTypeExamples(supervision: Supervision, typeIds: readonly string[]): Supervision {
  const isOtherType = ({ typeId }: { typeId: string }): boolean => !typeIds.includes(typeId);
  return {
    ...supervision,
    types: supervision.types.map((type) =>
      typeIds.includes(type.id) ? { ...type, seeds: [], patterns: [] } : type,
    ),
    decisions: supervision.decisions.filter(isOtherType),
    corrections: supervision.corrections?.filter(
      (correction) => isOtherType(correction) || isTestDocument(supervision, correction.document),
    ),
  };
}
