import { expect, it } from 'vitest';
import { MemoryVectorCache } from './memory-vector-cache.ts';

const createCache = () => new MemoryVectorCache({ maxRecentBytes: 12, maxPinnedBytes: 4 });

it('evicts only the least recently used entry when maxRecentBytes is exceeded', () => {
  const cache = createCache();
  for (const key of ['a', 'b', 'c']) cache.addRecent(key, new Int8Array(4));
  cache.get('a');
  cache.addRecent('d', new Int8Array(4));
  expect(['a', 'b', 'c', 'd'].filter((key) => cache.get(key))).toEqual(['a', 'c', 'd']);
});

it('caches an entry of zero bytes', () => {
  const cache = createCache();
  cache.addRecent('empty', new Int8Array());
  expect(cache.get('empty')).toEqual(new Int8Array());
});

it('pins entries up to maxPinnedBytes, and never evicts them', () => {
  const cache = createCache();
  expect(['a', 'a', 'b'].map((key) => cache.tryPin(key, new Int8Array(4)))).toEqual([true, true, false]);
  for (const key of ['c', 'd']) cache.addRecent(key, new Int8Array(12));
  expect(['a', 'b', 'c', 'd'].filter((key) => cache.get(key))).toEqual(['a', 'd']);
});
