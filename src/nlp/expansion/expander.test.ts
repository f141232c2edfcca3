import { beforeAll, describe, expect, it } from 'vitest';
import { range } from '../../lib/collections.ts';
import { createMemoryVectorStore } from '../encoder/memory-store.fixture.ts';
import {
  createDocument,
  createType,
  loadModel,
  SAMPLE_DOCUMENTS as documents,
  SAMPLE_SUPERVISION as supervision,
} from '../pipeline.fixture.ts';
import { loadWeights, Pipeline } from '../pipeline.ts';

const store = createMemoryVectorStore();
const getTerms = (suggestions) => suggestions.map(({ term }) => term);
let model, pipeline;

const createPipeline = (corpus) => new Pipeline({ documents: corpus, model, store });
const suggest = async (roundSupervision, count, source = pipeline) =>
  (await source.suggest(roundSupervision, { count })).rows;

beforeAll(async () => {
  model = await loadModel();
  pipeline = createPipeline(documents);
});

describe('on the sample', () => {
  it.each(['fast', 'other'])(
    'expands each type with terms of its kind, and none twice, with the %s weights',
    async (weightsName) => {
      const weights = await loadWeights(weightsName);
      const suggestions = await new Pipeline({ documents, model: { ...model, weights }, store }).expand(
        supervision,
        { count: 15, ranker: 'nese' },
      );
      const getTypeTerms = (id) => getTerms(suggestions.filter(({ typeId }) => typeId === id));
      expect(getTypeTerms('operating system')).toEqual(expect.arrayContaining(['Linux', 'Debian']));
      expect(getTypeTerms('database')).toEqual(expect.arrayContaining(['MariaDB', 'MongoDB']));
      expect(new Set(suggestions.map(({ term }) => term.toLowerCase())).size).toBe(6 * 15);
    },
  );

  it('never suggests a decided term or its variants for the same type again', async () => {
    const decisions = [];
    const suggested = [];
    for (let round = 0; round < 8; round++) {
      const suggestions = await suggest({ ...supervision, decisions }, 20);
      suggested.push(
        ...suggestions.flatMap(({ term, variants, typeId }) =>
          [term, ...variants].map((text) => `${text} ${typeId}`),
        ),
      );
      decisions.push(
        ...suggestions.map(({ term, typeId }, i) => ({ term, typeId, answer: i % 3 ? 'reject' : 'accept' })),
      );
    }
    expect(decisions).toHaveLength(160);
    expect(suggested.length).toBeGreaterThan(160);
    expect(new Set(suggested).size).toBe(suggested.length);
  });

  it('raises a score when a similar term is accepted, and lowers it when that term is rejected', async () => {
    const types = [createType('software', ['Firefox', 'Python'])];
    const getScoreAfter = async (...answers) => {
      const decisions = answers.map((answer) => ({ term: 'MySQL', typeId: 'software', answer }));
      return (await suggest({ types, decisions }, 400)).find(({ term }) => term === 'MariaDB').score;
    };
    const before = await getScoreAfter();
    expect(await getScoreAfter('accept')).toBeGreaterThan(before);
    expect(await getScoreAfter('reject')).toBeLessThan(before);
  });

  it('gives the evidence for a suggestion', async () => {
    const suggestions = await suggest(supervision, 120);
    const { typeId, nearest, runnerUpId } = suggestions.find(({ term }) => term === 'MariaDB');
    expect([typeId, nearest]).toEqual(['database', expect.arrayContaining(['MySQL'])]);
    expect(supervision.types.map(({ id }) => id).filter((id) => id !== typeId)).toContain(runnerUpId);
    expect(suggestions.filter(({ sharedWords }) => sharedWords.length > 0).length).toBeGreaterThan(60);
  });

  it('discovers a type that is left out, unless it is ignored or has been added', async () => {
    const others = { types: supervision.types.filter(({ id }) => id === 'device'), decisions: [] };
    const findSystemCluster = (clusters) => clusters.find((cluster) => cluster.includes('Ubuntu'));
    const cluster = findSystemCluster(await pipeline.discover(others, {}));
    expect(cluster).toContain('Debian');
    expect(findSystemCluster(await pipeline.discover(others, { excludedTerms: cluster }))).toBeUndefined();
    expect(
      findSystemCluster(await pipeline.discover({ types: [createType('new', cluster)], decisions: [] }, {})),
    ).toBeUndefined();
  });
});

it('tags the variants of a listed term, unless they are ungrouped', async () => {
  const text =
    'We train a support vector machine (SVM) on the logs. The SVM is quick. A random forest is slower.';
  const small = createPipeline([...documents.slice(0, 30), createDocument(text)]);
  const getSource = async (groups) => {
    const settings = {
      types: [createType('method', ['support vector machine'])],
      decisions: [],
      groups,
      threshold: 0.2,
    };
    const [mentions] = await small.tagDocuments(settings, [createDocument('The SVM is quick.')]);
    return mentions.find(({ start }) => start === 4)?.source;
  };
  expect(await getSource([])).toBe('seed');
  expect(await getSource([['SVM']])).not.toBe('seed');
});

it('keeps stack traces, markup, addresses and boilerplate out of the rounds', async () => {
  const noisy = range(150).map((i) =>
    createDocument(
      [
        `at org.acme.Db${i % 7}.connect(Db${i % 7}.java:${i})`,
        `<div class="postgresBox">${i}</div> https://mysql${i % 5}.example/Oracle www.mongo.example/x`,
        `Ticket ${i} was filed through the Zentrax Helpdesk Portal and is kept for ${i} days.`,
      ].join('\n'),
    ),
  );
  const round = getTerms(await suggest(supervision, 20, createPipeline([...documents, ...noisy])));
  expect(round).toHaveLength(20);
  expect(
    round.filter((term) => /acme|Db\d|div|postgresBox|example|Zentrax|Helpdesk|Portal|Ticket/i.test(term)),
  ).toEqual([]);
});

it('mines whole phrases and names that occur once, and leaves out fragments', async () => {
  const small = createPipeline(
    [
      'A Markov chain is simple. We fit the Markov chain with care, and the chain is short.',
      'It caused a denial of service. That denial of service was found by Ada Lovelace in May.',
    ].map((text) => createDocument(text)),
  );
  const texts = (await small.preparation.getIndex()).candidates.map(({ text }) => text);
  expect(texts).toEqual(expect.arrayContaining(['Markov chain', 'denial of service', 'Ada Lovelace']));
  for (const fragment of ['Markov', 'Ada', 'the', 'denial of', 'chain is'])
    expect(texts).not.toContain(fragment);
});

it.each(['Linux', 'of the', 'Linux and BSD'])(
  'suggests and discovers on the tiny corpus "%s"',
  async (text) => {
    const tiny = createPipeline([createDocument(text)]);
    const tinySupervision = { types: [createType('system', ['Linux'])], decisions: [] };
    expect(await suggest(tinySupervision, 20, tiny)).toEqual(
      text.includes('BSD')
        ? [expect.objectContaining({ term: 'BSD', score: expect.toSatisfy((score) => score > 0) })]
        : [],
    );
    expect(await tiny.discover(tinySupervision, {})).toEqual([]);
  },
);
