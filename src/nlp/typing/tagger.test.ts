import { beforeAll, describe, expect, it } from 'vitest';
import { createMemoryVectorStore } from '../encoder/memory-store.fixture.ts';
import {
  createDocument,
  createTestPipeline,
  createType,
  formatMentions,
  loadModel,
  SAMPLE_DOCUMENTS as documents,
  SAMPLE_SUPERVISION as supervision,
} from '../pipeline.fixture.ts';

const store = createMemoryVectorStore();
let model, train, tagger;

const trainOn = (corpus, types) =>
  createTestPipeline({ documents: corpus, model, store }).train({ types, decisions: [] });

beforeAll(async () => {
  model = await loadModel();
  ({ train } = createTestPipeline({ documents, model, store }));
  tagger = await train(supervision);
});

describe('on the sample', () => {
  it('tags seeds, unlisted terms and zero-shot types in new text', async () => {
    const text = '😀 Since 4.7.1 our code in JavaScript cannot reach MongoDB from Ubuntu.';
    expect(formatMentions(text, (await tagger.findMentions([createDocument(text)]))[0])).toEqual([
      '4.7.1: version',
      'JavaScript: programming language',
      'MongoDB: database',
      'Ubuntu: operating system',
    ]);
  });

  it('classifies every given span in order, even a part of a word or white space', async () => {
    const text = 'A Python-based tool for MariaDB';
    const spans = [
      [24, 31],
      [2, 8],
      [1, 2],
    ].map(([start, end]) => ({ start, end, label: 'ignored' }));
    const [typed] = await tagger.classifySpans([createDocument(text, spans)]);
    expect(formatMentions(text, typed)).toEqual([
      'MariaDB: database',
      'Python: programming language',
      expect.stringMatching(/^ : /),
    ]);
  });

  it('depends neither on the order of documents, types and seeds, nor on the other documents of the call', async () => {
    const types = supervision.types.map((type) => ({ ...type, seeds: type.seeds.toReversed() })).reverse();
    const other = await trainOn(documents.toReversed(), types);
    const together = await tagger.findMentions(documents.slice(0, 40));
    expect(await other.findMentions(documents.slice(30, 40))).toEqual(together.slice(30));
  });

  it.each([
    ['one type', [createType('os', ['Windows', 'Ubuntu', 'macOS'])], 'Linux: os'],
    ['only a name', [createType('operating system')], 'Linux: operating system'],
  ])('works with %s', async (_, types, expected) => {
    const text = 'The export is much slower on Linux.';
    const [mentions] = await (await train({ types, decisions: [] })).findMentions([createDocument(text)]);
    expect(formatMentions(text, mentions)).toEqual([expected]);
  });

  it('adds, renames and describes a zero-shot type without retraining the heads', async () => {
    const seen = supervision.types.filter(({ seeds }) => seeds.length > 0);
    const { report } = await train({ types: seen, decisions: [] });
    async function findPseudoSeeds(name, description) {
      const steps = [];
      const types = [...seen, { ...createType(name, [], description), id: 'new' }];
      const next = await train({ types, decisions: [] }, { onProgress: ({ step }) => steps.push(step) });
      expect(steps).not.toContain('train');
      expect(report.typingLoss).toBeDefined();
      expect(next.report.typingLoss).toBe(report.typingLoss);
      return next.report.unreviewedTerms.new;
    }
    const formats = await findPseudoSeeds('file format');
    const countShared = (terms) => terms.filter((term) => formats.includes(term)).length;
    expect(formats).toContain('PDF');
    expect(countShared(await findPseudoSeeds('thing'))).toBeLessThan(2);
    expect(countShared(await findPseudoSeeds('thing', 'a file format'))).toBeGreaterThan(5);
  });

  it('tags the last sentence of a long document like the first', async () => {
    const sentence = 'Since 4.7.1 our code in JavaScript cannot reach MongoDB.';
    const text = [sentence, ...documents.map(({ text }) => text), sentence].join('\n');
    const [[first], [all]] = [
      await tagger.findMentions([createDocument(sentence)]),
      await tagger.findMentions([createDocument(text)]),
    ];
    const shift = text.length - sentence.length;
    expect(first).toHaveLength(3);
    expect(all.slice(0, 3)).toEqual(first);
    expect(all.slice(-3)).toEqual(
      first.map((mention) => ({ ...mention, start: mention.start + shift, end: mention.end + shift })),
    );
  });
});

it('finds zero-shot types in a corpus of a few sentences', async () => {
  const texts = [
    'The bug appears in release 1.2.3 on Linux.',
    'After the upgrade the editor hangs on Ubuntu.',
    'Firefox shows a blank page on Windows.',
    'Chrome and Safari render the page well.',
    'Our scripts run nightly and report an error.',
  ];
  const types = [createType('browser'), createType('operating system')];
  const small = await trainOn(
    texts.map((text) => createDocument(text)),
    types,
  );
  const text = texts.join(' ');
  const marked = formatMentions(text, (await small.findMentions([createDocument(text)]))[0]);
  expect(marked).toEqual(
    expect.arrayContaining(['Firefox: browser', 'Safari: browser', 'Ubuntu: operating system']),
  );
  expect(marked.length).toBeLessThanOrEqual(8);
});

it.each(['Linux', 'of the'])('gives finite scores on the tiny corpus "%s"', async (text) => {
  const types = [createType('system', ['Linux']), createType('city')];
  const tiny = await trainOn([createDocument(text)], types);
  const [mentions] = await tiny.findMentions([createDocument('Linux')]);
  expect(formatMentions('Linux', mentions)).toEqual(['Linux: system']);
  expect(mentions[0].score).toBeLessThanOrEqual(1);
});
