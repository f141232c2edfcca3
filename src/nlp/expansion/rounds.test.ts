import { expect, it } from 'vitest';
import { range } from '../../lib/collections.ts';
import { chooseRound } from './rounds.ts';

const createCandidate = (name, score, contextCount = 1, rejectionCount = 0) => ({
  name,
  score,
  contextCount,
  rejectionCount,
  runnerUpScore: -Infinity,
});
const createCandidates = (name, score, contextCount) =>
  range(30).map(() => createCandidate(name, score, contextCount));
const chooseNames = (rankings, count) =>
  chooseRound(rankings, count, ({ contextCount }) => contextCount).map((candidates) =>
    candidates.map(({ name }) => name),
  );

it('prefers the more frequent of two probable terms, and a term that no other type rejected', () => {
  expect(chooseNames([[createCandidate('rare', 1), createCandidate('frequent', 0.8, 20)]], 1)).toEqual([
    ['frequent'],
  ]);
  expect(chooseNames([[createCandidate('rejected', 1, 2, 1), createCandidate('unreviewed', 0)]], 1)).toEqual([
    ['unreviewed'],
  ]);
});

it('allocates 35% of a round to uncertain terms with many contexts', () => {
  const [round] = chooseNames(
    [[...createCandidates('probable', 2, 3), ...createCandidates('frequent', -4, 200)]],
    20,
  );
  expect(round.filter((name) => name === 'frequent')).toHaveLength(7);
  expect(round[0]).toBe('probable');
});

it('does not allocate an entire round to the type with the highest scores', () => {
  const [highScoring, lowScoring] = chooseNames(
    [createCandidates('a', 2, 1), createCandidates('b', 0, 1)],
    20,
  );
  expect(highScoring.length + lowScoring.length).toBe(20);
  expect(Math.min(highScoring.length, lowScoring.length)).toBeGreaterThan(4);
});

it('prefers a term that has similar scores for two types', () => {
  expect(
    chooseNames(
      [[createCandidate('unambiguous', 1), { ...createCandidate('ambiguous', 0.8), runnerUpScore: 0.5 }]],
      1,
    ),
  ).toEqual([['ambiguous']]);
});
