import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { buildCuratedLists } from '../../project/curated-lists.ts';
import { getTermKey } from '../../text/term.ts';
import { readDocuments } from '../documents/files.fixture.ts';
import { readTypes } from '../types/read-types.ts';
import { MENTION_FORMATS, TERM_FORMATS } from './catalog.ts';
import { corpusArbitrary, PROPERTY_OPTIONS, TYPES, WORDS, exportCorpus } from './corpus.fixture.ts';
import { TERM_WRITERS } from './terms.ts';

async function exportAndImport(format, corpus, options?) {
  const file = { name: MENTION_FORMATS[format].fileName, bytes: exportCorpus(format, corpus).bytes };
  const { documents, errors } = await readDocuments(file, options);
  expect(errors).toEqual([]);
  return documents;
}

const assertProperty = (check) => fc.assert(fc.asyncProperty(corpusArbitrary, check), PROPERTY_OPTIONS);
const toSpans = (mentions, mapLabel = (label) => label) =>
  mentions.map(({ start, end, label }) => ({ start, end, label: mapLabel(label) }));
const replaceSpaces = (label) => label.replaceAll(' ', '_');
const removeWhitespace = (text) => text.replace(/\s/g, '');

it.each(['spans', 'prodigy', 'doccano', 'label-studio'])(
  'round-trips ids, text, metadata and spans through %s',
  (format) =>
    assertProperty(async (corpus) => {
      const documents = corpus.documents.map((document) => ({ ...document, meta: { team: '東京' } }));
      expect(await exportAndImport(format, { ...corpus, documents })).toMatchObject(
        documents.map((document, i) => ({ ...document, spans: toSpans(corpus.mentions[i]) })),
      );
    }),
);

it('round-trips text and spans through brat', () =>
  assertProperty(async (corpus) => {
    expect((await exportAndImport('brat', corpus)).map(({ text, spans }) => ({ text, spans }))).toEqual(
      corpus.documents.map(({ text }, i) => ({ text, spans: toSpans(corpus.mentions[i], replaceSpaces) })),
    );
  }));

it.each(['conll', 'huggingface', 'gliner'])(
  'round-trips text and spans, except whitespace, through %s',
  (format) =>
    assertProperty(async (corpus) => {
      const getContents = (documents, spans) => ({
        text: removeWhitespace(documents.map(({ text }) => text).join('')),
        quotes: documents.flatMap(({ text }, i) =>
          spans[i].map(({ start, end, label }) => [
            removeWhitespace(text.slice(start, end)),
            replaceSpaces(label),
          ]),
        ),
      });
      const imported = await exportAndImport(format, corpus);
      expect(
        getContents(
          imported,
          imported.map(({ spans }) => spans),
        ),
      ).toEqual(getContents(corpus.documents, corpus.mentions));
    }),
);

it('round-trips ids and words through a workbook', () =>
  assertProperty(async (corpus) => {
    const getIdAndWords = ({ id, text }) => [id, text.trim().split(/\s+/)];
    const imported = await exportAndImport('documents-xlsx', corpus, {
      textColumns: ['text'],
      idColumn: 'id',
    });
    expect(imported.map(getIdAndWords)).toEqual(corpus.documents.map(getIdAndWords));
  }));

const termArbitrary = fc
  .array(fc.constantFrom(...WORDS.filter((word) => word !== '.'), 'a,b', 'Red Hat', 'CO'), {
    minLength: 1,
    maxLength: 2,
  })
  .map((words) => words.join(' '));

it.each(Object.keys(TERM_FORMATS))('round-trips terms through %s', (format) =>
  fc.assert(
    fc.property(fc.uniqueArray(termArbitrary, { minLength: TYPES.length, selector: getTermKey }), (terms) => {
      const types = TYPES.map((type, i) => ({
        ...type,
        seeds: terms.filter((_, k) => k % TYPES.length === i),
      }));
      const lists = buildCuratedLists(
        { types, decisions: [], unreviewed: [{ term: 'maybe', typeId: 'tool' }] },
        [],
      );
      const bytes = Buffer.from([...TERM_WRITERS[format](lists, () => {})].join(''));
      const getSeedsByName = (entityTypes) =>
        Object.fromEntries(entityTypes.map(({ name, seeds }) => [name, seeds.toSorted()]));
      expect(getSeedsByName(readTypes({ name: TERM_FORMATS[format].fileName, bytes }).types)).toEqual(
        getSeedsByName(types),
      );
    }),
    PROPERTY_OPTIONS,
  ),
);
