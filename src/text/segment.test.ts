import { expect, it } from 'vitest';
import { range } from '../lib/collections.ts';
import { createSeededRandom } from '../lib/random.ts';
import { alignSpanToWords } from './align-span.ts';
import { segmentText, getSpanText, splitWords } from './segment.ts';

const splitSentences = (text: string) => segmentText(text).map(({ words }) => getSpanText(words));

it.each([
  'C++',
  'C#',
  '.NET',
  'node.js',
  'v2.1.3',
  'CVE-2021-44228',
  'µl',
  '-20°C',
  '14,000',
  'Zoë',
  'std::map',
])('tokenizes %s as one word', (word) =>
  expect(splitWords(`Try ${word}, then ${word}.`)).toEqual([
    ' Try',
    ` ${word}`,
    ',',
    ' then',
    ` ${word}`,
    '.',
  ]),
);

it('splits a possessive from its noun, and Chinese text into characters', () => {
  expect(splitWords('Chrome’s 中文')).toEqual([' Chrome', "'s", ' 中', '文']);
});

it('ends a sentence at a line break and at a period, but not after an abbreviation or an initial', () => {
  expect(splitSentences('See Fig. A, e.g. Linux. Ask J. Doe!\r\nno stop\rlast')).toEqual([
    'See Fig. A, e.g. Linux.',
    'Ask J. Doe!',
    'no stop',
    'last',
  ]);
});

it('returns ordered offsets that cover all non-whitespace text', () => {
  const fragments = [
    'a',
    'Z',
    '9',
    '.',
    '-',
    '+',
    "'",
    ' ',
    ' ',
    '\n',
    '\r\n',
    '😀',
    'e\u0301',
    '中',
    'שלום',
    '%',
  ];
  const random = createSeededRandom(2);
  for (let trial = 0; trial < 300; trial++) {
    const text = range(30)
      .map(() => fragments[Math.floor(random() * fragments.length)])
      .join('');
    const covered = segmentText(text).flatMap(({ words, starts, ends }) =>
      words.map((word, i) => {
        expect(word.trim()).toBe(text.slice(starts[i], ends[i]).normalize('NFC'));
        return text.slice(starts[i], ends[i]);
      }),
    );
    expect(covered.join('')).toBe(text.replace(/\s/g, ''));
  }
});

it.each([
  ['whole words', 'Visual Studio', 'Use Visual Studio daily.'],
  ['a part of a word', 'Java', 'A Java-based tool'],
  ['words of two sentences', 'daily.\nA', 'Use Visual Studio daily. A Java-based tool'],
])('aligns a span over %s to the words of its sentence', (_, quote, sentence) => {
  const text = 'First.\nUse Visual Studio daily.\nA Java-based tool\nLast.';
  const start = text.indexOf(quote);
  const wordSpan = alignSpanToWords(text, segmentText(text), { start, end: start + quote.length });
  expect(getSpanText(wordSpan.words, wordSpan)).toBe(quote.replace('\n', ' '));
  expect(getSpanText(wordSpan.words)).toBe(sentence);
});

it('normalizes typographic quotes, soft hyphens, no-break spaces and combining accents', () => {
  expect(splitWords('“Zoe\u0308’s\u00a0soft\u00adware”')).toEqual(splitWords('"Zoë\'s software"'));
});

it('splits an overlong sentence, at punctuation if possible, without dropping words', () => {
  const getSentenceLengths = (text: string) => segmentText(text).map(({ words }) => words.length);
  expect(getSentenceLengths('word '.repeat(4500))).toEqual([2000, 2000, 500]);
  expect(getSentenceLengths('red apples, '.repeat(400))).toEqual([1002, 198]);
});
