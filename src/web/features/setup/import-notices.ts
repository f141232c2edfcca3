import { sumBy } from '../../../lib/collections.ts';
import type { AddDocumentsResult } from '../../../project/document-files.ts';
import { MAX_LABEL_SEEDS, type LabelUse } from '../../../project/labels.ts';
import type { Project } from '../../../project/project.ts';
import { formatCount } from '../../ui/format-number.ts';

/** Returns one notice, or none if there were no duplicates. */
export function describeDuplicates({ duplicateCount, relabeledCount }: AddDocumentsResult): string[] {
  if (duplicateCount === 0) return [];
  const relabeledText =
    relabeledCount > 0
      ? ` The labels of ${relabeledCount.toLocaleString('en')} went to what was already here.`
      : '';
  return [`Skipped ${formatCount(duplicateCount, 'duplicate')}.${relabeledText}`];
}

const countSeeds = ({ types }: Project): number => sumBy(types, ({ seeds }) => seeds.length);

/** Describes the edit from `before` to `after`, which applied the labels of the document group `groupName`. */
export function describeLabelUse(
  labelUse: LabelUse,
  groupName: string,
  before: Project,
  after: Project,
): string {
  if (labelUse === 'examples') return `Seedbed now learns from the labels of ${groupName}.`;
  if (labelUse === 'test')
    return `${groupName} is now a test set: Seedbed is measured against its labels, and does not learn from them.`;
  return `New seeds from ${groupName}: ${countSeeds(after) - countSeeds(before)}. They are its commonest labelled terms outside the test set, up to ${MAX_LABEL_SEEDS} a type.`;
}
