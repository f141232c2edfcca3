import type { Project } from '../../project/project.ts';

type FieldDescriptions = [keyof Project, string][];

/** A change to one of these fields describes an edit better than the decisions and corrections that changed with it. */
const PRIMARY_FIELDS: FieldDescriptions = [
  ['documents', 'the change of documents'],
  ['types', 'the change to the types'],
  ['testDocumentKeys', 'the change to the test documents'],
];

const SECONDARY_FIELDS: FieldDescriptions = [
  ['rounds', 'the step to the next round'],
  ['skipped', 'the change to the skipped terms'],
  ['groups', 'the change to the variants'],
  ['unreviewed', 'the change to the unreviewed terms'],
  ['ignored', 'the change to the ignored terms'],
  ['threshold', 'the change of threshold'],
  ['model', 'the change of model'],
  ['spotCheck', 'the change to the spot check'],
];

function findChangedItems<T>(before: readonly T[], after: readonly T[]): T[] {
  return before === after ? [] : [...new Set(after).symmetricDifference(new Set(before))];
}

/** Quotes the one distinct text after `singular`, or counts several before `plural`. */
function describeItems(texts: readonly string[], singular: string, plural: string): string | undefined {
  const { size } = new Set(texts);
  if (size === 0) return undefined;
  return size === 1 ? `${singular} “${texts[0]}”` : `${size.toLocaleString('en')} ${plural}`;
}

/** Returns a noun phrase for the edit from `before` to `after`, to follow "Undid" or "Redid". */
export function describeChange(before: Project, after: Project): string {
  const describeField = (fields: FieldDescriptions): string | undefined =>
    fields.find(([field]) => before[field] !== after[field])?.[1];
  return (
    describeField(PRIMARY_FIELDS) ??
    describeItems(
      findChangedItems(before.decisions, after.decisions).map(({ term }) => term),
      'the decision on',
      'decisions',
    ) ??
    describeItems(
      findChangedItems(before.corrections, after.corrections).map(({ text }) => text),
      'the correction of',
      'corrections',
    ) ??
    describeField(SECONDARY_FIELDS) ??
    'the last edit'
  );
}
