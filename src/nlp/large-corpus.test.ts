import { beforeAll, expect, it } from 'vitest';
import { MIN_SCORE } from '../text/document.ts';
import { segmentText } from '../text/segment.ts';
import { createMemoryVectorStore } from './encoder/memory-store.fixture.ts';
import { NO_STORE } from './encoder/vector-store.ts';
import { createDocument, loadModel, SAMPLE_DOCUMENTS as documents } from './pipeline.fixture.ts';
import { Pipeline } from './pipeline.ts';

const SAMPLE_WORDS = 2000;
const settings = {
  types: [
    { id: 'os', name: 'operating system', description: '', seeds: ['Windows', 'Ubuntu'] },
    { id: 'browser', name: 'browser', description: '', seeds: ['Firefox'] },
  ],
  decisions: [],
  threshold: MIN_SCORE,
};

const store = createMemoryVectorStore();
/** The sentences that were passed to the encoder. */
const encoded = [];
let model;
const createPipeline = (options) =>
  new Pipeline({ documents, model, store, sampleWords: SAMPLE_WORDS, ...options });

beforeAll(async () => {
  const { encoder, weights } = await loadModel();
  model = {
    weights,
    encoder: {
      info: encoder.info,
      encodeTexts: (texts) => encoder.encodeTexts(texts),
      encodeWords(sentences) {
        encoded.push(...sentences.map((words) => words.join('').trim()));
        return encoder.encodeWords(sentences);
      },
    },
  };
});

it('trains on a sample, and encodes each remaining sentence once on request', async () => {
  const all = new Set(
    documents.flatMap(({ text }) => segmentText(text).map(({ words }) => words.join('').trim())),
  );
  encoded.length = 0;
  const pipeline = createPipeline({ store: createMemoryVectorStore() });
  await pipeline.train(settings);
  expect(encoded.length).toBeLessThan(all.size / 2);
  await pipeline.encodeRemaining();
  expect(encoded.toSorted()).toEqual([...all].sort());
  encoded.length = 0;
  await pipeline.tagCorpus(settings);
  expect(encoded).toEqual([]);
});

it('counts terms in the whole corpus, and finds a seed that the sample lacks', async () => {
  const [sampled, whole] = [createPipeline(), createPipeline({ sampleWords: Infinity })];
  const words = new Set(documents.flatMap(({ text }) => text.match(/(?<= )[A-Z][a-z]{3,}(?= )/g) ?? []));
  const seeds = [];
  for (const word of words) {
    const { count } = await whole.getTermUsage(word);
    expect([word, (await sampled.getTermUsage(word)).count]).toEqual([word, count]);
    if (count > 0) seeds.push(word);
  }
  const events = [];
  const { rows } = await sampled.suggest(
    { types: [{ ...settings.types[0], seeds }], decisions: [] },
    { count: 5 },
    { onEvent: (event) => events.push(event) },
  );
  expect(events).toContainEqual({ kind: 'absentSeeds', seeds: [] });
  expect(rows.map(({ score }) => score > 0)).toEqual(Array(5).fill(true));
});

it('encodes nothing on reopening, and only the new sentence after a document is added', async () => {
  await createPipeline().tagCorpus(settings);
  encoded.length = 0;
  await createPipeline().tagCorpus(settings);
  expect(encoded).toEqual([]);
  await createPipeline({ documents: [...documents, createDocument('Haiku boots in a second.')] }).tagCorpus(
    settings,
  );
  expect(encoded).toEqual(['Haiku boots in a second.']);
});

it('gives the same mentions for a range, for the corpus and after an abort, without a store', async () => {
  const long = createDocument(
    documents
      .map(({ text }) => text)
      .join('\n')
      .repeat(9),
  );
  const corpus = [...documents.slice(0, 50), long, createDocument(''), documents[50]];
  const pipeline = createPipeline({ documents: corpus, store: NO_STORE });
  const direct = await pipeline.tagDocuments(settings, corpus);
  expect(direct[50].at(-1).start).toBeGreaterThan(400_000);
  const start = direct[50].filter(({ start }) => start < 3000);
  expect(start.length).toBeGreaterThan(5);
  expect(await pipeline.predictRange(50, { start: 0, end: 3000 })).toEqual(start);

  const controller = new AbortController();
  const onEvent = ({ done }) => done > 0.3 && controller.abort();
  await expect(pipeline.precomputeMentions({ signal: controller.signal, onEvent })).rejects.toThrow(
    'aborted',
  );
  expect(await pipeline.tagCorpus(settings)).toEqual(direct);
});

it('refuses more than ten million words before it encodes any', async () => {
  encoded.length = 0;
  await expect(
    createPipeline({ documents: Array(11).fill(createDocument('a '.repeat(1e6))) }).prepare(),
  ).rejects.toThrow('11,000,000 words, and the limit is 10,000,000');
  expect(encoded).toEqual([]);
});
