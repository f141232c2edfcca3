import type { MergeChange, MergePlan } from '../../../project/merge.ts';
import type { Project } from '../../../project/project.ts';
import { formatCount } from '../../ui/format-number.ts';

/** Returns a sentence that lists what the plan adds to `project`, apart from its conflicts. */
export function describeAdditions({ base, additions }: MergePlan, project: Project): string {
  const countAdditions = (kind: MergeChange['kind']): number =>
    additions.filter((change) => change.kind === kind).length;
  const existingTypesById = new Map(project.types.map((type) => [type.id, type]));
  const extendedTypes = base.types.filter(({ id, description, patterns = [] }) => {
    const existingType = existingTypesById.get(id);
    return (
      existingType &&
      (existingType.description !== description || patterns.length > (existingType.patterns?.length ?? 0))
    );
  });
  const counts: [count: number, noun: string][] = [
    [base.types.length - project.types.length, 'type'],
    [countAdditions('term'), 'term decision'],
    [countAdditions('group'), 'group'],
    [countAdditions('mention'), 'correction'],
    [base.testDocumentKeys.length - project.testDocumentKeys.length, 'test document'],
  ];
  const phrases = counts.filter(([count]) => count > 0).map(([count, noun]) => formatCount(count, noun));
  if (extendedTypes.length > 0)
    phrases.push(`descriptions or patterns to ${formatCount(extendedTypes.length, 'type')}`);
  return phrases.length > 0
    ? `It adds ${new Intl.ListFormat('en-GB').format(phrases)}.`
    : 'It adds nothing new.';
}

/** Returns one notice, or none if `unmatchedCount` is 0. */
export function describeUnmatchedCorrections({ unmatchedCount }: MergePlan): string[] {
  if (unmatchedCount === 0) return [];
  return [
    `Left out: ${formatCount(unmatchedCount, 'correction')} in documents that this project lacks. Add those documents and merge again.`,
  ];
}
