import { expect, it } from 'vitest';
import { formatSpans, readContent, getTexts, createZip } from './files.fixture.ts';

/** Returns a copy of `zip` whose central directory declares `size` as the uncompressed size of the last file. */
function setDeclaredSize(zip, size) {
  const bytes = Buffer.from(zip);
  bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24);
  return bytes;
}

it('reads the documents of an archive in path order and reports skipped files', async () => {
  const result = await readContent(
    'all.zip',
    createZip({
      'd/10.txt': 'Ten.',
      'd/2.txt': 'Use Vim.',
      'd/2.ann': 'T1\ttool 4 7\tVim',
      'd/bad.json': '{',
      'inner.zip': createZip({ 'a.md': '# Inner' }),
      'photo.png': 'x',
      'types.json': '[{"name": "tool", "seeds": []}]',
      '__MACOSX/d/._2.txt': '\0',
      '.git/notes.txt': 'hidden',
    }),
  );
  expect(result.documents.map(({ id, file }) => [id, file])).toEqual([
    ['d/2.txt', 'all.zip/d/2.ann'],
    ['d/10.txt', 'all.zip/d/10.txt'],
    ['a.md', 'all.zip/inner.zip/a.md'],
  ]);
  expect(formatSpans(result)).toEqual(['Vim/tool']);
  expect(result.errors).toEqual([expect.stringContaining('d/bad.json is not valid JSON')]);
  expect(result.notices).toEqual([
    expect.stringContaining('types.json holds types'),
    expect.stringContaining('photo.png'),
  ]);
});

it.each(['big.zip', 'big.docx', 'big.xlsx'])(
  'rejects %s if its declared uncompressed size exceeds the limit',
  async (name) => {
    const noise = Array.from({ length: 50_000 }, (_, i) => Math.sin(i)).join();
    const zip = setDeclaredSize(
      createZip({ [name === 'big.zip' ? 'a.txt' : 'a.xml']: noise }),
      260 * 2 ** 20,
    );
    expect((await readContent(name, zip)).errors).toEqual([
      expect.stringContaining(`${name} unpacks to 260 MB`),
    ]);
  },
);

it('reports an entry that is corrupt or exceeds its declared size, and reads the others', async () => {
  const corrupted = Buffer.from(createZip({ 'a.txt': 'Fine.', 'b.txt': 'Broken.' }, 0));
  corrupted[corrupted.indexOf('Broken')] ^= 1;
  for (const zip of [
    corrupted,
    setDeclaredSize(createZip({ 'a.txt': 'Fine.', 'b.txt': 'word '.repeat(99) }), 20),
  ]) {
    const result = await readContent('x.zip', zip);
    expect([getTexts(result), result.errors]).toEqual([
      ['Fine.'],
      [expect.stringContaining('b.txt in x.zip is damaged')],
    ]);
  }
});

it('rejects archives nested beyond the maximum depth', async () => {
  const nested = [1, 2, 3].reduce((inner) => createZip({ 'x.zip': inner }), createZip({ 'a.txt': 'Deep.' }));
  expect((await readContent('x.zip', nested)).errors[0]).toContain('inside too many others');
});

it('reports duplicate paths in an archive and reads the last entry', async () => {
  const zip = Buffer.from(createZip({ 'a.txt': 'One.', 'b.txt': 'Two.' })).toString('latin1');
  const result = await readContent('x.zip', Buffer.from(zip.replaceAll('b.txt', 'a.txt'), 'latin1'));
  expect([getTexts(result), result.errors]).toEqual([
    ['Two.'],
    [expect.stringContaining('several files called a.txt')],
  ]);
});
