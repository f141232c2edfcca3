import * as fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { DomUtils, parseDocument } from 'htmlparser2';
import { expect, it } from 'vitest';
import { getDocumentKey } from '../../text/document.ts';
import { MENTION_FORMATS } from './catalog.ts';
import {
  corpusArbitrary,
  createCorpus,
  parseJsonLines,
  PROPERTY_OPTIONS,
  exportCorpus,
} from './corpus.fixture.ts';

const assertProperty = (check) => fc.assert(fc.property(corpusArbitrary, check), PROPERTY_OPTIONS);
const getQuotes = ({ documents, mentions }) =>
  mentions.flatMap((documentMentions, i) =>
    documentMentions.map(({ start, end }) => documents[i].text.slice(start, end)),
  );
const sliceByCodePoints = (text, { start, end }) => [...text].slice(start, end).join('');
const removeWhitespace = (text) => text.replace(/\s/g, '');
const unzipTextFiles = (bytes) =>
  Object.fromEntries(Object.entries(unzipSync(bytes)).map(([name, file]) => [name, strFromU8(file)]));

it('writes offsets in code points for span JSONL, Prodigy and Label Studio, and in UTF-16 code units for doccano', () =>
  assertProperty((corpus) => {
    const quotes = getQuotes(corpus);
    for (const format of ['spans', 'prodigy']) {
      const rows = parseJsonLines(exportCorpus(format, corpus).text);
      expect(rows.flatMap(({ text, spans }) => spans.map((span) => sliceByCodePoints(text, span)))).toEqual(
        quotes,
      );
    }
    const tasks = JSON.parse(unzipTextFiles(exportCorpus('label-studio', corpus).bytes)['tasks.json']);
    expect(
      tasks.flatMap(({ data, predictions }) =>
        predictions[0].result.map(({ value }) => [sliceByCodePoints(data.text, value), value.text]),
      ),
    ).toEqual(quotes.map((quote) => [quote, quote]));
    const rows = parseJsonLines(exportCorpus('doccano', corpus).text);
    expect(rows.flatMap(({ text, label }) => label.map(([start, end]) => text.slice(start, end)))).toEqual(
      quotes,
    );
  }));

it('writes Prodigy tokens that concatenate to the text and align with the spans', () =>
  assertProperty((corpus) => {
    for (const { text, tokens, spans } of parseJsonLines(exportCorpus('prodigy', corpus).text)) {
      expect(tokens.map((token) => token.text + (token.ws ? ' ' : '')).join('')).toBe(text);
      expect(tokens.map((token) => sliceByCodePoints(text, token))).toEqual(
        tokens.map((token) => token.text),
      );
      for (const span of spans)
        expect([tokens[span.token_start].start, tokens[span.token_end].end]).toEqual([span.start, span.end]);
    }
  }));

it('preserves every non-whitespace character and every mention in token formats', () =>
  assertProperty((corpus) => {
    const quotes = getQuotes(corpus).map(removeWhitespace);
    const examples = JSON.parse(exportCorpus('gliner', corpus).text);
    expect(
      examples.flatMap(({ tokenized_text, ner }) =>
        ner.map(([first, last]) => tokenized_text.slice(first, last + 1).join('')),
      ),
    ).toEqual(quotes);
    const rows = parseJsonLines(exportCorpus('huggingface', corpus).text);
    expect(rows.flatMap(({ tokens }) => tokens).join('')).toBe(
      removeWhitespace(corpus.documents.map(({ text }) => text).join('')),
    );
    const taggedQuotes = [];
    for (const { tokens, ner_tags } of rows)
      ner_tags.forEach(
        (tag, i) => tag !== 'O' && taggedQuotes.push((tag[0] === 'I' ? taggedQuotes.pop() : '') + tokens[i]),
      );
    expect(taggedQuotes).toEqual(quotes);
  }));

it('splits Chinese text by character, and a hyphenated word at mention boundaries, in CoNLL', () => {
  const corpus = createCorpus('Vim-Linux works.\n在東京', [
    ['Vim', 'tool', 'seed'],
    ['Linux', 'operating system'],
    ['東京', 'tool', 'correction'],
  ]);
  expect(exportCorpus('conll', corpus).text.split('\n')).toEqual([
    '-DOCSTART- -X- O O',
    '',
    'Vim - reviewed-term B-tool',
    '- - - O',
    'Linux - predicted B-operating_system',
    'works - - O',
    '. - - O',
    '',
    '在 - - O',
    '東 - reviewed B-tool',
    '京 - reviewed I-tool',
    '',
    '',
  ]);
});

it.each(Object.keys(MENTION_FORMATS))('distinguishes reviewed from predicted mentions in %s', (format) => {
  const exportWithSource = (source) => {
    const { bytes, text } = exportCorpus(format, createCorpus('Use Vim.', [['Vim', 'tool', source]]));
    return text.startsWith('PK') ? unzipTextFiles(bytes) : text;
  };
  expect(exportWithSource('correction')).not.toEqual(exportWithSource('model'));
  expect(exportWithSource('accepted')).not.toEqual(exportWithSource('model'));
});

it('marks only test documents as completed in Prodigy and Label Studio', () => {
  const corpus = createCorpus('Use Vim.', [['Vim', 'tool', 'correction']]);
  const testCorpus = {
    ...corpus,
    supervision: { ...corpus.supervision, testDocumentKeys: [getDocumentKey(corpus.documents[0])] },
  };
  const states = [corpus, testCorpus].map((input) => [
    parseJsonLines(exportCorpus('prodigy', input).text)[0].answer,
    Object.keys(JSON.parse(unzipTextFiles(exportCorpus('label-studio', input).bytes)['tasks.json'])[0]),
  ]);
  expect(states).toEqual([
    [undefined, ['data', 'predictions']],
    ['accept', ['data', 'annotations']],
  ]);
});

it('preserves overlapping mentions in GLiNER and HTML, and omits them with a warning in IOB2', () => {
  const corpus = createCorpus('Use Red Hat Linux.', [['Hat'], ['Red Hat Linux', 'operating system']]);
  expect(JSON.parse(exportCorpus('gliner', corpus).text)[0].ner).toEqual([
    [1, 3, 'operating system'],
    [2, 2, 'tool'],
  ]);
  expect(exportCorpus('html', corpus).text).toMatch(/Overlapping these: <mark[^>]*>Hat</);
  const { text, warnings } = exportCorpus('huggingface', corpus);
  expect(parseJsonLines(text)[0].ner_tags.map((tag) => tag[0])).toEqual(['O', 'B', 'I', 'I', 'O']);
  expect(warnings).toEqual([expect.stringMatching(/overlap .* left out \(1\): "d"/)]);
});

it('replaces a lone surrogate without shifting offsets, and warns with the document id', () => {
  const { text, warnings } = exportCorpus('spans', createCorpus('\ud83d 😀 Vim', [['Vim']]));
  expect(parseJsonLines(text)).toMatchObject([{ text: '\ufffd 😀 Vim', spans: [{ start: 4, end: 7 }] }]);
  expect(warnings).toEqual([expect.stringContaining('"d"')]);
});

it('gives each brat document a unique file name inside the output directory', () => {
  const corpus = createCorpus('😀 Red\r\nHat', [['Red\r\nHat', 'operating system']]);
  const ids = ['../a/b.txt', 'A_B', 'a_b', 'CON', ''];
  const files = unzipTextFiles(
    exportCorpus('brat', {
      ...corpus,
      documents: ids.map((id) => ({ ...corpus.documents[0], id })),
      mentions: ids.map(() => corpus.mentions[0]),
    }).bytes,
  );
  expect(Object.keys(files).filter((name) => name.endsWith('.txt'))).toEqual(
    ['a_b', 'A_B_2', 'a_b_3', '_CON', 'unnamed'].map((name) => `${name}.txt`),
  );
  expect(files['a_b.ann']).toBe('T1\toperating_system 2 5;7 10\tRed Hat\nA1\tStatus T1 predicted\n');
});

it('preserves the text in the HTML report, and escapes markup in documents, ids and type names', () => {
  const { findAll, textContent } = DomUtils;
  const findElements = (page, name) => findAll((element) => element.name === name, page.children);
  assertProperty((corpus) => {
    const articles = findElements(parseDocument(exportCorpus('html', corpus).text), 'article');
    expect(articles.map((article) => textContent(findElements(article, 'p')))).toEqual(
      corpus.documents.map(({ text }) => text),
    );
    expect(articles.flatMap((article) => findElements(article, 'mark').map(textContent))).toEqual(
      getQuotes(corpus),
    );
  });
  const markup = '"></style><script>alert(1)</script>';
  const corpus = {
    ...createCorpus(markup, [['<script>', markup]], { id: markup }),
    supervision: { types: [{ id: 't', name: markup }] },
  };
  const page = parseDocument(exportCorpus('html', corpus).text);
  expect(findElements(page, 'script')).toEqual([]);
  expect(findElements(page, 'mark').at(-1).attribs['data-type']).toBe(markup);
});
