import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { getDocumentKey } from '../text/document.ts';
import { applyMerge, planMerge, type MergeChange, type SharedDecisions } from './merge.ts';
import { EMPTY_PROJECT, type Answer, type Project, type Supervision } from './project.ts';
import { buildTermLists } from './term-lists.ts';

const createType = (id: string, name: string, seeds: string[] = []) => ({ id, name, description: '', seeds });
const createDecision = (term: string, typeId: string, answer: Answer = 'accept') => ({
  term,
  typeId,
  answer,
});
const EMPTY_DECISIONS: SharedDecisions = {
  types: [],
  decisions: [],
  groups: [],
  corrections: [],
  testDocumentKeys: [],
};
const createPlan = (mine: Partial<Project>, theirs: Partial<SharedDecisions>) =>
  planMerge({ ...EMPTY_PROJECT, ...mine }, { ...EMPTY_DECISIONS, ...theirs }, () => 'new');
const summarizeTermLists = (project: Supervision) =>
  Object.fromEntries(
    buildTermLists(project).map(({ name, terms, rejected }) => [
      name.toLowerCase(),
      [...terms.map(({ text }) => text), ...[...rejected.values()].map((text) => `not ${text}`)],
    ]),
  );

it('matches types by name, applies additions, and applies conflicts only when they are accepted', async () => {
  const plan = await createPlan(
    {
      types: [createType('1', 'editor', ['Vim']), createType('2', 'system')],
      decisions: [
        createDecision('Nano', '1'),
        createDecision('Kate', '1', 'reject'),
        createDecision('BSD', '1', 'reject'),
      ],
    },
    {
      types: [
        createType('a', 'System', ['vim']),
        createType('b', 'Editor'),
        createType('c', 'shell', ['zsh']),
      ],
      decisions: [createDecision('nano', 'b'), createDecision('Kate', 'b'), createDecision('BSD', 'a')],
    },
  );
  expect(plan.conflicts.map((change) => change.kind === 'term' && change.theirs[0].term)).toEqual([
    'Kate',
    'vim',
  ]);
  expect(summarizeTermLists(applyMerge(plan, []))).toEqual({
    editor: ['Nano', 'Vim', 'not BSD', 'not Kate'],
    system: ['BSD'],
    shell: ['zsh'],
  });
  expect(summarizeTermLists(applyMerge(plan, plan.conflicts))).toEqual({
    editor: ['Kate', 'Nano', 'not BSD'],
    system: ['BSD', 'vim'],
    shell: ['zsh'],
  });
});

it('preserves local decisions unless conflicts are accepted, and is idempotent once all are accepted', () => {
  const term = fc.constantFrom('aaa', 'bbb', 'ccc');
  const supervision = fc
    .record({
      seeds: fc.uniqueArray(term, { maxLength: 2 }),
      decisions: fc.array(
        fc.record({ term, typeId: fc.constantFrom('x', 'y'), answer: fc.constantFrom('accept', 'reject') }),
      ),
    })
    .map(({ seeds, decisions }) => ({
      types: [createType('x', 'x', seeds.slice(0, 1)), createType('y', 'y', seeds.slice(1))],
      decisions,
    }));
  return fc.assert(
    fc.asyncProperty(supervision, supervision, async (mine, theirs) => {
      const plan = await createPlan(mine, theirs);
      const [before, after] = [summarizeTermLists(mine), summarizeTermLists(applyMerge(plan, []))];
      // Once a term is a seed of one type, its rejection for another has no effect.
      const obsoleteRejections = theirs.types.flatMap(({ seeds }) => seeds.map((seed) => `not ${seed}`));
      for (const name of ['x', 'y']) {
        expect(after[name]).toEqual(
          expect.arrayContaining(before[name].filter((entry) => !obsoleteRejections.includes(entry))),
        );
      }
      const secondPlan = await createPlan(applyMerge(plan, plan.conflicts), theirs);
      expect([secondPlan.additions, secondPlan.conflicts]).toEqual([[], []]);
    }),
    { seed: 8, numRuns: 500 },
  );
});

it('finds conflicts between groups', async () => {
  const plan = await createPlan(
    {
      groups: [
        ['Vim', 'vi', 'gVim'],
        ['Go', 'golang'],
      ],
    },
    { groups: [['vi'], ['Go', 'Golang'], ['Nano', 'pico']] },
  );
  expect(plan.conflicts.map(({ theirs }) => theirs)).toEqual([[['vi']]]);
  expect(applyMerge(plan, plan.conflicts).groups).toEqual([
    ['Vim', 'gVim'],
    ['Go', 'golang'],
    ['Nano', 'pico'],
    ['vi'],
  ]);
});

it('finds conflicts between corrections, and counts those whose document is missing', async () => {
  const document = { id: 'd', text: 'Red Hat Linux runs Vim', meta: {}, spans: [] };
  const key = getDocumentKey(document);
  const createCorrection = (start: number, end: number, answer: Answer = 'accept') => ({
    document: key,
    start,
    end,
    typeId: 't',
    answer,
  });
  const types = [createType('t', 'thing')];
  const mine = {
    documents: [document],
    types,
    corrections: [{ ...createCorrection(0, 7), text: 'Red Hat' }],
  };
  const theirs = {
    types,
    corrections: [
      createCorrection(0, 13),
      createCorrection(19, 22),
      { ...createCorrection(0, 3), document: '0:other' },
    ],
  };
  const plan = await createPlan(mine, theirs);
  const getCorrectionTexts = (acceptedConflicts: MergeChange[]) =>
    applyMerge(plan, acceptedConflicts).corrections.map(({ text }) => text);
  expect(plan.unmatchedCount).toBe(1);
  expect(getCorrectionTexts([])).toEqual(['Red Hat', 'Vim']);
  expect(getCorrectionTexts(plan.conflicts)).toEqual(['Vim', 'Red Hat Linux']);
  expect((await createPlan({ ...mine, testDocumentKeys: [key] }, theirs)).conflicts).toHaveLength(2);
});
