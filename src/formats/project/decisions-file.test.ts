import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { applyMerge, planMerge, type SharedDecisions } from '../../project/merge.ts';
import { EMPTY_PROJECT, type Project } from '../../project/project.ts';
import { isDecisionsFile, readDecisionsFile, writeDecisionsFile } from './decisions-file.ts';
import { FULL_PROJECT } from './project.fixture.ts';

const FIXTURE = readFileSync(new URL('../../../fixtures/decisions-1.jsonl', import.meta.url), 'utf8');
const text = await (await writeDecisionsFile(FULL_PROJECT)).text();
const createFile = (contents: string) => new File([contents], 'd.jsonl');

it('reads every field of the released file of format 1', async () => {
  const expected: SharedDecisions = {
    types: FULL_PROJECT.types.map((type) => ({ ...type, id: type.name })),
    decisions: [
      { term: 'Nano', typeId: 'editor', answer: 'accept' },
      { term: 'Linux', typeId: 'editor', answer: 'reject' },
    ],
    groups: [['Vim', 'vi']],
    corrections: [{ document: 'b4480d4f:r2', start: 0, end: 5, typeId: 'editor', answer: 'accept' }],
    testDocumentKeys: ['b4480d4f:r2'],
  };
  expect(await readDecisionsFile(createFile(FIXTURE))).toEqual(expected);
});

it('writes the same content as the released file', () => {
  expect(text).toBe(FIXTURE);
});

it('defaults the description of a type to an empty string', async () => {
  const { types } = await readDecisionsFile(createFile(FIXTURE.replace('"description":"edits text",', '')));
  expect(types[0].description).toBe('');
});

it('contains no document text except the decided terms', () => {
  for (const word of ['hangs', 'fine', 'Emacs', '東京', 'team']) expect(text).not.toContain(word);
});

it('transfers all decisions to a project with the same documents', async () => {
  const typeIds = ['e', 'v'];
  const unsupervisedProject = { ...EMPTY_PROJECT, documents: FULL_PROJECT.documents };
  const plan = await planMerge(unsupervisedProject, await readDecisionsFile(createFile(text)), () =>
    typeIds.shift()!,
  );
  const { types, groups, corrections, decisions } = FULL_PROJECT;
  const expected: Partial<Project> = {
    types: types.map(({ id, name, description, seeds }) => ({ id, name, description, seeds })),
    groups,
    corrections,
    testDocumentKeys: FULL_PROJECT.testDocumentKeys,
    decisions: decisions.map(({ term, typeId, answer }) => ({ term, typeId, answer })),
  };
  expect(applyMerge(plan, [])).toMatchObject(expected);
  expect(plan.base.types[1].patterns).toEqual(types[1].patterns);
});

it('is distinguished from other JSON Lines by its signature', async () => {
  expect(await isDecisionsFile(createFile(`\ufeff${text}`))).toBe(true);
  expect(await isDecisionsFile(createFile('{"text": "seedbed decisions"}'))).toBe(false);
});

it.each([
  [text.replace('"format":1', '"format":2'), 'newer version'],
  [text.replace(/.*\n$/, ''), 'has 5 lines, and should have 6'],
  [text.slice(0, -9), 'damaged'],
  [text.replace('"type":"editor"', '"type":"planet"'), 'line 2: the file has no type "planet"'],
])('rejects a newer or corrupt file (%#)', (contents, expectedMessage) =>
  expect(readDecisionsFile(createFile(contents))).rejects.toThrow(expectedMessage),
);
