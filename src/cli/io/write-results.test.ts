import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import readWorkbook from 'read-excel-file/node';
import { afterAll, expect, it } from 'vitest';
import { readProjectFile } from '../../formats/project/project-file.ts';
import { FULL_PROJECT } from '../../formats/project/project.fixture.ts';
import { runCli } from '../cli.fixture.ts';

const directory = mkdtempSync(join(tmpdir(), 'seedbed-'));
afterAll(() => rmSync(directory, { recursive: true }));
const getPath = (name) => join(directory, name);

writeFileSync(
  getPath('corpus.jsonl'),
  JSON.stringify({ id: 'r1', text: '😀 Vim 1.10 hangs, and Emacs too.' }),
);
writeFileSync(
  getPath('types.json'),
  JSON.stringify([
    { name: 'editor', seeds: ['Vim'] },
    { name: 'version', seeds: ['1.10'] },
  ]),
);
const inputOptions = ['--corpus', getPath('corpus.jsonl'), '--types', getPath('types.json')];
const runType = (...args) => runCli(['type', ...inputOptions, '--model', 'fast', ...args]);

it("infers the format from --out's extension, and writes nothing to standard output", async () => {
  expect(runType('--out', getPath('sheet.xlsx'))).toMatchObject({ status: 0, stdout: '' });
  const [{ data }] = await readWorkbook(getPath('sheet.xlsx'));
  expect(data[1].slice(0, 3)).toEqual([
    'r1',
    expect.stringContaining('Vim'),
    expect.stringContaining('1.10'),
  ]);
});

it('writes a multi-file format to a directory, and rejects one that is not empty', () => {
  runType('--format', 'brat', '--out', getPath('brat'));
  expect(readdirSync(getPath('brat'))).toEqual(['annotation.conf', 'r1.ann', 'r1.txt']);
  expect(readFileSync(getPath('brat/r1.ann'), 'utf8')).toContain('editor 2 5\tVim\n');
  expect(runType('--format', 'brat', '--out', getPath('brat')).stderr).toContain('the folder is not empty');
});

it('writes expansions as a term list, marked as unreviewed', () => {
  const { stdout } = runCli(['expand', ...inputOptions, '--model', 'fast', '--format', 'gazetteer']);
  expect(stdout).toMatch(/^# seed\nVim\teditor\n1.10\tversion\n# unreviewed\n.*Emacs\teditor\n/s);
});

it.each([
  [['--out', getPath('corpus.jsonl')], 'it is one of the inputs'],
  [['--out', getPath('nowhere/a.jsonl')], 'there is no folder'],
  [['--format', 'brat'], 'Name a folder or a .zip'],
  [['--out', getPath('a.zip')], 'Say with --format'],
])('rejects an invalid output path before loading the model (%#)', (args, expectedMessage) => {
  const { status, stderr } = runType(...args, '--model', 'missing');
  expect([status, stderr]).toEqual([1, expect.stringContaining(expectedMessage)]);
});

it('unpacks a project file into input files that preserve its decisions and corrections', async () => {
  const { stderr } = runCli(['unpack', 'fixtures/project-3.seedbed', '--out', getPath('unpacked')]);
  expect(stderr).toMatch(/--model fast --threshold 0.35\n.*unreviewed terms.*the spot check.*pages/);
  const unpackedOptions = Object.entries({
    corpus: 'documents.jsonl',
    types: 'types.json',
    decisions: 'decisions.jsonl',
  }).flatMap(([option, name]) => [`--${option}`, getPath(`unpacked/${name}`)]);
  runCli(['export', ...unpackedOptions, '--out', getPath('repacked.seedbed')]);
  const { name, project } = await readProjectFile(
    new File([readFileSync(getPath('repacked.seedbed'))], 'repacked.seedbed'),
  );
  const { documents, groups, testDocumentKeys } = FULL_PROJECT;
  expect({ name, ...project }).toMatchObject({
    name: 'repacked',
    documents: documents.map(({ id, text, meta, spans }) => ({ id, text, meta, spans })),
    decisions: [
      { term: 'Nano', typeId: 'editor', answer: 'accept' },
      { term: 'Linux', typeId: 'editor', answer: 'reject' },
    ],
    groups,
    testDocumentKeys,
  });
  const { stdout } = runCli(['type', ...unpackedOptions, '--model', 'fast', '--format', 'spans']);
  expect(JSON.parse(stdout.split('\n')[1]).spans).toMatchObject([{ start: 0, end: 5, status: 'reviewed' }]);
});
