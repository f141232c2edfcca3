import { strFromU8, unzipSync } from 'fflate';
import Papa from 'papaparse';
import readWorkbook from 'read-excel-file/node';
import { expect, it } from 'vitest';
import { createCorpus, exportCorpus } from './corpus.fixture.ts';
import { iterateWorkbookParts } from './xlsx.ts';
import { writeZip } from './zip.ts';

const exportRows = async (format, corpus) => (await readWorkbook(exportCorpus(format, corpus).bytes))[0].data;

const TEXT = '=SUM(A1) 😀 broke vi 1.10.\nVim and Nano run on Linux & <more>.';
const corpus = createCorpus(
  TEXT,
  [['=SUM(A1)'], ['vi', 'tool', 'accepted'], ['1.10', '版本', 'seed'], ['Vim'], ['Nano']],
  {
    id: '007',
    file: 'notes.pdf',
    pageStarts: [0, TEXT.indexOf('Vim')],
    meta: { Tool: 'constructor', votes: 3 },
  },
);
corpus.supervision = { ...corpus.supervision, groups: [['Vim', 'vi']] };

it('writes a row per document and a column per type, and stores formula-like and number-like values as text', async () => {
  expect(await exportRows('documents-xlsx', corpus)).toEqual([
    ['id', 'tool', 'operating system', '版本', 'predicted', 'Tool_2', 'votes', 'text'],
    ['007', '=SUM(A1); Vim; Nano', null, '1.10', '=SUM(A1); Nano', 'constructor', 3, TEXT],
  ]);
  const sheet = unzipSync(exportCorpus('documents-xlsx', corpus).bytes)['xl/worksheets/sheet1.xml'];
  expect(strFromU8(sheet)).not.toContain('<f>');
  expect(Papa.parse(exportCorpus('documents-csv', corpus).text).data[1].slice(0, 4)).toEqual([
    "'007",
    "'=SUM(A1); Vim; Nano",
    '',
    "'1.10",
  ]);
});

it('writes a row per mention, with its file, page and sentence', async () => {
  const [firstSentence, secondSentence] = TEXT.split('\n');
  const rows = await exportRows('mentions-xlsx', corpus);
  expect(rows).toHaveLength(6);
  expect([rows[0], rows[2], rows[4]]).toEqual([
    ['id', 'file', 'page', 'type', 'mention', 'term', 'status', 'score', 'start', 'end', 'sentence'],
    ['007', 'notes.pdf', 1, 'tool', 'vi', 'Vim', 'reviewed-term', 0.5, 17, 19, firstSentence],
    ['007', 'notes.pdf', 2, 'tool', 'Vim', 'Vim', 'predicted', 0.5, 26, 29, secondSentence],
  ]);
});

it('truncates a cell at 32,767 characters, with a warning', async () => {
  const longCorpus = createCorpus('word '.repeat(8000), []);
  expect((await exportRows('documents-xlsx', longCorpus))[1].at(-1)).toHaveLength(32767);
  expect(exportCorpus('documents-xlsx', longCorpus).warnings).toEqual([expect.stringMatching(/cut .*"d"/)]);
});

it('starts another sheet after maxRowCount rows, and addresses columns beyond Z', async () => {
  const names = Array.from({ length: 28 }, (_, i) => `c${i}`);
  const rows = [1, 2, 3].map((row) => names.map((_, i) => row * i));
  const table = { title: 'T', columns: names.map((name) => ({ name, width: 9 })), rows };
  expect(await readWorkbook(Buffer.concat([...writeZip(iterateWorkbookParts(table, () => {}, 3))]))).toEqual([
    { sheet: 'T', data: [names, rows[0], rows[1]] },
    { sheet: 'T 2', data: [names, rows[2]] },
  ]);
});

it('escapes characters that are invalid in XML as _xHHHH_', () => {
  const { bytes } = exportCorpus('documents-xlsx', createCorpus('a\u0001\t_x0041_\r\n', []));
  expect(strFromU8(unzipSync(bytes)['xl/worksheets/sheet1.xml'])).toContain(
    '>a_x0001_\t_x005F_x0041_&#13;\n<',
  );
});
