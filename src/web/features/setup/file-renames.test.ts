import { expect, it } from 'vitest';
import { planFileRenames } from './file-renames.ts';

const createDocuments = (file, ...texts) =>
  texts.map((text) => ({ id: text, text, meta: {}, spans: [], file }));
const EXISTING_DOCUMENTS = [
  ...createDocuments('a.csv', 'one', 'two'),
  ...createDocuments('a.csv (2)', 'three', 'four'),
];

it.each([
  [
    'numbers a different file with an existing name',
    createDocuments('a.csv', 'five', 'six'),
    [['a.csv', 'a.csv (3)']],
  ],
  ['keeps the name of a later export of an existing file', createDocuments('a.csv', 'two', 'six'), []],
  [
    'gives a later export of a numbered file the same number',
    createDocuments('a.csv', 'four', 'six'),
    [['a.csv', 'a.csv (2)']],
  ],
  ['keeps a name that is not in use', createDocuments('b.csv', 'one', 'six'), []],
])('%s', async (_, newDocuments, expected) => {
  expect([...(await planFileRenames(EXISTING_DOCUMENTS, newDocuments))]).toEqual(expected);
});
