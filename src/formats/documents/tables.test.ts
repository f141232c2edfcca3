import * as fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { JIRA_CSV, formatJsonLines, readContent, getTexts, createWorkbook } from './files.fixture.ts';

const ROWS = [
  ['id', 'description', 'status'],
  ['a1', 'Zoë says that Vim hangs, twice a day', 'open'],
  ['a2', 'It needs 200 µl of “ethanol”; no more', 'done'],
];
const createCsv = (rows = ROWS, config = {}) => Papa.unparse(rows, { newline: '\n', ...config });
const createExpectedDocuments = (file) =>
  ROWS.slice(1).map(([id, text, status]) => ({ id, text, meta: { status }, spans: [], file }));
const encodeWindows1252 = (text) => Buffer.from(text.replace('“', '\x93').replace('”', '\x94'), 'latin1');

describe('delimited text', () => {
  it.each([
    ['commas', createCsv()],
    ['semicolons', createCsv(ROWS, { delimiter: ';' })],
    ['tabs', createCsv(ROWS, { delimiter: '\t' })],
    ['pipes', createCsv(ROWS, { delimiter: '|' })],
    ['spaces after the commas', createCsv(ROWS, { delimiter: ', ', quotes: true })],
    ['a sep= directive', `sep=;\n${createCsv(ROWS, { delimiter: ';' })}`],
    ['a byte-order mark and CRLF', `\ufeff${createCsv(ROWS, { newline: '\r\n' })}\r\n`],
    ['UTF-16', Buffer.from(`\ufeff${createCsv()}`, 'utf16le')],
    ['UTF-16 without a byte-order mark', Buffer.from(createCsv(), 'utf16le')],
    ['Windows-1252', encodeWindows1252(createCsv())],
    ['empty rows', `\n${createCsv([ROWS[0], [], ROWS[1], ['', '', ''], ROWS[2]])}\n\n`],
    ['a title', `Faults, by team\n\n${createCsv(ROWS, { delimiter: ';' })}`],
    ['a padded title and group names', createCsv([['Faults', '', ''], ['What', '', 'State'], ...ROWS])],
    ['a repeated header', createCsv([ROWS[0], ROWS[1], ROWS[0], ROWS[2]])],
    ['a code fence', `\`\`\`csv\n${createCsv()}\n\`\`\`\n`],
  ])('yields the same documents with %s', async (_, content) => {
    expect(await readContent('t.csv', content)).toMatchObject({
      documents: createExpectedDocuments('t.csv'),
      errors: [],
    });
  });

  it('round-trips arbitrary cells with each delimiter', async () => {
    const cellArbitrary = fc
      .array(fc.constantFrom('a', '😀', '中', '"', ',', ';', '\t', '|', ' ', '\n\n'))
      .map((parts) => `x${parts.join('x')}x`);
    await fc.assert(
      fc.asyncProperty(
        fc.array(cellArbitrary, { minLength: 1 }),
        fc.constantFrom(',', ';', '\t'),
        async (cells, delimiter) => {
          const content = createCsv([['id', 'text'], ...cells.map((text, i) => [i, text])], { delimiter });
          expect(getTexts(await readContent('t.csv', content))).toEqual(cells);
        },
      ),
      { seed: 8, numRuns: 300 },
    );
  });

  it.each([
    ['commas in a single column', 'text\nVim, then Emacs\nNano, alone', ['Vim, then Emacs', 'Nano, alone']],
    [
      'a title above a single column',
      'Report\n\nDescription\nVim hangs\nNano too',
      ['Vim hangs', 'Nano too'],
    ],
    ['no header', 'Vim hangs on Linux\nNano does not', ['Vim hangs on Linux', 'Nano does not']],
    [
      'no header and two columns',
      '1,Vim hangs on Linux\n2,Nano does not',
      ['Vim hangs on Linux', 'Nano does not'],
    ],
    [
      'no header and issue keys',
      'A-1,Vim hangs a lot\nA-2,Nano does not',
      ['Vim hangs a lot', 'Nano does not'],
    ],
    [
      'no header and repeated class labels',
      'bad,Vim hangs a lot\nbad,Nano does too\nbad,Kate does too',
      ['Vim hangs a lot', 'Nano does too', 'Kate does too'],
    ],
    ['tabs and unbalanced quotes', 'id\ttext\n1\t"Vim\n2\tNano\n3\tA 5"', ['"Vim', 'Nano', 'A 5"']],
    ['an unnamed index', ',review\n0,Vim hangs\n1,Nano too', ['Vim hangs', 'Nano too']],
    ['tabs and no quoting', 'id\ttext\n1\t"Vim" hangs\n2\tA 5" disk', ['"Vim" hangs', 'A 5" disk']],
    [
      'questions as column names',
      'Age,What do you think of it?\n30,It is far too slow',
      ['It is far too slow'],
    ],
  ])('reads every row with %s', async (_, content, expectedTexts) => {
    const result = await readContent('t.csv', content);
    expect([getTexts(result), result.errors]).toEqual([expectedTexts, []]);
  });

  it('adds a notice if the header could be a data row', async () => {
    expect((await readContent('t.csv', 'Login broken\nVim hangs on Linux')).notices).toEqual([
      expect.stringContaining('row 1 was taken for the header ("Login broken")'),
    ]);
  });

  it('reads a tab-delimited UTF-16 .txt file as a table', async () => {
    const content = Buffer.from(`\ufeff${createCsv(ROWS, { delimiter: '\t' })}`, 'utf16le');
    const { documents } = await readContent('t.txt', content, { textColumns: ['description'] });
    expect(documents).toEqual(createExpectedDocuments('t.txt'));
  });

  it('reports malformed rows and rows without text, and reads the others', async () => {
    const result = await readContent(
      't.csv',
      'id,text\n1,fine\n2,"never closed\n3,split, in two\n4,\n5,"also, fine"',
    );
    expect(getTexts(result)).toEqual(['fine', 'also, fine']);
    expect(result.errors).toEqual([
      expect.stringContaining('row 3: a quoted cell'),
      expect.stringContaining('row 4 has 3 cells'),
    ]);
    expect(result.notices).toEqual([expect.stringContaining('row 5')]);
  });
});

describe('Jira export', () => {
  it('reports an error if the text columns are ambiguous or do not exist', async () => {
    expect(await readContent('jira.csv', JIRA_CSV)).toMatchObject({
      documents: [],
      errors: ['jira.csv has text in several columns: "Summary", "Description", "Comment".'],
    });
    expect((await readContent('jira.csv', JIRA_CSV, { textColumns: ['Body'] })).errors[0]).toMatch(
      /no column "Body".*"Summary"/,
    );
  });

  it('concatenates the selected columns, including repeated ones, and stores the others in meta', async () => {
    const { documents } = await readContent('jira.csv', JIRA_CSV, {
      textColumns: ['summary', 'Description', 'Comment'],
    });
    expect(documents[0]).toMatchObject({
      id: 'APP-1',
      text: 'Vim hangs on start\n\nOpen it on Linux.\n\nIt says "no", then stops.\n\nSeen in Emacs as well\n\nAnd in Nano too',
      meta: { 'Issue id': '10001', Status: 'In Progress', Labels: ['ui', 'bug'] },
    });
    const readIds = async (idColumn) =>
      (await readContent('jira.csv', JIRA_CSV, { textColumns: ['Summary'], idColumn })).documents.map(
        ({ id }) => id,
      );
    expect([await readIds('Issue id'), await readIds('')]).toEqual([
      ['10001', '10002'],
      ['jira.csv:1', 'jira.csv:2'],
    ]);
  });
});

it('reads every sheet that has the text column and reports the others', async () => {
  const result = await readContent(
    't.xlsx',
    createWorkbook({
      Notes: [['Made in May']],
      May: [['Faults'], [], ...ROWS],
      June: [ROWS[0], [7, 'Nano too', 1.5]],
    }),
  );
  expect(result.documents).toEqual([
    ...createExpectedDocuments('t.xlsx'),
    { id: '7', text: 'Nano too', meta: { status: '1.5' }, spans: [], file: 't.xlsx' },
  ]);
  expect(result.notices).toContainEqual(expect.stringContaining('t.xlsx:Notes was left out'));
});

describe('JSON', () => {
  const records = ROWS.slice(1).map(([id, description, status]) => ({ id, description, status }));

  it.each([
    ['an array', JSON.stringify(records, null, 2)],
    ['JSON Lines', formatJsonLines(...records)],
    ['a wrapped array', JSON.stringify({ total: 2, issues: records })],
  ])('reads %s without a text field as a table', async (_, content) => {
    expect((await readContent('t.json', content)).documents).toEqual(createExpectedDocuments('t.json'));
  });

  it.each([
    ['keyed by id', { a: { text: 'One' }, b: { text: 'Two' } }],
    ['in column orientation', { id: { 0: 'a', 1: 'b' }, text: { 0: 'One', 1: 'Two' } }],
  ])('reads rows %s', async (_, content) => {
    expect((await readContent('t.json', JSON.stringify(content))).documents).toMatchObject([
      { id: 'a', text: 'One' },
      { id: 'b', text: 'Two' },
    ]);
  });

  it('concatenates nested fields and uses the selected id column', async () => {
    const content = formatJsonLines({
      key: 'K-1',
      n: 4,
      text: 'Body',
      fields: { title: 'Head', notes: [{ body: 'One' }, { body: 'Two' }] },
    });
    expect(
      (await readContent('t.jsonl', content, { textColumns: ['fields.title', 'text', 'fields.notes.body'] }))
        .documents,
    ).toMatchObject([{ id: 'K-1', text: 'Head\n\nBody\n\nOne\n\nTwo' }]);
    expect((await readContent('t.jsonl', content, { idColumn: 'n' })).documents).toMatchObject([
      { id: '4', text: 'Body' },
    ]);
  });

  it('reports the line number of a syntax error', async () => {
    expect((await readContent('t.json', '[\n{"text": "a"}\n{"text": "b"}\n]')).errors).toEqual([
      expect.stringMatching(/^t.json is not valid JSON.*line 3/),
    ]);
  });
});
