import { describe, expect, it } from 'vitest';
import { createVariantIndex } from '../../project/variants.ts';
import type { TermFeatures } from '../spans/features.ts';
import { expandSets, assignCandidates } from './co-expansion.ts';
import { createCosineRanker, type Query } from './ranker.ts';

/** Returns a term whose vector is at the angle `degrees` on the unit circle. */
function createTerm(text, degrees): Partial<TermFeatures> {
  const angle = (degrees * Math.PI) / 180;
  return {
    key: text,
    text,
    count: 2,
    dedupedCount: 2,
    vector: Float32Array.of(Math.cos(angle), Math.sin(angle)),
  };
}

const [apple, red] = [createTerm('apple', 0), createTerm('red', 90)];
const [pear, orange, blue] = [createTerm('pear', 10), createTerm('orange', 40), createTerm('blue', 85)];
const allTerms = [apple, red, pear, orange, blue];
const createQuery = (member, ...rejected): Query => ({
  members: [member],
  variants: [],
  rejected,
  pseudoLabeledTerms: [],
});
const getGroupNames = (rankings) => rankings.map((ranking) => ranking.map(({ group }) => group.join('/')));
const getAssignedNames = (queries, candidates = allTerms, groups = []) =>
  getGroupNames(
    assignCandidates(createCosineRanker(candidates), queries, createVariantIndex(groups).getGroup, 5),
  );

describe('candidate assignment', () => {
  it('assigns a term only to the type with the highest score', () => {
    expect(getAssignedNames([createQuery(apple), createQuery(red)])).toEqual([['pear', 'orange'], ['blue']]);
  });

  it('assigns a term that one type rejected to another, and drops a term that all types rejected', () => {
    expect(getAssignedNames([createQuery(apple, orange, pear), createQuery(red, pear)])).toEqual([
      [],
      ['blue', 'orange'],
    ]);
  });

  it('returns a variant group once, at the rank of its best variant and with its preferred name first', () => {
    expect(
      getAssignedNames(
        [createQuery(apple), createQuery(red)],
        [...allTerms, createTerm('oranges', 88)],
        [['orange', 'oranges']],
      ),
    ).toEqual([['pear'], ['orange/oranges', 'blue']]);
  });

  it('omits a listed term from the group of its unlisted variant', () => {
    const apples = createTerm('apples', 5);
    expect(
      getAssignedNames(
        [createQuery(apple, apples), createQuery(red)],
        [apple, red, apples],
        [['apple', 'apples']],
      ),
    ).toEqual([[], ['apples']]);
  });
});

it("scores by SEType's mean cosine to the members and the terms that earlier iterations added", async () => {
  const nearTerms = Array.from({ length: 10 }, (_, i) => createTerm(`near ${i}`, 20));
  const ranker = createCosineRanker([...nearTerms, createTerm('behind', -25), createTerm('beyond', 35)]);
  const [additions] = await expandSets(ranker, [createQuery(apple)], createVariantIndex([]).getGroup, 11);
  const cos = (degrees) => Math.cos((degrees * Math.PI) / 180);
  expect(getGroupNames([additions])[0]).not.toContain('behind');
  expect(additions.find(({ term }) => term.text === 'beyond').score).toBeCloseTo(
    (cos(35) + 10 * cos(15)) / 11,
    5,
  );
});

it('stops iterating when no candidates remain', async () => {
  expect(
    getGroupNames(
      await expandSets(
        createCosineRanker(allTerms),
        [createQuery(apple)],
        createVariantIndex([]).getGroup,
        1e6,
      ),
    )[0],
  ).toHaveLength(4);
});
