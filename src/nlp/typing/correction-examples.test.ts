import { beforeAll, expect, it } from 'vitest';
import { removeTypeExamples } from '../../project/supervision-filters.ts';
import { getDocumentKey, MIN_SCORE } from '../../text/document.ts';
import { PATTERN_PRESETS } from '../../text/patterns.ts';
import { createMemoryVectorStore } from '../encoder/memory-store.fixture.ts';
import { computeTaggingScores } from '../evaluation/metrics.ts';
import {
  createDocument,
  createTestPipeline,
  createType,
  formatMentions,
  loadModel,
  readSampleLines,
  SAMPLE_DOCUMENTS as documents,
  SAMPLE_SUPERVISION as supervision,
} from '../pipeline.fixture.ts';
import { predictMentionsInRange } from './range-predictions.ts';

const goldSpans = readSampleLines('answers.jsonl').map(({ spans }) =>
  spans.map(([start, end, label]) => ({ start, end, label })),
);
const store = createMemoryVectorStore();
let model, pipeline, train;

const createCorrections = (count) =>
  documents.slice(0, count).flatMap((document, i) =>
    goldSpans[i].map(({ start, end, label }) => ({
      document: getDocumentKey(document),
      start,
      end,
      text: document.text.slice(start, end),
      typeId: label,
      answer: 'accept',
    })),
  );
const tagHeldOut = async (trainingSupervision, trainTagger = train) =>
  (await trainTagger(trainingSupervision)).findMentions(documents.slice(150));
const computeF1 = async (trainingSupervision) =>
  computeTaggingScores(
    goldSpans.slice(150),
    await tagHeldOut(trainingSupervision),
    supervision.types.map(({ name }) => name),
  ).f1;

beforeAll(async () => {
  model = await loadModel();
  ({ pipeline, train } = createTestPipeline({ documents, model, store }));
});

it('tags other documents better after corrections', async () => {
  expect(await computeF1({ ...supervision, corrections: createCorrections(150) })).toBeGreaterThan(
    (await computeF1(supervision)) + 0.05,
  );
});

it('learns nothing from the labels of test documents', async () => {
  const testDocumentKeys = documents.slice(0, 50).map(getDocumentKey);
  expect(await tagHeldOut({ ...supervision, testDocumentKeys, corrections: createCorrections(50) })).toEqual(
    await tagHeldOut({ ...supervision, testDocumentKeys }),
  );
});

it('lowers the score of a term elsewhere after one of its mentions is removed', async () => {
  const index = documents.findIndex(({ text }) => text.includes('MariaDB'));
  const start = documents[index].text.indexOf('MariaDB');
  const removal = {
    document: getDocumentKey(documents[index]),
    start,
    end: start + 7,
    text: 'MariaDB',
    typeId: 'database',
    answer: 'reject',
  };
  const getScore = async (trainingSupervision) =>
    (
      await (
        await train(trainingSupervision)
      ).findMentions([createDocument('We moved to MariaDB.')], MIN_SCORE)
    )[0][0]?.score ?? 0;
  expect(await getScore({ ...supervision, corrections: [removal] })).toBeLessThan(
    (await getScore(supervision)) - 0.2,
  );
});

it('gives the same mentions after a type’s examples are removed as if it never had any', async () => {
  const decisions = [{ term: 'MariaDB', typeId: 'database', answer: 'accept' }];
  const corrections = createCorrections(50).filter(({ typeId }) => typeId === 'database');
  await train({ ...supervision, decisions, corrections });
  const withoutSeeds = {
    ...supervision,
    types: supervision.types.map((type) => (type.id === 'database' ? { ...type, seeds: [] } : type)),
  };
  expect(
    await tagHeldOut(removeTypeExamples({ ...supervision, decisions, corrections }, ['database'])),
  ).toEqual(await tagHeldOut(withoutSeeds, createTestPipeline({ documents, model, store }).train));
});

it('marks the matches of a pattern, unless the term was rejected or lies in a listed one', async () => {
  const types = [
    ...supervision.types,
    { id: 'cve', name: 'advisory', description: '', seeds: [], patterns: [PATTERN_PRESETS['CVE ids']] },
  ];
  const decisions = [
    { term: 'CVE-1999-0001', typeId: 'cve', answer: 'reject' },
    { term: 'CVE-2000-0002 Scanner', typeId: 'application', answer: 'accept' },
  ];
  const text = 'Ubuntu has CVE-2031-12345 and CVE-1999-0001, says CVE-2000-0002 Scanner.';
  const [mentions] = await (await train({ types, decisions })).findMentions([createDocument(text)]);
  expect(
    formatMentions(
      text,
      mentions.filter(({ label }) => label === 'advisory'),
    ),
  ).toEqual(['CVE-2031-12345: advisory']);
});

it('predicts the same mentions for a range of a long line as for the whole line', async () => {
  const document = createDocument(
    documents
      .slice(0, 40)
      .map(({ text }) => text.replace('\n', '. '))
      .join(' '),
  );
  const tagger = await train(supervision);
  const [whole] = await tagger.findMentions([document], MIN_SCORE);
  const part = { start: whole[40].start + 1, end: whole[60].start + 1 };
  expect(await predictMentionsInRange(tagger, document, part)).toEqual(whole.slice(40, 61));
});

it('previews a zero-shot type in a text, though the corpus has no term of that type', async () => {
  const settings = { ...supervision, types: [...supervision.types, createType('vegetable')], threshold: 0.2 };
  const text = 'I was peeling carrots when Firefox crashed.';
  const { open, closed } = await pipeline.previewText(settings, text);
  expect(formatMentions(text, open)).toEqual(
    expect.arrayContaining(['carrots: vegetable', 'Firefox: application']),
  );
  expect(closed.map(({ label }) => label)).not.toContain('vegetable');
});
