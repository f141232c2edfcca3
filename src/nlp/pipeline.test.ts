import { beforeAll, expect, it, vi } from 'vitest';
import { getDocumentKey } from '../text/document.ts';
import { createMemoryVectorStore } from './encoder/memory-store.fixture.ts';
import {
  createType,
  loadModel,
  SAMPLE_DOCUMENTS as documents,
  SAMPLE_SUPERVISION as supervision,
} from './pipeline.fixture.ts';
import { Pipeline } from './pipeline.ts';

const settings = { ...supervision, threshold: 0.2 };
const store = createMemoryVectorStore();
let model, prepared;

const createPipeline = (options) => new Pipeline({ documents, model, store, ...options });

function createRecordingTask() {
  const events = [];
  return { events, onEvent: (event) => events.push(event) };
}

beforeAll(async () => {
  model = await loadModel();
  prepared = createPipeline();
  await prepared.prepare();
});

const CALLS = {
  getTermUsage: (pipeline) => pipeline.getTermUsage('Linux'),
  suggest: (pipeline) => pipeline.suggest(supervision, { count: 20 }),
  expand: (pipeline) => pipeline.expand(supervision, { count: 5, ranker: 'nese' }),
  discover: (pipeline) => pipeline.discover(supervision, {}),
  tagDocuments: (pipeline) => pipeline.tagDocuments(settings, documents.slice(0, 20)),
  previewText: (pipeline) => pipeline.previewText(settings, 'MariaDB crashes on Debian.'),
};

it.each(Object.keys(CALLS))(
  'returns the same from %s as a first call as after preparation',
  async (method) => {
    expect(await CALLS[method](createPipeline())).toEqual(await CALLS[method](prepared));
  },
);

it('runs each stage once for concurrent first calls', async () => {
  const onStatus = vi.fn();
  const pipeline = createPipeline({ onStatus });
  const results = await Promise.all(Object.values(CALLS).map((call) => call(pipeline)));
  expect(results).toEqual(await Promise.all(Object.values(CALLS).map((call) => call(prepared))));
  expect(onStatus.mock.calls.map(([{ isPrepared }]) => isPrepared)).toEqual([false, true]);
});

it('emits a provisional round from startReview before the corpus is encoded, and ends prepared', async () => {
  const log = [];
  const pipeline = createPipeline({
    onStatus: ({ isPrepared }) => log.push(isPrepared ? 'prepared' : 'embedded'),
  });
  const onEvent = ({ kind, round }) => round && log.push([kind, round.rows.length, round.isProvisional]);
  await pipeline.startReview(supervision, { count: 20 }, { onEvent });
  expect(log).toEqual(['embedded', ['round', 20, true], 'embedded', 'prepared']);
  expect(await pipeline.suggest(supervision, { count: 20, allowProvisional: true })).toEqual(
    await CALLS.suggest(prepared),
  );
});

it('resumes after an abort without encoding a sentence twice', async () => {
  const { encoder } = model;
  const encodeWords = vi.fn((sentences) => encoder.encodeWords(sentences));
  const pipeline = createPipeline({
    model: { ...model, encoder: { info: encoder.info, encodeWords } },
    store: createMemoryVectorStore(),
  });
  const suggest = () => pipeline.suggest(supervision, { count: 20, allowProvisional: true });
  const expand = (source, task) => source.expand(supervision, { count: 20, ranker: 'cosine' }, task);
  expect((await suggest()).rows).toHaveLength(20);
  const controller = new AbortController();
  const onEvent = ({ done }) => done > 0 && controller.abort();
  await expect(expand(pipeline, { signal: controller.signal, onEvent })).rejects.toThrow('aborted');
  expect((await suggest()).isProvisional).toBe(true);
  expect(await expand(pipeline)).toEqual(await expand(prepared));
  const encoded = encodeWords.mock.calls.flat(2).map((words) => words.join(''));
  expect(new Set(encoded).size).toBe(encoded.length);
});

it('reports a seed that never occurs, and still ranks with it', async () => {
  const task = createRecordingTask();
  const types = [createType('db', ['MySQL database server'])];
  const { rows } = await prepared.suggest({ types, decisions: [] }, { count: 10 }, task);
  expect(task.events).toContainEqual({ kind: 'absentSeeds', seeds: ['MySQL database server'] });
  expect(rows.map(({ term }) => term)).toContain('PostgreSQL server');
});

it('rejects invalid types before it indexes the corpus', async () => {
  const task = createRecordingTask();
  await expect(createPipeline().train({ types: [], decisions: [] }, task)).rejects.toThrow(
    'There are no types',
  );
  expect(task.events).toEqual([]);
});

it('keeps the active tagger and its predictions for equal supervision, previews and aborted training', async () => {
  const pipeline = createPipeline();
  const countTagged = async () => (await pipeline.countMentions(settings))?.taggedDocumentCount;
  const changed = { ...settings, decisions: [{ term: 'MariaDB', typeId: 'database', answer: 'accept' }] };
  expect(await countTagged()).toBeUndefined();
  await pipeline.tagCorpus(settings);
  await pipeline.train(structuredClone(supervision));
  await pipeline.previewText(changed, 'MariaDB');
  await pipeline.evaluate(changed, undefined);
  await expect(pipeline.train(changed, { signal: AbortSignal.abort() })).rejects.toThrow('aborted');
  expect(await countTagged()).toBe(documents.length);
  await pipeline.train(changed);
  expect(await countTagged()).toBe(0);
});

it('trains the open and the closed tagger once for concurrent previews', async () => {
  const pipeline = createPipeline();
  const train = vi.spyOn(await pipeline.preparation.getTrainer(), 'train');
  await Promise.all(
    ['Vim', 'Vim hangs', 'Vim hangs on Linux'].map((text) => pipeline.previewText(settings, text)),
  );
  expect(train).toHaveBeenCalledTimes(2);
});

it('scores a tagger against the marked mentions of test documents', async () => {
  const document = documents.find(({ text }) => text.includes('Ubuntu'));
  const start = document.text.indexOf('Ubuntu');
  const key = getDocumentKey(document);
  const correction = {
    document: key,
    start,
    end: start + 6,
    text: 'Ubuntu',
    typeId: 'database',
    answer: 'accept',
  };
  const { confusion } = await prepared.evaluate(
    { ...settings, testDocumentKeys: [key], corrections: [correction] },
    undefined,
  );
  expect(confusion.filter(({ gold }) => gold === 'database').map(({ count }) => count)).toEqual([1]);
  expect(confusion).not.toContainEqual(expect.objectContaining({ gold: 'database', predicted: 'database' }));
});
