import * as fc from 'fast-check';
import { MENTION_WRITERS } from './mentions.ts';
import { createWarningCollector } from './warnings.ts';

export const PROPERTY_OPTIONS = { seed: 8, numRuns: 60 };

export const TYPES = ['tool', 'operating system', '版本'].map((name) => ({
  id: name,
  name,
  description: '',
  seeds: [],
}));

export const WORDS = [
  'Vim',
  'node.js',
  'C++',
  '1.10',
  '=A1',
  '😀',
  '👩‍👩‍👧',
  'e\u0301te\u0301',
  '東京都',
  '𠮷野家',
  'שלום',
  'a-b',
  '<b>',
  '"q"',
  "it's",
  '.',
];
const SEPARATORS = [' ', ' ', '', '\r\n', '\n', '  ', '\t', '. ', '\u00a0'];
const SOURCES = ['correction', 'seed', 'accepted', 'pattern', 'model'];

const segmentArbitrary = fc.record({
  words: fc.array(fc.tuple(fc.constantFrom(...WORDS), fc.constantFrom(...SEPARATORS)), {
    minLength: 1,
    maxLength: 2,
  }),
  label: fc.option(fc.constantFrom(...TYPES.map(({ name }) => name)), { freq: 2 }),
  source: fc.constantFrom(...SOURCES),
});

/** Random corpora whose mentions never overlap, but may be adjacent, lie inside a word, or span a line break. */
export const corpusArbitrary = fc
  .array(fc.array(segmentArbitrary, { minLength: 1, maxLength: 8 }), { minLength: 1, maxLength: 3 })
  .map((segmentsByDocument) => {
    const mentions = segmentsByDocument.map(() => []);
    const documents = segmentsByDocument.map((segments, i) => {
      let text = '';
      for (const { words, label, source } of segments) {
        const start = text.length;
        text += words.flat().join('');
        if (label)
          mentions[i].push({ start, end: text.length - words.at(-1)[1].length, label, score: 0.5, source });
      }
      return { id: `d${i}`, text, meta: {}, spans: [] };
    });
    return { documents, mentions, supervision: { types: TYPES } };
  });

/**
 * Creates a one-document corpus with a mention at the first occurrence of each `[quote, label, source]` in `quotes`.
 */
export function createCorpus(text, quotes, documentOverrides = {}) {
  const mentions = quotes.map(([quote, label = 'tool', source = 'model']) => {
    const start = text.indexOf(quote);
    return { start, end: start + quote.length, label, score: 0.5, source };
  });
  return {
    documents: [{ id: 'd', text, meta: {}, spans: [], ...documentOverrides }],
    mentions: [mentions],
    supervision: { types: TYPES },
  };
}

export function exportCorpus(format, corpus) {
  const { warn, getMessages } = createWarningCollector();
  const bytes = Buffer.concat([...MENTION_WRITERS[format](corpus, warn)].map((chunk) => Buffer.from(chunk)));
  return { bytes, text: bytes.toString(), warnings: getMessages() };
}

export const parseJsonLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
