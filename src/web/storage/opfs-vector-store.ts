import type { VectorStore } from '../../nlp/encoder/index.ts';
import { openChunkStore } from '../../formats/vector-chunks.ts';
import { INITIAL_PROJECT_ID, PROJECT_ID_PREFIX } from './records.ts';

/** Deletion is retried, because a terminated worker can keep a file locked briefly. */
const MAX_DELETE_ATTEMPTS = 20;
const DELETE_RETRY_DELAY_MS = 150;

/**
 * A vector directory is named by its project's id. Other directories hold irreplaceable data, such as custom
 * models.
 */
const isVectorDirectory = (name: string): boolean =>
  name === INITIAL_PROJECT_ID || name.startsWith(PROJECT_ID_PREFIX);

// The smaller of these two amounts of the origin's quota is reserved for project data.
const MAX_RESERVED_BYTES = 2 ** 28;
const RESERVED_QUOTA_FRACTION = 0.25;

async function checkFreeQuota(): Promise<void> {
  const { quota = Infinity, usage = 0 } = await navigator.storage.estimate();
  const reservedBytes = Math.min(MAX_RESERVED_BYTES, RESERVED_QUOTA_FRACTION * quota);
  if (quota - usage < reservedBytes)
    throw new Error(
      `Cannot cache vectors: ${quota - usage} bytes of the quota are free, and ${reservedBytes} are reserved.`,
    );
}

async function getVectorDirectory(name: string): Promise<FileSystemDirectoryHandle> {
  return (await navigator.storage.getDirectory()).getDirectoryHandle(name, { create: true });
}

function listEntryNames(directory: FileSystemDirectoryHandle): Promise<string[]> {
  return Array.fromAsync(directory.keys());
}

/**
 * Opens a vector store in the origin private file system. Write errors are ignored: the vectors are
 * re-encoded on demand.
 */
export async function openOpfsVectorStore(directoryName: string): Promise<VectorStore> {
  const directory = await getVectorDirectory(directoryName);
  const fileCache = new Map<string, Promise<File>>();
  return openChunkStore(
    {
      list: () => listEntryNames(directory),
      async read(name, start, end) {
        const file = await fileCache.getOrInsertComputed(name, async () =>
          (await directory.getFileHandle(name)).getFile(),
        );
        return new Uint8Array(await file.slice(start, end).arrayBuffer());
      },
      async write(name, bytes) {
        await checkFreeQuota();
        const stream = await (await directory.getFileHandle(name, { create: true })).createWritable();
        await stream.write(bytes as Uint8Array<ArrayBuffer>);
        await stream.close();
        fileCache.delete(name);
      },
    },
    () => undefined,
  );
}

/** Returns no names if the file system is unavailable, as in a private window. */
async function listVectorDirectories(): Promise<string[]> {
  const root = await navigator.storage.getDirectory().catch(() => undefined);
  return root ? (await listEntryNames(root)).filter(isVectorDirectory) : [];
}

/**
 * Deletes the vectors of project `projectId`, or of all projects if it is omitted. An open store re-encodes
 * them on demand.
 */
export async function evictVectors(projectId?: string): Promise<void> {
  for (const name of await listVectorDirectories()) {
    if (projectId !== undefined && name !== projectId) continue;
    const directory = await getVectorDirectory(name);
    // Failures are ignored: a chunk that is being written is locked, and is still empty.
    await Promise.allSettled(
      (await listEntryNames(directory)).map((chunkName) => directory.removeEntry(chunkName)),
    );
  }
}

export async function deleteVectorDirectory(projectId: string): Promise<void> {
  for (let attempt = 1; (await listVectorDirectories()).includes(projectId); attempt++) {
    try {
      await (await navigator.storage.getDirectory()).removeEntry(projectId, { recursive: true });
    } catch (error) {
      if (attempt === MAX_DELETE_ATTEMPTS) throw error;
      await new Promise((resolve) => setTimeout(resolve, DELETE_RETRY_DELAY_MS));
    }
  }
}
