import { expect, it } from 'vitest';
import { EMPTY_PROJECT } from '../../project/project.ts';
import { FULL_PROJECT } from './project.fixture.ts';
import { restoreProject, toStoredProject } from './stored-project.ts';

const MINIMAL_HEADER = { format: 3, types: [], model: 'accurate', rounds: 0 };

const restoreWithHeader = (overrides: object, parts: unknown[] = []) =>
  restoreProject({ ...MINIMAL_HEADER, ...overrides }, parts, 'It cannot be opened');

it('applies defaults to the fields that a header omits', async () => {
  expect(await restoreWithHeader({})).toEqual(EMPTY_PROJECT);
});

it('concatenates the parts of a list in order', async () => {
  const parts = FULL_PROJECT.documents.map((document) => ({ documents: [document] }));
  expect((await restoreWithHeader({}, parts)).documents).toEqual(FULL_PROJECT.documents);
});

it('stores the test document keys in the list named "complete"', async () => {
  const { header, lists } = toStoredProject(FULL_PROJECT);
  expect(lists.complete).toEqual(['b4480d4f:r2']);
  expect(await restoreWithHeader(header, [lists])).toEqual(FULL_PROJECT);
});

it.each([1, 2])('rejects the unreleased format %i', (format) =>
  expect(restoreWithHeader({ format })).rejects.toThrow(
    `pre-release version of Seedbed, in format ${format}`,
  ),
);

it('rejects a newer or corrupt project', async () => {
  await expect(restoreWithHeader({ format: 4 })).rejects.toThrow('newer version');
  await expect(restoreWithHeader({ types: null })).rejects.toThrow('"types"');
  await expect(restoreWithHeader({}, [{ documents: [{}] }])).rejects.toThrow('cannot be opened');
});
