import { expect, it } from 'vitest';
import { readLineBatches } from './stream-lines.ts';

it('joins lines across chunks, omits the bytes of an oversized line, and reads chunks on demand', async () => {
  let chunkCount = 0;
  async function* generateChunks() {
    for (const text of ['a\nb', 'c', 'd\n1234', '56\n\ne']) {
      chunkCount++;
      yield Buffer.from(text);
    }
  }
  const batches = [];
  for await (const lines of readLineBatches(generateChunks(), 5))
    batches.push([chunkCount, ...lines.map(({ lineNumber, bytes }) => `${lineNumber} ${bytes}`)]);
  expect(batches).toEqual([
    [1, '1 a'],
    [3, '2 bcd'],
    [4, '3 undefined', '4 '],
    [4, '5 e'],
  ]);
});
