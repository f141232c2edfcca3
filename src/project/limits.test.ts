import { expect, it } from 'vitest';
import { range } from '../lib/collections.ts';
import { validateDocumentLength, measureCorpusSize, validateCorpusSize, type CorpusSize } from './limits.ts';
import { validateTypes } from './validation.ts';

it('counts words separated by spaces, tabs and line breaks', async () => {
  const expected: CorpusSize = { wordCount: 4, characterCount: 21 };
  expect(await measureCorpusSize([{ text: ' one\ttwo,\r\nthree ' }, { text: 'four' }])).toEqual(expected);
});

it('accepts input at each limit, and reports the limit when it is exceeded', () => {
  expect(validateCorpusSize({ wordCount: 1e7, characterCount: 7e7 })).toEqual([]);
  expect(validateCorpusSize({ wordCount: 1e7 + 1, characterCount: 7e7 })[0]).toContain('limit is 10,000,000');
  expect(validateCorpusSize({ wordCount: 5, characterCount: 2e8 })[0]).toContain('200,000,000 characters');

  const text = 'a'.repeat(10 * 2 ** 20);
  expect(validateDocumentLength(text, 'big.txt')).toBeUndefined();
  expect(validateDocumentLength(`${text}a`, 'big.txt')).toMatch(/^big.txt .*10 MB/);

  const types = range(101).map((i) => ({ id: `${i}`, name: `type ${i}`, description: '', seeds: [] }));
  expect(validateTypes(types.slice(1))).toEqual([]);
  expect(validateTypes(types)[0]).toContain('101 types, and the limit is 100');
});
