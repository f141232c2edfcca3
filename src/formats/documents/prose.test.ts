import { describe, expect, it } from 'vitest';
import { createDocx, ENCRYPTION_TRAILER, createPdf, readContent } from './files.fixture.ts';

const readText = async (name, content) => (await readContent(name, content)).documents[0].text;

it.each([
  ['a hyphenated word', 'It runs on Kuber-\nnetes.', 'It runs on Kubernetes.'],
  ['a compound', 'It is an open-\nsource tool.', 'It is an open-source tool.'],
  [
    'a compound that is hyphenated elsewhere in the text',
    'Our back-\nbone and their back-bone.',
    'Our back-bone and their back-bone.',
  ],
  ['a soft hyphen and a ligature', 'The con\u00ad\nﬁguration.', 'The configuration.'],
  ['a non-breaking hyphen', 'See CVE\u20112021\u201144228.', 'See CVE-2021-44228.'],
  ['a URL', 'See a.org/security-\nadvisories.', 'See a.org/security-advisories.'],
  [
    'a URL wrapped after its scheme',
    'The difficult details of this upgrade are all at https://\nexample.org.',
    'The difficult details of this upgrade are all at https://example.org.',
  ],
  [
    'a wrapped name',
    'We deploy this service every single night on Red Hat Enterprise\nLinux.',
    'We deploy this service every single night on Red Hat Enterprise Linux.',
  ],
])('joins %s in plain text', async (_, content, expected) =>
  expect(await readText('a.txt', content)).toBe(expected),
);

it.each([
  ['French', 'déjà vu, «été», œuvre', 'd\xe9j\xe0 vu, \xab\xe9t\xe9\xbb, \x9cuvre'],
  ['scientific symbols', '20 °C, mean±sd, 5 µm², €3', '20 \xb0C, mean\xb1sd, 5 \xb5m\xb2, \x803'],
])('decodes %s as Windows-1252 with a notice', async (_, text, bytes) => {
  expect(await readContent('a.txt', Buffer.from(bytes, 'latin1'))).toMatchObject({
    documents: [{ text }],
    notices: [expect.stringContaining('Windows-1252')],
  });
});

it.each([
  ['GBK', 'cafdbeddbfe2'],
  ['Shift-JIS', '836583588367'],
  ['UTF-8 with an invalid byte', '636166c3a920e9'],
])('rejects %s instead of decoding it as Windows-1252', async (_, hex) => {
  expect((await readContent('a.txt', Buffer.from(hex, 'hex'))).errors).toEqual([
    expect.stringContaining('save it as UTF-8'),
  ]);
});

it('extracts the rendered text and title of HTML in its declared charset', async () => {
  const html = `<title>T</title><style>p{}</style><h1>Notes</h1><p>Use Visual
    <b>Stu</b>dio &amp; &lt;script&gt;<script>no()</script><br>now<ul><li>a<li>b</ul><table><tr><td>Vim<td>Nano</table><pre>x\n  y</pre>`;
  expect((await readContent('a.html', html)).documents).toMatchObject([
    {
      text: 'Notes\n\nUse Visual Studio & <script>\nnow\n\na\nb\n\nVim\nNano\n\nx\n  y',
      meta: { title: 'T' },
    },
  ]);
  expect(await readText('a.html', Buffer.from('<meta charset="windows-1251"><p>\xe4\xe0', 'latin1'))).toBe(
    'да',
  );
});

it('strips Markdown syntax and preserves text that resembles it', async () => {
  const source =
    '---\nby: me\n---\n# Notes\n\nUse **Visual\nStudio** for [List<String>](a.md), __init__, 2*3*4 and ~5 to ~10 `a<b`.\n\n- one\n- two\n\n```\nx\ny\n```';
  expect((await readContent('a.md', source)).documents).toMatchObject([
    {
      text: 'Notes\n\nUse Visual Studio for List<String>, __init__, 2*3*4 and ~5 to ~10 a<b.\n\none\ntwo\n\nx\ny',
      meta: { frontMatter: 'by: me' },
    },
  ]);
});

it('does not join timestamped log lines', async () => {
  const log = [1, 2, 3]
    .map((i) => `2024-01-01 10:00:0${i} No answer. It will be tried again in a`)
    .join('\n');
  expect(await readText('a.log', log)).toBe(log);
});

it('preserves Markdown footnotes and drops only link reference definitions', async () => {
  expect(await readText('a.md', '[Vim][v]\n\n[v]: https://a.org\n\n[^1]: Nano\n\n[ERROR]: timeout')).toBe(
    'Vim\n\n[^1]: Nano\n\n[ERROR]: timeout',
  );
});

it('keeps superscript digits distinct from the preceding number or word', async () => {
  const html = '10<sup>6</sup> or 10<sup>-3</sup> per cm<sup>2</sup> in Linux<sup><a href="#n">1</a></sup>';
  expect(await readText('a.html', html)).toBe('10⁶ or 10⁻³ per cm2 in Linux 1');
  const textItems = [
    [60, 100, '10'],
    [71.1, 96, '6', 6],
    [78, 100, 'cells'],
  ];
  expect(await readText('a.pdf', createPdf([textItems]))).toBe('10⁶ cells');
});

it('reads a DOCX file with tracked changes accepted', async () => {
  const createRun = (text) => `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;
  const changes = `<w:del><w:r><w:delText>water</w:delText></w:r></w:del><w:ins>${createRun('eth')}</w:ins>`;
  const body = `<w:p>${createRun('Add ')}${changes}${createRun('anol.')}</w:p><w:tbl><w:tr><w:tc><w:p>${createRun('Vim')}</w:p></w:tc></w:tr></w:tbl>`;
  expect(await readText('a.docx', createDocx(body))).toBe('Add ethanol.\n\nVim');
});

describe('PDF', () => {
  const createColumn = (x, texts, top = 100) => texts.map((text, i) => [x, top + 12 * i, text]);
  const LEFT_COLUMN = [
    'The editor freezes whenever we open Visual',
    'Studio on a machine that also runs Kuber-',
    'netes, and the only way out is a con\\256g',
    'tool that we first wrote for Red Hat',
  ];
  const RIGHT_COLUMN = [
    'Enterprise Linux last year. It also mends CVE-',
    '2021-44228 in every release that we have',
    'tested so far, on all machines that we own.',
    'Nobody has complained.',
  ];
  const EXPECTED_TEXT =
    'The editor freezes whenever we open Visual Studio on a machine that also runs Kubernetes, and the only way out is a config tool that we first wrote for Red Hat Enterprise Linux last year. It also mends CVE-2021-44228 in every release that we have tested so far, on all machines that we own. Nobody has complained.';

  it('reads columns in order, regardless of drawing order', async () => {
    const textItems = [
      ...createColumn(60, LEFT_COLUMN),
      ...createColumn(320, RIGHT_COLUMN),
      [150, 60, 'A study of editors that hang at the start', 16],
    ];
    for (const texts of [textItems, textItems.toSorted((a, b) => a[1] - b[1]), textItems.toReversed()])
      expect(await readText('a.pdf', createPdf([texts]))).toBe(
        `A study of editors that hang at the start\n\n${EXPECTED_TEXT}`,
      );
  });

  it('joins a sentence across a footnote, a page number and a header, and records page offsets', async () => {
    const createPage = (texts, pageNumber, ...extraItems) => [
      [60, 30, 'Acme 2024'],
      ...createColumn(60, texts),
      ...extraItems,
      [300, 780, String(pageNumber)],
    ];
    const { documents } = await readContent(
      'a.pdf',
      createPdf([createPage(LEFT_COLUMN, 1, [60, 740, 'A note.', 7]), createPage(RIGHT_COLUMN, 2)]),
    );
    const text = `Acme 2024\n\nA note.\n\n${EXPECTED_TEXT}`;
    expect(documents).toMatchObject([{ text, pageStarts: [0, text.indexOf('Enterprise')] }]);
  });

  it('joins a sentence across a header and a footer that are adjacent to the body', async () => {
    const pages = [LEFT_COLUMN, RIGHT_COLUMN].map((texts, i) =>
      createColumn(60, ['Acme report', ...texts, `Page ${i + 1} of 2`]),
    );
    expect(await readText('a.pdf', createPdf(pages))).toBe(`Acme report\n\n${EXPECTED_TEXT}`);
  });

  it('preserves a table cell that repeats at the top of every page', async () => {
    const createRow = (y, id) => [id, 'Open', 'Vim', 'Linux'].map((text, i) => [60 + 100 * i, y, text]);
    const pages = ['A', 'B', 'C'].map((id) => [...createRow(100, `${id}a`), ...createRow(125, `${id}b`)]);
    expect((await readText('a.pdf', createPdf(pages))).match(/Open/g)).toHaveLength(6);
  });

  it('does not join list items or table cells', async () => {
    const texts = [
      ...createColumn(60, ['Tools', 'Vim', 'Emacs']),
      ...createColumn(60, ['Nano', 'Kate'], 200),
      ...createColumn(200, ['Linux', 'macOS'], 200),
    ];
    expect(await readText('a.pdf', createPdf([texts]))).toBe('Tools\nVim\nEmacs\n\nNano\nLinux\nKate\nmacOS');
  });

  it('reports a page without text in a notice', async () => {
    expect(await readContent('a.pdf', createPdf([[], [[60, 100, 'Hello.']]]))).toMatchObject({
      documents: [{ text: 'Hello.', pageStarts: [0, 0] }],
      notices: [expect.stringContaining('a.pdf, page 1: no text')],
    });
  });
});

it.each([
  ['a.pdf', createPdf([[]]), 'seems to be scanned'],
  ['a.pdf', createPdf([[[60, 100, 'Hello.']]], ENCRYPTION_TRAILER), 'is encrypted'],
  ['a.pdf', 'Hello.', 'is damaged, or is not a PDF'],
  ['a.docx', Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'protected by a password'],
  ['a.xlsx', 'a,b', 'is damaged'],
  ['a.xlsx', createDocx(''), 'cannot be read as a workbook'],
])('reports the file name and cause for an unreadable %s (%#)', async (name, content, cause) => {
  expect(await readContent(name, content)).toMatchObject({
    documents: [],
    errors: [expect.stringMatching(`^${name} .*${cause}`)],
  });
});
