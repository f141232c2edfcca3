import { expect, it, vi } from 'vitest';
import { computeDigest } from '../lib/hash.ts';
import { openChunkStore } from './vector-chunks.ts';

const [firstKey, secondKey] = [computeDigest('a'), computeDigest('b')];
const entries = new Map([
  [firstKey, Int8Array.of(1, -2)],
  [secondKey, Int8Array.of(-127, 0, 127)],
]);

function createDirectory(files) {
  return {
    list: async () => [...files.keys()],
    read: async (name, start, end) => files.get(name).slice(start, end),
    write: async (name, bytes) => void files.set(name, bytes),
  };
}

it.each([
  ['an intact chunk', Infinity, [...entries.values()]],
  ['a chunk with a truncated vector', -1, [entries.get(firstKey), undefined]],
  ['a chunk with a truncated table', 25, [undefined, undefined]],
])('reopens %s, and returns only complete vectors', async (_, length, expected) => {
  const files = new Map();
  await (await openChunkStore(createDirectory(files), vi.fn())).put(entries);
  files.forEach((bytes, name) => files.set(name, bytes.slice(0, length)));
  expect(await (await openChunkStore(createDirectory(files), vi.fn())).get([firstKey, secondKey])).toEqual(
    expected,
  );
});

it('calls onWriteError and stores no vectors if a write fails', async () => {
  const onWriteError = vi.fn();
  const store = await openChunkStore(
    { ...createDirectory(new Map()), write: () => Promise.reject(new Error('full')) },
    onWriteError,
  );
  await store.put(entries);
  expect([store.has(secondKey), await store.get([secondKey])]).toEqual([false, [undefined]]);
  expect(onWriteError).toHaveBeenCalledOnce();
});
