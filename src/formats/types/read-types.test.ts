import { expect, it } from 'vitest';
import { readTypes, readTypesFile } from './read-types.ts';
import { createInputFile, formatJsonLines, readContent, createWorkbook } from '../documents/files.fixture.ts';

const SEEDS = { editor: ['Vim', 'Visual Studio'], 'operating system': ['Linux'] };
const TYPES = Object.entries(SEEDS).map(([name, seeds]) => ({ id: name, name, description: '', seeds }));
const PAIRS = TYPES.flatMap(({ name, seeds }) => seeds.map((seed) => [name, seed]));
const joinRows = (rows, separator) => rows.map((cells) => cells.join(separator)).join('\r\n');
const parseTypes = (name, content) => readTypes(createInputFile(name, content));

it.each([
  ["Seedbed's JSON", 't.json', JSON.stringify(TYPES)],
  ['a map of type names to seeds', 't.json', JSON.stringify(SEEDS)],
  ['a row for each term', 't.csv', joinRows([['My terms'], [], ['Type', 'Term'], ...PAIRS], ';')],
  [
    'merged cells',
    't.xlsx',
    createWorkbook({
      Notes: [['Hello']],
      Terms: [['type', 'term'], PAIRS[0], ['', 'Visual Studio'], PAIRS[2]],
    }),
  ],
  ['pairs without a header', 't.csv', joinRows(PAIRS, ',')],
  ['a list in a cell', 't.csv', 'name,seeds\neditor,"Vim, Visual Studio"\noperating system,Linux'],
  ['a column for each type', 't.csv', 'editor,operating system\nVim,Linux\nVisual Studio,'],
  ['seed lines', 't.txt', '\ufeffeditor Vim  Visual_Studio\r\n\r\noperating_system Linux\r\n'],
  ['lines with colons', 't.txt', 'editor: Vim, Visual Studio\noperating system: Linux'],
  [
    'a gazetteer',
    't.txt',
    `# Mine\n${joinRows(
      PAIRS.map((pair) => pair.toReversed()),
      '\t',
    )}\n# unreviewed\nNano\teditor`,
  ],
  [
    'patterns',
    't.jsonl',
    formatJsonLines(
      { label: 'editor', pattern: 'Vim' },
      { label: 'editor', pattern: [{ TEXT: 'Visual' }, { orth: 'Studio' }] },
      { label: 'editor', pattern: [{ LOWER: 'vim' }] },
      { label: 'operating system', pattern: 'Linux' },
    ),
  ],
])('reads types from %s', async (_, name, content) => {
  const { types, errors } = await readTypesFile(createInputFile(name, content));
  expect([types, errors]).toEqual([TYPES, undefined]);
});

it('reads regular expressions, and rejects an invalid one', () => {
  expect(parseTypes('t.json', '[{"name": "id", "patterns": ["K-\\\\d+"]}]').types[0].patterns).toEqual([
    'K-\\d+',
  ]);
  expect(() => parseTypes('t.json', '[{"name": "id", "patterns": ["("]}]')).toThrow(
    't.json: The pattern ( cannot be used',
  );
});

it('reads an exported terms CSV, removing apostrophe prefixes and skipping unreviewed terms', () => {
  const table =
    "type,term,source,variants\nv,'1.10,seed,\nv,'tis,accepted,\nv,'=A1,accepted,'-x; y z\nv,guess,unreviewed,";
  expect(parseTypes('t.csv', table)).toMatchObject({
    types: [{ seeds: ['1.10', "'tis", '=A1'] }],
    groups: [['=A1', '-x', 'y z']],
  });
});

it('expands token patterns to phrases, and reports rule-based patterns in a notice', () => {
  const patterns = [
    [{ LOWER: 'drop' }, { ORTH: '-', OP: '?' }, { LOWER: { IN: ['in', 'out'] } }],
    [{ IS_DIGIT: true }],
  ];
  expect(
    parseTypes('t.jsonl', formatJsonLines(...patterns.map((pattern) => ({ label: 'x', pattern })))),
  ).toMatchObject({
    types: [{ seeds: ['drop in', 'drop out', 'drop-in', 'drop-out'] }],
    notices: [expect.stringContaining('line 2')],
  });
});

it('reports a malformed line and a term with two types, and reads the other lines', () => {
  expect(parseTypes('t.txt', 'Java\tlanguage\nGo\tlanguage\nno tab\nJava\tisland')).toMatchObject({
    types: [{ seeds: ['Java', 'Go'] }, { seeds: [] }],
    errors: [expect.stringContaining('line 3'), expect.stringContaining('line 4: "Java" is under both')],
  });
});

it.each([
  ['t.json', JSON.stringify(TYPES)],
  ['t.jsonl', formatJsonLines({ label: 'editor', pattern: 'Vim' })],
  ['t.csv', joinRows([['type', 'term'], ...PAIRS], ',')],
])('does not parse the types file %s as documents', async (name, content) => {
  expect((await readContent(name, content)).errors).toEqual([`${name} holds types, not documents.`]);
});
