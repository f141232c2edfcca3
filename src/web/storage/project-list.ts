import { z } from 'zod';
import { deleteVectorDirectory } from './opfs-vector-store.ts';
import {
  getMetadataKey,
  getDatabase,
  INITIAL_PROJECT_ID,
  getHeaderKey,
  PROJECT_ID_PREFIX,
  createPrefixRange,
  STORE_NAME,
} from './records.ts';

export const DEFAULT_PROJECT_NAME = 'Untitled project';

/** The record that lists a project without loading it. Timestamps are in milliseconds since the Unix epoch. */
export interface ProjectMetadata {
  id: string;
  name: string;
  openedAt: number;
  /** The time of the last export to a project file. */
  exportedAt?: number;
}

export const INITIAL_PROJECT_METADATA: ProjectMetadata = {
  id: INITIAL_PROJECT_ID,
  name: DEFAULT_PROJECT_NAME,
  openedAt: 0,
};

/** Falls back to defaults, so that a project with corrupt metadata is still listed. */
const metadataSchema = z
  .object({ name: z.string(), openedAt: z.number(), exportedAt: z.number().optional() })
  .catch({ name: DEFAULT_PROJECT_NAME, openedAt: 0 });

export function createProjectMetadata(name: string): ProjectMetadata {
  return { id: PROJECT_ID_PREFIX + crypto.randomUUID(), name, openedAt: Date.now() };
}

/** Returns the stored projects, most recently opened first. */
export async function listProjects(): Promise<ProjectMetadata[]> {
  const { store } = (await getDatabase()).transaction(STORE_NAME);
  const [keys, records] = await Promise.all([
    store.getAllKeys(createPrefixRange('about')),
    store.getAll(createPrefixRange('about')),
  ]);
  const projects = keys.map((key, i): ProjectMetadata => ({
    ...metadataSchema.parse(records[i]),
    id: (key as string[])[1],
  }));
  return projects.sort((a, b) => b.openedAt - a.openedAt);
}

/** The caller must hold the project's lock. Vectors are deleted first, so that an interrupted deletion stays listed. */
export async function deleteStoredProject(id: string): Promise<void> {
  await deleteVectorDirectory(id);
  const { store, done } = (await getDatabase()).transaction(STORE_NAME, 'readwrite', {
    durability: 'strict',
  });
  const keys = [getMetadataKey(id), getHeaderKey(id), createPrefixRange('part', id)];
  // In format 3, the initial project's header may also reference document parts under these keys.
  if (id === INITIAL_PROJECT_ID) keys.push('documents', createPrefixRange('documents'));
  await Promise.all([done, ...keys.map((key) => store.delete(key))]);
}
