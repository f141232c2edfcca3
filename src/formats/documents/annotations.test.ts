import { expect, it } from 'vitest';
import {
  createInputFile,
  formatJsonLines,
  formatSpans,
  readContent,
  readDocuments,
  getTexts,
} from './files.fixture.ts';

const text = '😀 Vim\r\non Red Hat';
const EXPECTED_SPANS = ['Vim/tool', 'Red Hat/os'];
const createRegion = (start, end, quote, label) => ({ start, end, text: quote, labels: [label] });
const regions = [createRegion(2, 5, 'Vim', 'tool'), createRegion(10, 17, 'Red Hat', 'os')];
const createAnnotations = (values) => [
  { result: values.map((value) => ({ type: 'labels', to_name: 'text', value })) },
];
const triples = [
  [3, 6, 'tool'],
  [11, 18, 'os'],
];

it.each([
  [
    'Prodigy',
    {
      text,
      answer: 'accept',
      spans: [
        { start: 2, end: 5, label: 'tool' },
        { start: 7, end: 9, label: 'os', answer: 'reject' },
        { start: 10, end: 17, label: 'os' },
      ],
    },
  ],
  ['doccano', { text, label: [...triples, triples[0]] }],
  ['older doccano', { data: text, label: triples }],
  ['the oldest doccano', { text, labels: triples }],
  [
    "doccano's relations",
    {
      text,
      entities: triples.map(([start_offset, end_offset, label]) => ({ start_offset, end_offset, label })),
    },
  ],
  [
    'Label Studio',
    [
      {
        data: { text },
        annotations: [...createAnnotations(regions), { was_cancelled: true }],
        predictions: createAnnotations([]),
      },
    ],
  ],
  ['older Label Studio', [{ data: { ner: text, by: 'me' }, completions: createAnnotations(regions) }]],
  [
    "Label Studio's predictions",
    [{ data: { text }, annotations: [], predictions: createAnnotations(regions) }],
  ],
  ["Label Studio's JSON-MIN export", [{ text, label: regions }]],
  [
    'Label Studio in UTF-16 units',
    [
      {
        data: { text },
        annotations: createAnnotations([
          createRegion(3, 6, 'Vim', 'tool'),
          createRegion(11, 18, 'Red Hat', 'os'),
        ]),
      },
    ],
  ],
])('converts the span offsets of %s', async (_, content) => {
  const result = await readContent('d.json', JSON.stringify(content));
  expect([getTexts(result), formatSpans(result), result.errors]).toEqual([[text], EXPECTED_SPANS, []]);
});

it('drops the spans of a rejected row and marks an unlabeled task as ignored', async () => {
  const { documents } = await readContent(
    'd.jsonl',
    formatJsonLines(
      { text, answer: 'reject', spans: [{ start: 2, end: 5, label: 'os' }] },
      { id: 4, data: { text } },
    ),
  );
  expect(documents).toMatchObject([
    { spans: [], meta: { answer: 'reject' } },
    { id: '4', meta: { answer: 'ignore' } },
  ]);
});

it('stores document-level classes in meta and reports a row without text', async () => {
  const { documents, errors } = await readContent(
    'd.jsonl',
    formatJsonLines({ text, label: ['bug'] }, { label: triples }),
  );
  expect(documents).toMatchObject([{ spans: [], meta: { label: ['bug'] } }]);
  expect(errors).toEqual([expect.stringContaining('line 2, "text"')]);
});

const ANNOTATIONS =
  'T1\ttool 2 5\tVim\nA1\tSure T1\nR1\tOn Arg1:T1 Arg2:T2\n#1\tAnnotatorNotes T1\tx\nT2\tos 10 13;14 17\tRed Hat\n';
const readBratPair = (content, annotations) =>
  readDocuments([createInputFile('a.ann', annotations), createInputFile('a.txt', content)]);

it('pairs brat files whether offsets count a CRLF as one character or two', async () => {
  expect(formatSpans(await readBratPair(text, ANNOTATIONS))).toEqual(EXPECTED_SPANS);
  expect(
    formatSpans(
      await readBratPair(
        `\ufeff${text}`,
        ANNOTATIONS.replace('10 13;14 17', '9 16').replaceAll('\n', '\r\n'),
      ),
    ),
  ).toEqual(EXPECTED_SPANS);
});

it('reports a brat span that does not match its quote, and an .ann file without a .txt file', async () => {
  const result = await readBratPair(text, `${ANNOTATIONS}T3\tos 3 6\tEmacs`);
  expect([formatSpans(result), result.errors]).toEqual([
    EXPECTED_SPANS,
    [expect.stringMatching(/a.ann, line 6.*not "Emacs"/)],
  ]);
  expect((await readContent('a.ann', ANNOTATIONS)).errors[0]).toContain('needs the .txt file');
});

it.each([
  ['IOB2', 'a.conll', 'B-tool B-tool O B-os I-os', '\t'],
  ['IOB1', 'a.txt', 'I-tool B-tool O I-os I-os', ' NN I-NP '],
  ['BIOES', 'a.tsv', 'S-tool S-tool O B-os E-os', '\t'],
])('reads CoNLL in %s', async (_, name, tags, separator) => {
  const sentence = ['Vim', 'Nano', '#', 'Red', 'Hat']
    .map((token, i) => token + separator + tags.split(' ')[i])
    .join('\r\n');
  const ungrouped = await readContent(name, `${sentence}\n\n${sentence}`);
  expect(getTexts(ungrouped)).toEqual(['Vim Nano # Red Hat', 'Vim Nano # Red Hat']);
  const grouped = await readContent(name, `-DOCSTART- -X- O O\n\n# id 1\n${sentence}\n\n${sentence}`);
  expect(getTexts(grouped)).toEqual([getTexts(ungrouped).join('\n')]);
  expect(formatSpans(grouped).slice(3)).toEqual(['Vim/tool', 'Nano/tool', 'Red Hat/os']);
});

it('converts tokenized Hugging Face and GLiNER rows to text and spans', async () => {
  const tokens = ['Vim', 'on', 'Red', 'Hat'];
  const content = formatJsonLines(
    { tokens, ner_tags: ['B-tool', 'O', 'B-os', 'I-os'] },
    {
      tokenized_text: tokens,
      ner: [
        [0, 0, 'tool'],
        [2, 3, 'os'],
      ],
    },
  );
  expect(formatSpans(await readContent('d.jsonl', content))).toEqual([...EXPECTED_SPANS, ...EXPECTED_SPANS]);
});

it.each([
  ['numbered tokens', '1\tUse\tO\n2\tVim\tB-tool\n\n1\tNo\tO', ['Use Vim', 'No'], ['Vim/tool']],
  ['a hashtag', '# id = 1\n#vim\ttool\nhangs\tO', ['#vim hangs'], ['#vim/tool']],
])('reads CoNLL with %s', async (_, content, expectedTexts, expectedSpans) => {
  const result = await readContent('a.conll', content);
  expect([getTexts(result), formatSpans(result)]).toEqual([expectedTexts, expectedSpans]);
});

it('preserves empty and duplicate JSON Lines rows unmodified', async () => {
  const rows = ['', ' Vim\r\n', ' Vim\r\n'].map((rowText) => ({ id: 'a', text: rowText, spans: [] }));
  expect(await readContent('a.jsonl', formatJsonLines(...rows))).toMatchObject({
    documents: rows,
    errors: [],
  });
});
