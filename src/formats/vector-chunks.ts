import { concatBytes } from '@noble/hashes/utils.js';
import type { VectorStore } from '../nlp/encoder/vector-store.ts';
import { createBatches, sumBy } from '../lib/collections.ts';
import { computeDigest } from '../lib/hash.ts';

// A chunk is an immutable file named `<table hash>-<entry count>.vectors`. It starts with a table that has one row per
// entry (a 16-byte key, then the byte length as a little-endian uint32), followed by the entries' vectors in order.
const KEY_BYTES = 16;
const TABLE_ROW_BYTES = KEY_BYTES + 4;
const CHUNK_NAME_PATTERN = /^([0-9a-f]{32})-(\d+)\.vectors$/;
/** The requested entries of a chunk are fetched in one read if they fill at least this fraction of their byte range. */
const MIN_MERGED_READ_DENSITY = 0.2;
/** With a higher limit, the reads of a bulk task would delay those of an interactive request. */
const MAX_CONCURRENT_READS = 12;

/** A directory of chunk files, independent of the file system. */
export interface ChunkDirectory {
  list: () => Promise<string[]>;
  /** Returns the bytes [`start`, `end`) of file `name`, or fewer if the file is shorter. */
  read: (name: string, start: number, end: number) => Promise<Uint8Array>;
  write: (name: string, bytes: Uint8Array) => Promise<void>;
}

interface ByteRange {
  chunkName: string;
  start: number;
  end: number;
}

/**
 * Opens a vector store backed by the chunk files in `directory`. Only the chunk tables are kept in memory. Vectors can
 * be recomputed, so corrupt entries are treated as missing. A failed write calls `onWriteError` and stores nothing.
 */
export async function openChunkStore(
  directory: ChunkDirectory,
  onWriteError: (error: unknown) => void,
): Promise<VectorStore> {
  const rangesByKey = new Map<string, ByteRange>();
  const readRange = ({ chunkName, start, end }: ByteRange): Promise<Uint8Array> =>
    directory.read(chunkName, start, end).catch(() => new Uint8Array());

  function indexChunk(chunkName: string, table: Uint8Array): void {
    const view = new DataView(table.buffer, table.byteOffset);
    for (let rowOffset = 0, start = table.length; rowOffset < table.length; rowOffset += TABLE_ROW_BYTES) {
      const end = start + view.getUint32(rowOffset + KEY_BYTES, true);
      rangesByKey.set(table.subarray(rowOffset, rowOffset + KEY_BYTES).toHex(), { chunkName, start, end });
      start = end;
    }
  }

  async function readTable(chunkName: string): Promise<void> {
    const [, hash, entryCount] = CHUNK_NAME_PATTERN.exec(chunkName) ?? [];
    if (!hash) return;
    const table = await readRange({ chunkName, start: 0, end: Number(entryCount) * TABLE_ROW_BYTES });
    if (computeDigest(table) === hash) indexChunk(chunkName, table);
  }

  async function getVectors(keys: readonly string[]): Promise<(Int8Array | undefined)[]> {
    const entries = keys.flatMap((key) => (rangesByKey.has(key) ? [{ key, ...rangesByKey.get(key)! }] : []));
    const readGroups = [...Map.groupBy(entries, ({ chunkName }) => chunkName).values()].flatMap(
      (chunkEntries) => {
        chunkEntries.sort((a, b) => a.start - b.start);
        const isDense =
          sumBy(chunkEntries, ({ start, end }) => end - start) >=
          MIN_MERGED_READ_DENSITY * (chunkEntries.at(-1)!.end - chunkEntries[0].start);
        return isDense ? [chunkEntries] : chunkEntries.map((entry) => [entry]);
      },
    );
    const vectorsByKey = new Map<string, Int8Array>();
    async function readGroup(group: typeof entries): Promise<void> {
      const groupStart = group[0].start;
      const bytes = await readRange({ ...group[0], end: group.at(-1)!.end });
      for (const { key, start, end } of group) {
        if (end - groupStart > bytes.length) rangesByKey.delete(key);
        else
          vectorsByKey.set(
            key,
            new Int8Array(bytes.buffer, bytes.byteOffset + start - groupStart, end - start).slice(),
          );
      }
    }
    for (const batch of createBatches(readGroups, MAX_CONCURRENT_READS))
      await Promise.all(batch.map(readGroup));
    return keys.map((key) => vectorsByKey.get(key));
  }

  for (const chunkNames of createBatches(await directory.list(), MAX_CONCURRENT_READS))
    await Promise.all(chunkNames.map(readTable));

  return {
    has: (key) => rangesByKey.has(key),
    get: getVectors,
    async put(entries) {
      const table = new Uint8Array(entries.size * TABLE_ROW_BYTES);
      const view = new DataView(table.buffer);
      const payloads = [...entries].map(([key, vectors], i) => {
        table.set(Uint8Array.fromHex(key), i * TABLE_ROW_BYTES);
        view.setUint32(i * TABLE_ROW_BYTES + KEY_BYTES, vectors.length, true);
        return new Uint8Array(vectors.buffer, vectors.byteOffset, vectors.length);
      });
      const chunkName = `${computeDigest(table)}-${entries.size}.vectors`;
      try {
        await directory.write(chunkName, concatBytes(table, ...payloads));
        indexChunk(chunkName, table);
      } catch (error) {
        onWriteError(error);
      }
    },
  };
}
