import { describe, expect, it } from 'vitest';
import { range } from '../../lib/collections.ts';
import { createSeededRandom } from '../../lib/random.ts';
import { readDocuments } from './files.fixture.ts';
import { writeDocuments } from '../exports/json-results.ts';

const readContent = (name, content) => readDocuments({ name, bytes: Buffer.from(content) });
const readText = async (content) => (await readContent('a.txt', content)).documents[0].text;

describe('plain text', () => {
  const expectedText = 'Zoë added 200 µl.\nThen she left.';

  it.each([
    ['a byte-order mark', `\ufeff${expectedText}`],
    ['CRLF line endings', `${expectedText.replace('\n', '\r\n')}\r\n`],
    ['UTF-16', Buffer.from(`\ufeff${expectedText}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${expectedText}`, 'utf16le').swap16()],
  ])('decodes to the same text with %s', async (_, content) =>
    expect(await readText(content)).toBe(expectedText),
  );

  it('joins hard-wrapped lines', async () => {
    const lines = [
      'The editor freezes whenever we open a project in Visual',
      'Studio, and the only way out that we have found is to',
      'end the process.',
    ];
    expect(await readText(`Title\n\n${lines.join('\n')}`)).toBe(`Title\n\n${lines.join(' ')}`);
  });

  it.each([
    [
      'a list',
      'These are the steps that reproduce the fault for me\n- open the settings dialog from the main menu bar\n- close it.',
    ],
    [
      'a log',
      'worker 1 started on port 8080 with two threads\nworker 2 started on port 8081 with two threads',
    ],
    [
      'text with one sentence per line',
      'The first sentence is about as long as the next.\nnpm then prints a warning of about this length.',
    ],
  ])('preserves the line breaks of %s', async (_, text) => expect(await readText(text)).toBe(text));
});

describe('JSON Lines', () => {
  it('preserves the text and stores other fields in meta', async () => {
    const content = '{"id": 7, "text": " a\\r\\nb ", "meta": {"x": 1}, "team": "ui"}\r\n\r\n{"text": "c"}';
    expect((await readContent('d.JSONL', content)).documents).toEqual([
      { id: '7', text: ' a\r\nb ', meta: { x: 1, team: 'ui' }, spans: [], file: 'd.JSONL' },
      { id: 'd.JSONL:2', text: 'c', meta: {}, spans: [], file: 'd.JSONL' },
    ]);
  });

  it('preserves the digits of a 64-bit id and converts a numeric label to a string', async () => {
    const [document] = (
      await readContent(
        'd.jsonl',
        '{"id": 1580661436132757507, "text": "a", "spans": [{"start": 0, "end": 1, "label": 3}]}',
      )
    ).documents;
    expect(document).toMatchObject({ id: '1580661436132757507', spans: [{ label: '3' }] });
  });

  it('reports each invalid line and reads the valid ones', async () => {
    const lines = [
      '{"text": "ok"}',
      '{"text": ',
      '{"body": "x"}',
      '{"text": "😀", "spans": [{"start": 0, "end": 2}]}',
    ];
    const { documents, errors } = await readContent('d.jsonl', lines.join('\n'));
    expect(documents).toHaveLength(1);
    expect(errors).toEqual([
      expect.stringContaining('d.jsonl, line 2 is not valid JSON'),
      expect.stringContaining('d.jsonl, line 3, "text"'),
      expect.stringContaining('d.jsonl, line 4: span 1'),
    ]);
  });

  it('round-trips offsets between code points and UTF-16 code units', async () => {
    const random = createSeededRandom(4);
    const randomInteger = (limit) => Math.floor(random() * limit);
    for (let trial = 0; trial < 200; trial++) {
      const codePoints = range(12).map(() => ['a', '😀', '\u0301', '中', '\r', '\n', '𝒳'][randomInteger(7)]);
      const start = randomInteger(12);
      const end = start + 1 + randomInteger(12 - start);
      const row = { id: 'x', text: codePoints.join(''), meta: {}, spans: [{ start, end, label: 't' }] };
      const { documents } = await readContent('d.jsonl', JSON.stringify(row));
      const [span] = documents[0].spans;
      expect(row.text.slice(span.start, span.end)).toBe(codePoints.slice(start, end).join(''));
      expect(JSON.parse(writeDocuments(documents))).toEqual(row);
    }
  });
});

it.each([
  ['empty.txt', ' \n', 'empty.txt has no text'],
  ['old.txt', Buffer.from([0xcf, 0xf0, 0xe8, 0xe2, 0xe5, 0xf2]), 'old.txt is not UTF-8'],
  ['data.txt', 'a\0b', 'data.txt is not a text file'],
  ['photo.png', 'x', 'photo.png cannot be read: documents must be .txt, .md'],
])('rejects %s with the cause', async (name, content, message) => {
  expect(await readContent(name, content)).toEqual({
    notices: [],
    documents: [],
    errors: [expect.stringContaining(message)],
  });
});
