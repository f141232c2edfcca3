import { expect, it } from 'vitest';
import { indexByKey, type TermFeatures } from './features.ts';
import { groupVariants } from './variant-groups.ts';

const createTerm = (key, dedupedCount, ...vector): Partial<TermFeatures> => ({
  key,
  dedupedCount,
  vector: Float32Array.from(vector),
});

it('groups spellings only if their vectors are similar, and a defined acronym regardless of its vector', () => {
  const terms = indexByKey([
    createTerm('window', 9, 1, 0),
    createTerm('windows', 9, 0, 1),
    createTerm('svms', 2, 1, 0),
    createTerm('svm', 5, 1, 0),
    createTerm('support vector machine', 3, 0, 1),
  ]);
  const links = [
    { keys: ['window', 'windows'], kind: 'plural' },
    { keys: ['svm', 'svms'], kind: 'plural' },
    { keys: ['svms', 'support vector machine'], kind: 'definition' },
    { keys: ['svm', 'not encoded yet'], kind: 'definition' },
  ];
  expect(groupVariants(links, terms).map((group) => group.map(({ key }) => key))).toEqual([
    ['svm', 'support vector machine', 'svms'],
  ]);
});
