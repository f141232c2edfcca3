import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { buildCuratedLists } from '../../project/curated-lists.ts';
import { readTypes } from '../types/read-types.ts';
import { TERM_WRITERS } from './terms.ts';

const writeTermsCsv = (lists) => [...TERM_WRITERS['terms-csv'](lists)].join('');
const writeTermsJson = (lists) => [...TERM_WRITERS['terms-json'](lists)].join('');

const buildLists = (seeds, overrides = {}) =>
  buildCuratedLists(
    { types: [{ id: 't', name: 'thing', seeds }], decisions: [], unreviewed: [], ...overrides },
    [],
  );
const parseTypesJson = (json) => readTypes({ name: 't.json', bytes: Buffer.from(json) });
const exportTermCell = (term) => Papa.parse(writeTermsCsv(buildLists([term])), { header: true }).data[0].term;

it.each(['=1+1', '@cmd', '-20°C', '1.10', '007', '3/4', '70%', '1e5', 'SEPT2', 'true'])(
  'prefixes %s with an apostrophe in CSV',
  (term) => expect(exportTermCell(term)).toBe(`'${term}`),
);

it.each(['C++', 'a, "b"', 'Zoë', 'MariaDB', 'Octave', '2019', '200 µl'])(
  'writes %s unchanged in CSV',
  (term) => expect(exportTermCell(term)).toBe(term),
);

it('writes a types file that round-trips with preferred names as seeds and without unreviewed terms', () => {
  const groups = [['Zoe Smith', 'Zoë']];
  const decisions = [
    { term: 'Zoë', typeId: 't', answer: 'accept' },
    { term: 'no', typeId: 't', answer: 'reject' },
  ];
  const lists = buildLists(['1.10'], { decisions, groups, unreviewed: [{ term: 'maybe', typeId: 't' }] });
  expect(parseTypesJson(writeTermsJson(lists))).toEqual({
    types: [{ id: 'thing', name: 'thing', description: '', seeds: ['1.10', 'Zoe Smith'] }],
    groups,
  });
  expect(writeTermsCsv(lists)).toContain('thing,Zoe Smith,accepted,Zoë\r\nthing,maybe,unreviewed,');
});

it('preserves a split variant group through export and import', () => {
  const project = {
    types: [{ id: 't', name: 'thing', seeds: ['hooks'] }],
    decisions: [],
    unreviewed: [],
    groups: [['hook']],
  };
  expect(parseTypesJson(writeTermsJson(buildCuratedLists(project, [['hook', 'hooks']]))).groups).toEqual([
    ['hooks'],
  ]);
});

it('rejects a types file that puts a term in two groups', () => {
  const json = JSON.stringify([{ name: 'thing', seeds: ['a1'], variants: { a1: ['pg'], b1: ['pg'] } }]);
  expect(() => parseTypesJson(json)).toThrow('"pg" is a variant of both "a1" and "b1"');
});

function exportTerms(format, lists) {
  const warnings = [];
  return {
    text: [...TERM_WRITERS[format](lists, (...warning) => warnings.push(warning))].join(''),
    warnings,
  };
}

it('writes a string pattern for every term, and a token pattern only for case-insensitive, space-tokenized terms', () => {
  const lines = exportTerms('spacy', buildLists(['CO', 'Objective-C', 'Red Hat']))
    .text.trim()
    .split('\n');
  expect(lines.map((line) => JSON.parse(line).pattern)).toEqual([
    'CO',
    'Objective-C',
    'objective-c',
    'Red Hat',
    [{ LOWER: 'red' }, { LOWER: 'hat' }],
  ]);
  expect(JSON.parse(lines[0])).toEqual({ label: 'thing', pattern: 'CO', id: 'CO', source: 'seed' });
});

it('writes a comment line per source in a gazetteer, and omits a term that starts with # with a warning', () => {
  const lists = buildLists(['#include', 'a\tb'], { unreviewed: [{ term: 'maybe', typeId: 't' }] });
  expect(exportTerms('gazetteer', lists)).toEqual({
    text: '# seed\na b\tthing\n# unreviewed\nmaybe\tthing\n',
    warnings: [[expect.stringContaining('left out'), '#include']],
  });
});
