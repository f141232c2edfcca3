import { expect, it } from 'vitest';
import { getDocumentKey, type Doc } from '../text/document.ts';
import { groupDocumentsByFile, addDocuments } from './document-files.ts';
import { applyLabels, getLabelUse, type LabelUse } from './labels.ts';
import type { Correction, Supervision } from './project.ts';

function createDocument(
  id: string,
  text: string,
  labels: Record<string, string> = {},
  overrides: Partial<Doc> = {},
): Doc {
  const spans = Object.entries(labels).map(([term, label]) => ({
    start: text.indexOf(term),
    end: text.indexOf(term) + term.length,
    label,
  }));
  return { id, text, meta: {}, spans, file: 'gold.jsonl', ...overrides };
}

const documents = [
  createDocument('a', 'Vim on Red Hat and Java', {
    Vim: 'tool',
    ' Red Hat': 'Operating_System',
    Java: 'tool',
  }),
  createDocument('b', 'It is Java, or Nano', { It: 'tool', Java: 'place', Nano: 'tool' }),
  createDocument('c', 'Nothing here'),
  createDocument('d', 'Never checked', {}, { meta: { answer: 'ignore' } }),
];
const documentKeys = documents.map(getDocumentKey);
const supervision: Supervision = {
  types: [{ id: 'os', name: 'operating system', description: '', seeds: ['Linux'] }],
  decisions: [{ term: 'nano', typeId: 'os', answer: 'reject' }],
};
const applyLabelsAs = (use: LabelUse, initialSupervision = supervision) =>
  applyLabels(initialSupervision, documents, use, (name) => name);

it('adds unambiguous, undecided terms as seeds, and creates missing types', async () => {
  expect((await applyLabelsAs('seeds')).types.map(({ id, seeds }) => [id, seeds])).toEqual([
    ['os', ['Linux', 'Red Hat']],
    ['tool', ['Vim']],
    ['place', []],
  ]);
});

it('adds training examples without overriding existing corrections', async () => {
  const userCorrection: Correction = {
    document: documentKeys[0],
    start: 0,
    end: 3,
    text: 'Vim',
    typeId: 'os',
    answer: 'reject',
  };
  const updated = await applyLabelsAs('examples', { ...supervision, corrections: [userCorrection] });
  expect(updated.corrections!.slice(0, 2)).toEqual([
    userCorrection,
    { document: documentKeys[0], start: 7, end: 14, text: 'Red Hat', typeId: 'os', answer: 'accept' },
  ]);
  expect([updated.corrections!.length, updated.testDocumentKeys, getLabelUse(updated, documents[0])]).toEqual(
    [6, [], 'examples'],
  );
});

it('creates a test set of the answered documents, takes no seeds from it, and converts it to examples', async () => {
  const withTestSet = await applyLabelsAs('test');
  expect([withTestSet.testDocumentKeys, getLabelUse(withTestSet, documents[0])]).toEqual([
    documentKeys.slice(0, 3),
    'test',
  ]);
  expect((await applyLabelsAs('seeds', withTestSet)).types).toEqual(withTestSet.types);
  expect(await applyLabelsAs('examples', withTestSet)).toEqual(await applyLabelsAs('examples'));
});

it('skips a document with duplicate text, unless it has a different explicit id', async () => {
  const existingDocuments = [
    createDocument('K-1', 'Same', {}, { file: 'a.csv' }),
    createDocument('a.txt', 'Note', {}, { file: 'a.txt' }),
  ];
  const duplicateDocuments = [
    existingDocuments[0],
    createDocument('b.csv:4', 'Same', {}, { file: 'b.csv' }),
    createDocument('copy.txt', 'Note', {}, { file: 'd/copy.txt' }),
  ];
  expect((await addDocuments(existingDocuments, duplicateDocuments)).documents).toBe(existingDocuments);
  const distinctDocument = createDocument('K-2', 'Same', {}, { file: 'a.csv' });
  expect((await addDocuments(existingDocuments, [distinctDocument])).documents).toEqual([
    ...existingDocuments,
    distinctDocument,
  ]);
});

it('copies the labels of a duplicate to the existing document, whose key does not change', async () => {
  const unlabeled = createDocument('raw.jsonl:1', documents[0].text, {}, { file: 'raw.jsonl' });
  const [relabeled] = (await addDocuments([unlabeled], [documents[0]])).documents;
  expect([getDocumentKey(relabeled), relabeled.spans, relabeled.file]).toEqual([
    getDocumentKey(unlabeled),
    documents[0].spans,
    'gold.jsonl',
  ]);
});

it('groups rows by file, and single-document files by directory and extension', async () => {
  const createFileDocument = (id: string, file: string) => createDocument(id, 'x', {}, { file });
  const groups = await groupDocumentsByFile([
    ...documents,
    createFileDocument('a.txt', 'd/a.txt'),
    createFileDocument('b.txt', 'd/b.txt'),
    createFileDocument('c.txt', 'd/c.ann'),
  ]);
  expect(groups.map((group) => [group.name, group.documents.length, group.labelCount])).toEqual([
    ['gold.jsonl', 4, 6],
    ['d/*.txt', 2, 0],
    ['d/c.ann', 1, 0],
  ]);
});
