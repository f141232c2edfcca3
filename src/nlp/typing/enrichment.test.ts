import { expect, it } from 'vitest';
import { range } from '../../lib/collections.ts';
import { enrichTypes, type EnrichmentInput } from './enrichment.ts';
import { createTerm, createUnitVector } from './terms.fixture.ts';

const directions = { tool: createUnitVector(), city: createUnitVector(), noise: createUnitVector() };
const createTerms = (label, count) => range(count).map((i) => createTerm(`${label} ${i}`, directions[label]));
const candidates = [...createTerms('tool', 40), ...createTerms('city', 5), ...createTerms('noise', 200)];
const createInput = (label, rejected = []): EnrichmentInput => ({
  members: candidates.filter(({ key }) => key === `${label} 0`),
  variants: [],
  rejected,
  direction: directions[label],
  weights: directions[label].map((value) => 12 * value),
});
const getTermKeys = ({ pseudoLabeledTerms }) => pseudoLabeledTerms.map(({ term }) => term.key).sort();

it('assigns each candidate to its type, and gives the more frequent type the higher bias', () => {
  const [tool, city] = enrichTypes(candidates, [createInput('tool'), createInput('city')], 4);
  expect(getTermKeys(city)).toEqual(['city 1', 'city 2', 'city 3', 'city 4']);
  expect(getTermKeys(tool)).toEqual(range(4).map(() => expect.stringMatching(/^tool [1-9]/)));
  expect(tool.bias - city.bias).toBeGreaterThan(1);
});

it('never pseudo-labels a term with a type that it was rejected for', () => {
  const rejected = candidates.filter(({ key }) => key === 'city 1');
  expect(getTermKeys(enrichTypes(candidates, [createInput('city', rejected)], 1000)[0])).not.toContain(
    'city 1',
  );
});
