import { isDecisionsFile, readDecisionsFile } from '../../formats/project/decisions-file.ts';
import type { InputFile } from '../../formats/text.ts';
import { readDecisions } from '../../formats/types/read-types.ts';
import { applyMerge, planMerge } from '../../project/merge.ts';
import { findTypeByName } from '../../project/project-edits.ts';
import { EMPTY_PROJECT, type Project, type Supervision } from '../../project/project.ts';
import type { Doc } from '../../text/document.ts';
import { logMessage } from './progress-line.ts';

export function toWebFile({ name, bytes }: InputFile): File {
  return new File([bytes as BlobPart], name);
}

/** Returns a project with default settings. */
export function createProject(supervision: Supervision, documents: Doc[]): Project {
  const { types, decisions, groups = [], corrections = [], testDocumentKeys = [] } = supervision;
  return { ...EMPTY_PROJECT, documents, types, decisions, groups, corrections, testDocumentKeys };
}

/**
 * Returns `supervision` with the decisions in `input`, which has either `{term, type, answer}` lines or the page's
 * decisions file. The latter is merged as on the page, and `supervision` takes precedence in a conflict.
 */
export async function addDecisions(
  supervision: Supervision,
  documents: Doc[],
  input: InputFile,
): Promise<Supervision> {
  const file = toWebFile(input);
  if (!(await isDecisionsFile(file)))
    return { ...supervision, decisions: readDecisions(input, supervision.types) };
  const imported = await readDecisionsFile(file);
  // The command line uses a type's name as its id. New types are added before the merge, which would give them random ids.
  const newTypes = imported.types
    .filter(({ name }) => !findTypeByName(supervision, name))
    .map((type) => ({ ...type, seeds: [] }));
  const project = createProject({ ...supervision, types: [...supervision.types, ...newTypes] }, documents);
  const plan = await planMerge(project, imported, () => crypto.randomUUID());
  if (plan.conflicts.length > 0)
    logMessage(
      `${file.name}: decisions that contradict the other inputs are left out (${plan.conflicts.length}).`,
    );
  if (plan.unmatchedCount > 0)
    logMessage(
      `${file.name}: corrections in documents that the corpus lacks are left out (${plan.unmatchedCount}).`,
    );
  const { types, decisions, groups, corrections, testDocumentKeys } = applyMerge(plan, []);
  return { types, decisions, groups, corrections, testDocumentKeys };
}
