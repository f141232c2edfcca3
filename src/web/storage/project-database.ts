import type { IDBPObjectStore } from 'idb';
import { z } from 'zod';
import { EMPTY_PROJECT, type Project } from '../../project/project.ts';
import { parseWithSchema } from '../../formats/json.ts';
import {
  LIST_NAMES,
  restoreProject,
  splitList,
  toStoredProject,
  type ListName,
} from '../../formats/project/stored-project.ts';
import { evictVectors } from './opfs-vector-store.ts';
import type { ProjectMetadata } from './project-list.ts';
import { getMetadataKey, getDatabase, getHeaderKey, createPartKey, STORE_NAME } from './records.ts';
import { partitionByStoredParts, type Part } from './part-reuse.ts';

const ERROR_PREFIX = 'The saved project cannot be opened';

type WritableStore = IDBPObjectStore<unknown, [typeof STORE_NAME], typeof STORE_NAME, 'readwrite'>;
type PartsByList = Record<ListName, Part[]>;

/** The last stored state of a project, with the parts that hold its lists. */
interface ProjectSnapshot {
  project: Project;
  parts: PartsByList;
}

export interface ProjectDatabase {
  project: Project;
  /** Writes atomically, and resolves when the write is durable. Calls must not overlap. */
  save: (metadata: ProjectMetadata, project: Project) => Promise<void>;
}

const createEmptyParts = (): PartsByList => ({ documents: [], decisions: [], corrections: [], complete: [] });
const getPartKeys = (parts: readonly Part[]): IDBValidKey[] => parts.map(({ key }) => key);

const partKeysSchema = z.object({
  parts: z.record(z.enum(LIST_NAMES), z.array(z.custom<IDBValidKey>())),
});

async function readSnapshot(projectId: string): Promise<ProjectSnapshot | undefined> {
  const database = await getDatabase();
  const header: unknown = await database.get(STORE_NAME, getHeaderKey(projectId));
  if (header === undefined) return undefined;
  const partRanges: { listName: ListName; key: IDBValidKey; start: number; end: number }[] = [];
  async function* readParts(): AsyncGenerator<unknown> {
    const partKeys = parseWithSchema(partKeysSchema, header, ERROR_PREFIX).parts;
    for (const listName of LIST_NAMES) {
      let end = 0;
      for (const key of partKeys[listName]) {
        const items: unknown = await database.get(STORE_NAME, key);
        if (!Array.isArray(items)) throw new Error(`${ERROR_PREFIX}: some of its ${listName} are missing.`);
        partRanges.push({ listName, key, start: end, end: (end += items.length) });
        yield { [listName]: items };
      }
    }
  }
  const project = await restoreProject(header, readParts(), ERROR_PREFIX);
  const { lists } = toStoredProject(project);
  const parts = createEmptyParts();
  for (const { listName, key, start, end } of partRanges)
    parts[listName].push({ key, items: lists[listName].slice(start, end) });
  return { project, parts };
}

/** Writes only the parts of `items` that are not in `previousParts`, so that the cost does not grow with the list. */
async function writeList(
  store: WritableStore,
  projectId: string,
  listName: ListName,
  items: readonly unknown[],
  previousParts: readonly Part[],
): Promise<Part[]> {
  const parts: Part[] = [];
  for (const segment of partitionByStoredParts(previousParts, items)) {
    if (segment.key) parts.push({ key: segment.key, items: segment.items });
    // Parts are written sequentially, so that cloning them does not block the main thread.
    else
      for (const part of splitList(listName, segment.items))
        parts.push({ key: await store.put(part, createPartKey(projectId)), items: part });
  }
  const retainedKeys = new Set(getPartKeys(parts));
  await Promise.all(getPartKeys(previousParts).map((key) => retainedKeys.has(key) || store.delete(key)));
  return parts;
}

async function writeRecords(
  store: WritableStore,
  metadata: ProjectMetadata,
  project: Project,
  lastSnapshot?: ProjectSnapshot,
): Promise<PartsByList> {
  const projectId = metadata.id;
  // The user may have cleared the site's data while this tab was open.
  const previous = lastSnapshot && (await store.getKey(getHeaderKey(projectId))) ? lastSnapshot : undefined;
  const previousLists = previous && toStoredProject(previous.project).lists;
  const { header, lists } = toStoredProject(project);
  const parts = createEmptyParts();
  for (const listName of LIST_NAMES) {
    const previousParts = previous?.parts[listName] ?? [];
    const isUnchanged = previousParts.length > 0 && lists[listName] === previousLists?.[listName];
    parts[listName] = isUnchanged
      ? previousParts
      : await writeList(store, projectId, listName, lists[listName], previousParts);
  }
  const partKeys = Object.fromEntries(LIST_NAMES.map((listName) => [listName, getPartKeys(parts[listName])]));
  await store.put({ ...header, parts: partKeys }, getHeaderKey(projectId));
  await store.put(metadata, getMetadataKey(projectId));
  return parts;
}

async function writeSnapshot(
  metadata: ProjectMetadata,
  project: Project,
  lastSnapshot?: ProjectSnapshot,
): Promise<ProjectSnapshot> {
  const transaction = (await getDatabase()).transaction(STORE_NAME, 'readwrite', { durability: 'strict' });
  const writePromise = writeRecords(transaction.store, metadata, project, lastSnapshot).catch(
    (error: unknown) => {
      if (transaction.error) throw transaction.error;
      // A request that throws synchronously does not abort the transaction, which would commit the earlier requests.
      transaction.abort();
      throw error;
    },
  );
  const [writeResult, commitResult] = await Promise.allSettled([writePromise, transaction.done]);
  if (writeResult.status === 'rejected') throw writeResult.reason;
  if (commitResult.status === 'rejected') throw commitResult.reason;
  return { project, parts: writeResult.value };
}

export function isDiskFull(error: unknown): boolean {
  return error instanceof DOMException && error.name === 'QuotaExceededError';
}

/**
 * Loads project `projectId`, whose lock the caller must hold. `save` is available only after a successful load, so an
 * unreadable project is never overwritten.
 */
export async function openProjectDatabase(projectId: string): Promise<ProjectDatabase> {
  let snapshot = await readSnapshot(projectId);
  return {
    project: snapshot?.project ?? EMPTY_PROJECT,
    async save(metadata, project) {
      snapshot = await writeSnapshot(metadata, project, snapshot).catch(async (error: unknown) => {
        if (!isDiskFull(error)) throw error;
        // Vectors can be recomputed, so they are evicted to free space for the project.
        await evictVectors();
        return writeSnapshot(metadata, project, snapshot);
      });
    },
  };
}
