import { beforeAll, expect, it } from 'vitest';
import { readTagger, writeTagger } from '../../formats/tagger/tagger-file.ts';
import { getDocumentKey } from '../../text/document.ts';
import { createTestPipeline, loadModel, SAMPLE_DOCUMENTS as sample } from '../pipeline.fixture.ts';
import { attachTagger, detachTagger } from './portable-tagger.ts';

const MARKERS = ['The zanzibarite quokka was moved to Vexmoor at dawn.', 'Quillfeather Ostrowick resigned'];
const corpus = [...sample.slice(0, 30), { id: 'marker', text: MARKERS.join('\n'), meta: {}, spans: [] }];
const createType = (name, ...seeds) => ({ id: name, name, description: '', seeds });
const supervision = {
  types: [
    createType('system', 'Windows', 'Linux', 'macOS'),
    createType('language', 'Python', 'Java'),
    createType('device'),
    { ...createType('version'), patterns: [String.raw`\d+(\.\d+)+`] },
  ],
  corrections: [
    {
      document: getDocumentKey(corpus[0]),
      start: 0,
      end: 3,
      text: corpus[0].text.slice(0, 3),
      typeId: 'language',
      answer: 'accept',
    },
  ],
  decisions: [
    { term: 'Android', typeId: 'system', answer: 'accept' },
    { term: 'Chrome', typeId: 'system', answer: 'reject' },
  ],
};

let encoder, trained, bytes;
beforeAll(async () => {
  const model = await loadModel();
  ({ encoder } = model);
  trained = await createTestPipeline({ documents: corpus, model }).train(supervision);
  const settings = { model: 'fast', threshold: 0.3, groups: [['macOS', 'OS X']] };
  bytes = Buffer.concat([...writeTagger(detachTagger(trained, settings))]);
});

const editHeader = (change) => {
  const end = bytes.indexOf('\n');
  const header = JSON.parse(bytes.subarray(0, end));
  change(header);
  return Buffer.concat([Buffer.from(JSON.stringify(header)), bytes.subarray(end)]);
};

it('gives exactly the mentions and types of the tagger that was exported', async () => {
  const stored = readTagger(bytes, 'file');
  expect(stored).toMatchObject({ model: 'fast', threshold: 0.3, groups: [['macOS', 'OS X']] });
  expect(stored.types).toEqual(trained.detector.classifier.types);
  const tagger = attachTagger(stored, encoder);
  const documents = sample.slice(25, 40);
  const mentions = await trained.findMentions(documents, 0.05);
  expect(mentions.flat().length).toBeGreaterThan(20);
  expect(await tagger.findMentions(documents, 0.05)).toEqual(mentions);
  const spanned = documents.map((document, i) => ({ ...document, spans: mentions[i] }));
  expect(await tagger.classifySpans(spanned)).toEqual(await trained.classifySpans(spanned));
});

it('contains the listed terms, but no other word of the corpus', () => {
  expect(trained.termIndex.byKey.has('quillfeather ostrowick')).toBe(true);
  const content = bytes.toString('latin1');
  expect(content).toContain('Android');
  expect(content).not.toMatch(/zanzibarite|quokka|vexmoor|quillfeather|ostrowick/i);
});

it('refuses another encoder', () => {
  const other = { ...encoder, info: { ...encoder.info, id: 'other' } };
  expect(() => attachTagger(readTagger(bytes, 'file'), other)).toThrow(
    /needs the encoder \w+-5, .* is other/,
  );
});

it.each([
  ['is not a tagger', () => Buffer.from('{"text": "Hello."}\n')],
  ['is not a tagger, or is cut short', () => bytes.subarray(0, 500)],
  ['the file is cut short', () => bytes.subarray(0, -100)],
  ['has format 99', () => editHeader((header) => (header.format = 99))],
  ['"types.0.rate"', () => editHeader((header) => delete header.types[0].rate)],
  ['a vector has the wrong length', () => editHeader((header) => header.types[0].name[1]--)],
])('rejects a damaged file with the message: %s', (message, content) => {
  expect(() => readTagger(content(), 'file')).toThrow(message);
});
