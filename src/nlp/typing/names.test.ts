import { expect, it } from 'vitest';
import { range } from '../../lib/collections.ts';
import { dot } from '../../lib/vector.ts';
import { getSpanText, splitWords } from '../../text/segment.ts';
import { NameRegression, tokenizeTypeName } from './names.ts';
import { createTerm, createUnitVector, DIMENSIONS, mixVectors } from './terms.fixture.ts';

it.each([
  ['FILE_TYPE', 'file type'],
  ['FileType', 'file type'],
  ['Programming-Language', 'programming language'],
  ['pH', 'pH'],
  ['API', 'API'],
  ['X-ray', 'X-ray'],
])('tokenizes the type name %s as "%s"', (name, expected) =>
  expect(getSpanText(tokenizeTypeName(name))).toBe(expected),
);

const types = range(4).map(() => ({ vector: createUnitVector(), nameEmbedding: createUnitVector(50) }));
const createProbes = (getTermText) =>
  types.flatMap(({ vector, nameEmbedding }, typeIndex) =>
    range(20).map(() => ({
      term: createTerm(getTermText(typeIndex), vector),
      textEmbedding: mixVectors(nameEmbedding, createUnitVector(50)),
    })),
  );

/** Returns the score of a new term of each type for the first type's name, "tool". */
function computeNameScores(probes) {
  const nameVector = new NameRegression(probes, DIMENSIONS).fitNameVector(
    splitWords('tool'),
    types[0].nameEmbedding,
  );
  return types.map(({ vector }) => dot(createTerm('new', vector).vector, nameVector));
}

it('predicts the name score of a new term from the probes that are similar to it', () => {
  const [matchingScore, ...otherScores] = computeNameScores(createProbes(() => 'term'));
  expect(matchingScore).toBeGreaterThan(1);
  expect(Math.max(...otherScores)).toBeLessThan(0);
});

it('ignores the score of a probe that contains the name', () => {
  const probes = createProbes((typeIndex) => (typeIndex === 0 ? 'good tools' : 'term'));
  expect(computeNameScores(probes)[0]).toBeLessThan(0.3);
});
