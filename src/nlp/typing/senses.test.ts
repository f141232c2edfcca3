import { expect, it } from 'vitest';
import { range } from '../../lib/collections.ts';
import { computeSenseProbability, disambiguateSenses, type Member } from './senses.ts';
import { createTerm, createUnitVector, DIMENSIONS, mixVectors } from './terms.fixture.ts';

const [librarySense, seasonSense] = [createUnitVector(), createUnitVector()];
const createMention = (sense) => mixVectors(sense, sense, createUnitVector());
const createMentions = (count, sense) => range(count).map(() => createMention(sense));
const createMember = (mentionVectors): Member => ({
  term: { ...createTerm('spring'), dedupedCount: 12, vector: mixVectors(...mentionVectors) },
  mentionVectors,
});

/** Disambiguates a member with `mentionVectors`, in a type whose other member has the library sense. */
function disambiguateMember(mentionVectors) {
  const members = [createMember(mentionVectors), createMember(createMentions(5, librarySense))];
  return disambiguateSenses(members, new Float32Array(DIMENSIONS))[0];
}

it.each([0, 8])("selects the type's sense when %i of 12 mentions have another sense", (seasonCount) => {
  const member = disambiguateMember([
    ...createMentions(seasonCount, seasonSense),
    ...createMentions(12 - seasonCount, librarySense),
  ]);
  expect(member.mentionVectors).toHaveLength(12 - seasonCount);
  expect(computeSenseProbability(createMention(librarySense), member, 0.5)).toBeGreaterThan(0.9);
  expect(computeSenseProbability(createMention(seasonSense), member, 0.5)).toBeLessThan(0.1);
});

it('retains both senses if they are equally similar to the type', () => {
  const senses = range(2).map(() =>
    mixVectors(librarySense, createUnitVector(), createUnitVector(), createUnitVector()),
  );
  expect(disambiguateMember(senses.flatMap((sense) => createMentions(6, sense))).mentionVectors).toHaveLength(
    12,
  );
});
