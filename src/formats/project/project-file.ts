import { z } from 'zod';
import { measureCorpusSize, validateCorpusSize } from '../../project/limits.ts';
import type { Project } from '../../project/project.ts';
import { parseWithSchema } from '../json.ts';
import { createBlob, compressGzip, serializeJsonLines, readRecords } from '../record-file.ts';
import {
  checkFormatVersion,
  LIST_NAMES,
  PROJECT_FORMAT,
  restoreProject,
  splitList,
  toStoredProject,
} from './stored-project.ts';

// Gzipped JSON Lines: the stored project's header with its name and list lengths, followed by one part per line.

export const PROJECT_EXTENSION = '.seedbed';

export interface NamedProject {
  name: string;
  project: Project;
}

const fileHeaderSchema = z.object({
  seedbed: z.literal('project', 'it is not a project file'),
  name: z.string(),
  counts: z.record(z.enum(LIST_NAMES), z.number()),
});

export function isProjectFile({ name }: { name: string }): boolean {
  return name.toLowerCase().endsWith(PROJECT_EXTENSION);
}

function* generateRecords({ name, project }: NamedProject): Generator<unknown> {
  const { header, lists } = toStoredProject(project);
  const counts = Object.fromEntries(LIST_NAMES.map((listName) => [listName, lists[listName].length]));
  yield { seedbed: 'project', name, ...header, counts };
  for (const listName of LIST_NAMES)
    for (const items of splitList(listName, lists[listName])) yield { [listName]: items };
}

export async function writeProjectFile(namedProject: NamedProject): Promise<Blob> {
  return compressGzip(await createBlob(serializeJsonLines(generateRecords(namedProject))));
}

export async function readProjectFile(file: File): Promise<NamedProject> {
  const errorPrefix = `${file.name} cannot be opened`;
  const records = readRecords(file, true, errorPrefix);
  const header: unknown = (await records.next()).value;
  checkFormatVersion(header, PROJECT_FORMAT, errorPrefix);
  const { name, counts } = parseWithSchema(fileHeaderSchema, header, errorPrefix);
  const project = await restoreProject(header, records, errorPrefix);
  const { lists } = toStoredProject(project);
  if (LIST_NAMES.some((listName) => lists[listName].length !== counts[listName]))
    throw new Error(`${errorPrefix}: it is incomplete.`);
  const [sizeError] = validateCorpusSize(await measureCorpusSize(project.documents));
  if (sizeError) throw new Error(`${errorPrefix}: ${sizeError}`);
  return { name, project };
}
