import { describe, expect, it } from 'vitest';
import { buildCuratedLists } from './curated-lists.ts';
import { EMPTY_PROJECT, type Answer, type Project } from './project.ts';
import { findDecision, setDecision, groupTerms, ungroupTerm, withdrawRejection } from './review-edits.ts';
import { buildTermLists, addVariants } from './term-lists.ts';
import { createVariantIndex } from './variants.ts';

const types = [
  { id: 'f', name: 'fruit', description: '', seeds: ['apple'] },
  { id: 'c', name: 'color', description: '', seeds: [] },
];
const project = { ...EMPTY_PROJECT, types };
const CORPUS_GROUPS = [
  ['apple', 'apples'],
  ['lime', 'limes'],
];
const decideTerm = (
  initialProject: Project,
  term: string,
  typeId: string,
  answer: Answer | undefined,
  targetTypeId = typeId,
) => setDecision(initialProject, { term, typeId }, answer && { answer, typeId: targetTypeId });
const formatCuratedLists = (edited: Project) =>
  Object.fromEntries(
    buildCuratedLists(edited, CORPUS_GROUPS).map(({ id, terms }) => [
      id,
      terms.map(
        ({ name, variants, source }) => [name, ...variants].join('/') + (source === 'unreviewed' ? '?' : ''),
      ),
    ]),
  );

describe('a decision', () => {
  it('assigns a term to the type that accepted it last, and never moves a seed', () => {
    const edited = decideTerm(
      decideTerm(decideTerm(project, 'orange', 'f', 'accept'), 'Orange', 'c', 'accept'),
      'Apple',
      'c',
      'accept',
    );
    expect(formatCuratedLists(edited)).toEqual({ f: ['apple/apples'], c: ['Orange'] });
  });

  it('is replaced by the next one, and can be withdrawn', () => {
    const rejected = decideTerm(decideTerm(project, 'lime', 'f', 'accept'), 'Lime', 'f', 'reject');
    expect(rejected.decisions).toEqual([{ term: 'Lime', typeId: 'f', answer: 'reject' }]);
    expect(decideTerm(rejected, 'lime', 'f', undefined)).toEqual(project);
  });

  it('can move a term to another type, which also decides the original candidate', () => {
    const moved = decideTerm(project, 'lime', 'f', 'accept', 'c');
    expect(findDecision(moved, { term: 'lime', typeId: 'f' })).toMatchObject({ typeId: 'c' });
    expect(formatCuratedLists(moved).c).toEqual(['lime/limes']);
    expect(decideTerm(moved, 'lime', 'f', undefined)).toEqual(project);
  });

  it('is preserved when a rejection for another type is withdrawn', () => {
    const rejectedAndAccepted = decideTerm(decideTerm(project, 'lime', 'f', 'reject'), 'lime', 'c', 'accept');
    expect(withdrawRejection(rejectedAndAccepted, 'lime', 'f').decisions).toEqual([
      { term: 'lime', typeId: 'c', answer: 'accept' },
    ]);
  });

  it('applies to variants, except those with an explicit decision', () => {
    const lists = addVariants(
      buildTermLists(decideTerm(project, 'limes', 'f', 'reject')),
      createVariantIndex(CORPUS_GROUPS),
    );
    expect([...lists.find(({ id }) => id === 'f')!.rejected.keys()].sort()).toEqual(['lime', 'limes']);
    expect(formatCuratedLists(decideTerm(project, 'apples', 'c', 'accept'))).toEqual({
      f: ['apple'],
      c: ['apples'],
    });
    expect(formatCuratedLists(decideTerm(project, 'apples', 'f', 'reject')).f).toEqual(['apple']);
  });
});

it('ungroups a variant, and groups terms under a preferred name', () => {
  expect(formatCuratedLists(ungroupTerm(project, 'apples')).f).toEqual(['apple']);
  const merged = groupTerms(decideTerm(project, 'pome', 'f', 'accept'), ['Malus', 'apple', 'apples', 'pome']);
  expect(formatCuratedLists(merged).f).toEqual(['Malus/apple/apples/pome']);
  expect(formatCuratedLists(ungroupTerm(merged, 'pome')).f).toEqual(['Malus/apple/apples', 'pome']);
});

it('lists an unreviewed term only until it is decided', () => {
  const expanded = {
    ...project,
    unreviewed: ['lime', 'fig', 'apples'].map((term) => ({ term, typeId: 'f' })),
  };
  expect(formatCuratedLists(expanded).f).toEqual(['apple/apples', 'lime/limes?', 'fig?']);
  expect(
    formatCuratedLists(decideTerm(decideTerm(expanded, 'limes', 'f', 'reject'), 'fig', 'c', 'accept')),
  ).toEqual({
    f: ['apple/apples'],
    c: ['fig'],
  });
});

it('ungroups a term when it is moved or withdrawn, unless it is the only listed term of its group', () => {
  const accepted = decideTerm(project, 'pome', 'f', 'accept');
  const merged = groupTerms(accepted, ['pome', 'apple']);
  expect(formatCuratedLists(decideTerm(merged, 'pome', 'f', 'accept', 'c'))).toEqual({
    f: ['apple'],
    c: ['pome'],
  });
  expect(formatCuratedLists(decideTerm(merged, 'pome', 'f', undefined)).f).toEqual(['apple']);
  expect(
    formatCuratedLists(decideTerm(groupTerms(accepted, ['Pomum', 'pome']), 'pome', 'f', 'accept', 'c')).c,
  ).toEqual(['Pomum/pome']);
});
