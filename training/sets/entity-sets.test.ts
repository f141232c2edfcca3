import { expect, it } from 'vitest';
import { extractLabeledSentences } from '../../bench/data.ts';
import { range } from '../../src/lib/collections.ts';
import { createSeededRandom } from '../../src/lib/random.ts';
import { collectSets, DEFAULT_FILTER, filterSets, sampleSeeds } from './entity-sets.ts';
import { collectLabeledTerms } from './term-labels.ts';

const createDocument = (text, label) => ({
  text,
  spans: label ? [{ start: 0, end: text.length, label }] : [],
});
const collectTerms = (...documents) => collectLabeledTerms(extractLabeledSentences(documents));

it('assigns a term its most frequent label only if that label covers 30% of its occurrences', () => {
  const terms = collectTerms(
    ...['city', 'city', 'person'].map((label) => createDocument('Paris', label)),
    ...['city', '', '', ''].map((label) => createDocument('Bath', label)),
  );
  expect(terms).toEqual([{ key: 'paris', label: 'city', count: 3 }]);
});

it('sums the counts of a linked entity’s terms, and adds the entity to each of its categories', () => {
  const terms = collectTerms(
    createDocument('Spurs', 'Q1'),
    createDocument('Tottenham', 'Q1'),
    createDocument('Tottenham', 'Q1'),
  );
  const memberships = [
    { entity: 'Q1', category: 'club' },
    { entity: 'Q2', category: 'club' },
    { entity: 'Q1', category: 'in London' },
  ];
  const expectedEntity = { keys: ['tottenham', 'spurs'], count: 3 };
  expect(collectSets(terms, memberships)).toEqual([
    { name: 'club', entities: [expectedEntity, { keys: [], count: 0 }] },
    { name: 'in London', entities: [expectedEntity] },
  ]);
});

it('filters sets by size and frequency, and samples seeds only from frequent entities', () => {
  const createSet = (name, frequentCount, rareCount) => ({
    name,
    entities: range(frequentCount + rareCount).map((i) => ({
      keys: [`${i}`],
      count: i < frequentCount ? 10 : 9,
    })),
  });
  const filter = { ...DEFAULT_FILTER, maxSize: 100, minCount: 10, minFrequentFraction: 0.9 };
  const sets = [
    createSet('valid', 18, 2),
    createSet('small', 9, 0),
    createSet('large', 101, 0),
    createSet('rare', 17, 3),
  ];
  expect(filterSets(sets, filter).map(({ name }) => name)).toEqual(['valid']);
  const seeds = sampleSeeds(createSet('mostly rare', 5, 50), filter, 5, createSeededRandom(1));
  expect(seeds.sort()).toEqual(['0', '1', '2', '3', '4']);
});
