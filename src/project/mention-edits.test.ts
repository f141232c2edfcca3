import { expect, it } from 'vitest';
import type { Mention } from '../text/document.ts';
import { applyCorrections } from './corrections.ts';
import {
  markTestDocument,
  markEverywhere,
  markMention,
  removeEverywhere,
  removeMention,
} from './mention-edits.ts';
import { EMPTY_PROJECT, type Decision, type Supervision } from './project.ts';
import { buildTermLists } from './term-lists.ts';
import { excludeTestDecisions, removeTypeExamples } from './supervision-filters.ts';

const document = { id: 'a', text: 'Vim on Arch Linux box', meta: {}, spans: [] };
const sameIdDocument = { ...document, text: 'Zed on Arch Linux box' };
const createType = (id: string, seeds: string[] = []) => ({ id, name: id, description: '', seeds });
const project = {
  ...EMPTY_PROJECT,
  documents: [document, sameIdDocument],
  types: [createType('tool', ['Vim']), createType('os')],
};
const findRange = (quote: string) => ({
  start: document.text.indexOf(quote),
  end: document.text.indexOf(quote) + quote.length,
});
const predicted: Mention[] = [
  { ...findRange('Vim'), label: 'tool', score: 0.9, source: 'seed' },
  { ...findRange('Linux box'), label: 'tool', score: 0.3, source: 'model' },
];
const formatMentions = (edited: Supervision, targetDocument = document) =>
  applyCorrections(edited, targetDocument, predicted).map(
    ({ start, end, label }) => `${document.text.slice(start, end)}: ${label}`,
  );
const summarizeTermLists = (edited: Supervision) =>
  Object.fromEntries(
    buildTermLists(edited).map(({ id, terms, rejected }) => [
      id,
      [terms.map(({ text }) => text), [...rejected.values()]],
    ]),
  );

it('overrides the predictions of one document, but not of another with the same id', () => {
  const edited = removeMention(
    markMention(project, document, findRange('Arch Linux'), 'os'),
    document,
    findRange('Vim'),
    'tool',
  );
  expect(formatMentions(edited)).toEqual(['Arch Linux: os']);
  expect(formatMentions(edited, sameIdDocument)).toEqual(['Vim: tool', 'Linux box: tool']);
  expect(formatMentions(markMention(edited, document, findRange('Vim'), 'os'))).toEqual([
    'Vim: os',
    'Arch Linux: os',
  ]);
});

it('replaces the mentions that a new one overlaps, but preserves imported overlaps when one is retyped', () => {
  const nested = markTestDocument(project, document, [
    { ...findRange('Arch Linux'), label: 'os' },
    { ...findRange('Linux'), label: 'os' },
  ]);
  expect(formatMentions(markMention(nested, document, findRange('Linux'), 'tool'))).toEqual([
    'Arch Linux: os',
    'Linux: tool',
  ]);
  expect(formatMentions(markMention(nested, document, findRange('Linux box'), 'tool'))).toEqual([
    'Linux box: tool',
  ]);
});

it('moves or rejects a seed corpus-wide, and rejects the prediction that encloses a newly marked term', () => {
  expect(summarizeTermLists(markEverywhere(project, document, findRange('Vim'), 'os', predicted))).toEqual({
    os: [['Vim'], []],
    tool: [[], []],
  });
  expect(summarizeTermLists(markEverywhere(project, document, findRange('Linux'), 'os', predicted))).toEqual({
    os: [['Linux'], []],
    tool: [['Vim'], ['Linux box']],
  });
  expect(summarizeTermLists(removeEverywhere(project, document, findRange('Vim'), 'tool'))).toEqual({
    os: [[], ['Vim']],
    tool: [[], ['Vim']],
  });
});

it('excludes decisions made in a test document from evaluation, and preserves its labels when examples are removed', () => {
  const edited = markEverywhere(project, document, findRange('Linux'), 'os', []);
  expect(excludeTestDecisions(edited).decisions).toHaveLength(1);
  expect(removeTypeExamples(edited, ['os'])).toMatchObject({ decisions: [], corrections: [] });
  const withTestDocument = markTestDocument(edited, document, [{ ...findRange('Linux'), label: 'os' }]);
  expect(excludeTestDecisions(withTestDocument).decisions).toEqual([]);
  expect(formatMentions(removeTypeExamples(withTestDocument, ['os']))).toEqual(['Linux: os']);
});

it('does not restore a prediction when the mention that overrode it is removed', () => {
  const widened = markMention(project, document, findRange('Vim on'), 'tool', findRange('Vim'));
  expect(formatMentions(removeMention(widened, document, findRange('Vim on'), 'tool', predicted))).toEqual([
    'Linux box: tool',
  ]);
});

it('preserves the round of an accepted term when one of its mentions is marked everywhere', () => {
  const decisions: Decision[] = [{ term: 'Linux', typeId: 'os', answer: 'accept', round: 1 }];
  expect(markEverywhere({ ...project, decisions }, document, findRange('Linux'), 'os', []).decisions).toEqual(
    decisions,
  );
});
