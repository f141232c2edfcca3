import { expect, it } from 'vitest';
import { validateCorpus, validateTypes } from './validation.ts';
import { EMPTY_PROJECT, type Answer, type Decision, type Project } from './project.ts';
import { addSeeds, mergeTypes, removeType, mergeTypeInto } from './project-edits.ts';
import { assignHues, HUES } from './type-colors.ts';
import { buildTermLists } from './term-lists.ts';

const createType = (id: string, name: string, seeds: string[], patterns?: string[]) => ({
  id,
  name,
  description: '',
  seeds,
  patterns,
});
const types = [createType('f', 'fruit', ['apple']), createType('c', 'color', [])];
const project = { ...EMPTY_PROJECT, types };
const getTermsByType = (edited: Project) =>
  Object.fromEntries(buildTermLists(edited).map(({ id, terms }) => [id, terms.map(({ text }) => text)]));

it('adds a seed only once', () => {
  expect(addSeeds(project, 'f', [' Apple', '', 'pear ', 'PEAR']).types[0].seeds).toEqual(['apple', 'pear']);
});

it('merges loaded types by name, and removes a type with its decisions', () => {
  const merged = mergeTypes(
    project,
    [createType('1', 'Fruit', ['fig']), createType('2', 'tool', ['saw'])],
    () => 't',
  );
  expect(getTermsByType(merged)).toEqual({ f: ['apple', 'fig'], c: [], t: ['saw'] });
  const red: Decision = { term: 'red', typeId: 'c', answer: 'accept' };
  expect(removeType({ ...project, decisions: [red], unreviewed: [red] }, 'c')).toEqual({
    ...project,
    types: [{ ...types[0], hue: 250 }],
  });
});

it('reports invalid types and a corpus without text', () => {
  expect(validateTypes(types)).toEqual([]);
  expect(validateTypes([])).toEqual([expect.stringContaining('no types')]);
  expect(validateTypes([...types, createType('1', ' ', []), createType('2', 'Color', ['APPLE'])])).toEqual([
    expect.stringContaining('Type 3 has no name'),
    expect.stringContaining('Two types are named "Color"'),
    expect.stringContaining('"APPLE" is under both "fruit" and "Color"'),
  ]);
  expect(validateCorpus([{ id: 'a', text: ' … \n', meta: {}, spans: [] }])).toEqual([
    expect.stringContaining('no text'),
  ]);
});

it('merges a type into another with its terms, patterns and corrections, and preserves the hues of the remaining types', () => {
  const createDecision = (term: string, typeId: string, answer: Answer) => ({ term, typeId, answer });
  const correction = { document: '0:a', start: 0, end: 3, text: 'fig', answer: 'accept' } as const;
  const before = {
    ...EMPTY_PROJECT,
    types: [createType('a', 'a', ['fig'], ['x+']), createType('b', 'b', ['kale']), createType('c', 'c', [])],
    decisions: [
      createDecision('pear', 'a', 'accept'),
      createDecision('pear', 'b', 'reject'),
      createDecision('saw', 'a', 'reject'),
    ],
    corrections: [{ ...correction, typeId: 'a' }],
  };
  const merged = mergeTypeInto(before, 'a', 'b');
  expect(merged.types[0]).toMatchObject({ seeds: ['kale', 'fig'], patterns: ['x+'] });
  expect(merged.decisions).toEqual([
    createDecision('pear', 'b', 'accept'),
    createDecision('saw', 'b', 'reject'),
  ]);
  expect(merged.corrections).toEqual([{ ...correction, typeId: 'b' }]);
  expect(assignHues(merged.types).map(({ hue }) => hue)).toEqual(HUES.slice(1, 3));
});
