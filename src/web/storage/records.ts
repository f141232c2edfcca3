import { openDB, type IDBPDatabase } from 'idb';

// One object store holds all projects. Each has a metadata record, a header that lists its parts' keys, and the parts.
// The key strings in this file are part of project format 3.

export const STORE_NAME = 'project';

/** The id of the project that a new browser profile starts with. Its header key and lock name do not contain the id. */
export const INITIAL_PROJECT_ID = 'vectors';
export const PROJECT_ID_PREFIX = 'project-';

export const getMetadataKey = (projectId: string): IDBValidKey => ['about', projectId];
export const getHeaderKey = (projectId: string): IDBValidKey =>
  projectId === INITIAL_PROJECT_ID ? 'edits' : ['edits', projectId];
export const createPartKey = (projectId: string): IDBValidKey => ['part', projectId, crypto.randomUUID()];

/**
 * Returns the range of array keys that start with `prefix`. The bound `[]` works because arrays sort after
 * other keys.
 */
export const createPrefixRange = (...prefix: string[]): IDBKeyRange =>
  IDBKeyRange.bound(prefix, [...prefix, []]);

let connection: Promise<IDBPDatabase> | undefined;

/** Returns the shared connection. It reconnects after a failure, and after the browser closes it to clear site data. */
export async function getDatabase(): Promise<IDBPDatabase> {
  connection ??= openDB('seedbed', 1, {
    upgrade: (database) => void database.createObjectStore(STORE_NAME),
    terminated: () => (connection = undefined),
  });
  try {
    return await connection;
  } catch (error) {
    connection = undefined;
    throw error;
  }
}
