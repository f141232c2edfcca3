import { expect, it, vi } from 'vitest';
import { importFiles } from './import-files.ts';

const createFile = (name, content) => ({ name, file: new File([content], name) });
const TYPES_FILE = createFile('types.json', JSON.stringify([{ name: 'browser', seeds: ['Firefox'] }]));

it('reads documents, tables and types files together, and calls onFileRead once per file', async () => {
  const files = [
    createFile('note.txt', 'We use Firefox.'),
    createFile('rows.csv', 'id,text\n1,We use Safari.'),
    TYPES_FILE,
  ];
  const onFileRead = vi.fn();
  const { documents, tables, types } = await importFiles(files, {}, onFileRead);
  expect(documents.map(({ text }) => text)).toEqual(['We use Firefox.', 'We use Safari.']);
  expect(tables.map(({ path }) => path)).toEqual(['rows.csv']);
  expect(types.map(({ name }) => name)).toEqual(['browser']);
  expect(onFileRead).toHaveBeenCalledTimes(3);
});

it('truncates the errors to 200 and a count, and still reads the valid files', async () => {
  const emptyFiles = Array.from({ length: 203 }, (_, i) => createFile(`${i}.txt`, ''));
  const result = await importFiles([...emptyFiles, createFile('note.txt', 'We use Firefox.')], {}, () => {});
  expect(result.documents).toHaveLength(1);
  expect(result.errors.slice(200)).toEqual(['And 3 more.']);
});

it("reads every file as a types file when mode is 'types'", async () => {
  const { documents, types } = await importFiles(
    [createFile('types.txt', 'city: Paris, Rome')],
    'types',
    () => {},
  );
  expect(documents).toEqual([]);
  expect(types).toMatchObject([{ name: 'city', seeds: ['Paris', 'Rome'] }]);
});
