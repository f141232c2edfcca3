import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, afterEach, expect, it, vi } from 'vitest';
import { JIRA_CSV } from '../../formats/documents/files.fixture.ts';
import { readDocumentsOrThrow } from './inputs.ts';
import { logMessage } from './progress-line.ts';
import { readProjectInputs } from './project-inputs.ts';

vi.mock('./progress-line.ts');

const directory = mkdtempSync(join(tmpdir(), 'seedbed-'));
afterAll(() => rmSync(directory, { recursive: true }));
afterEach(() => (process.exitCode = undefined));

function createFile(name, content) {
  mkdirSync(dirname(join(directory, name)), { recursive: true });
  writeFileSync(join(directory, name), content);
  return join(directory, name);
}

const types = createFile('seeds.txt', 'editor Vim');
const textPath = createFile('notes/deep/a.txt', 'Use Nano.');
const annotationPath = createFile('notes/deep/a.ann', 'T1\teditor 4 8\tNano');

it('skips an invalid file in a directory, reports it and sets the exit status', async () => {
  createFile('notes/bad.json', '{');
  createFile('notes/jira.csv', JIRA_CSV);
  symlinkSync(join(directory, 'notes'), join(directory, 'notes/deep/loop'), 'junction');
  const options = { corpus: join(directory, 'notes'), types, textColumn: ['Summary'] };
  expect((await readProjectInputs(options)).documents.map(({ id }) => id)).toEqual([
    'deep/a.txt',
    'APP-1',
    'APP-2',
  ]);
  expect(logMessage).toHaveBeenCalledWith(expect.stringContaining('bad.json is not valid JSON'));
  expect(process.exitCode).toBe(1);
  await expect(readDocumentsOrThrow(options.corpus, options)).rejects.toThrow('bad.json');
});

it('suggests --text-column if the text column is ambiguous', async () => {
  await expect(readProjectInputs({ corpus: createFile('jira.csv', JIRA_CSV), types })).rejects.toThrow(
    /"Summary".*--text-column/,
  );
});

it('reads both files of a brat pair, and uses their labels only with --labels', async () => {
  expect((await readProjectInputs({ corpus: textPath, types })).supervision.types[0].seeds).toEqual(['Vim']);
  expect(
    (await readProjectInputs({ corpus: textPath, types, labels: 'seeds' })).supervision.types[0].seeds,
  ).toEqual(['Vim', 'Nano']);
  expect((await readProjectInputs({ corpus: annotationPath, labels: 'examples' })).supervision).toMatchObject(
    {
      types: [{ id: 'editor', seeds: [] }],
      corrections: [{ text: 'Nano', typeId: 'editor' }],
    },
  );
  await expect(readProjectInputs({ corpus: textPath })).rejects.toThrow('--types');
});
