import { expect, it } from 'vitest';
import { addType, renameType } from '../../../project/project-edits.ts';
import { flushPromises, openTestSession, PROJECT } from '../../session/session.fixture.ts';
import { applyDraft, PlaygroundStore } from './playground-store.ts';

/** Starts loading the open project, and leaves its `prepare` call pending. */
async function startLoading() {
  const session = await openTestSession();
  const playground = new PlaygroundStore(session, (setup) => session.services.startPipeline(setup));
  void playground.open('project');
  await flushPromises();
  return { ...session, playground, getState: playground.store.getState };
}

it('loads the project with one prepare call, and starts from its types and first document', async () => {
  const { playground, calls, getMethods, getState } = await startLoading();
  expect(playground.isLoading).toBe(true);
  await calls[0].resolve();
  expect(getMethods()).toEqual(['prepare']);
  expect(playground.isLoading).toBe(false);
  expect(getState()).toMatchObject({ text: PROJECT.documents[0].text, draft: { types: PROJECT.types } });
});

it('reports an error if the preparation is cancelled', async () => {
  const { playground, scheduler, calls, getState } = await startLoading();
  scheduler.cancel();
  await calls[0].resolve();
  expect([playground.isLoading, getState().errorMessage]).toEqual([
    false,
    'The work on your documents has stopped.',
  ]);
});

it('ignores a corpus that finishes loading after close', async () => {
  const { playground, calls, getState } = await startLoading();
  playground.close();
  await calls[0].resolve();
  expect(getState()).toMatchObject({ corpus: undefined, errorMessage: undefined });
});

it('undoes and redoes valid edits of the draft, and leaves the project unchanged', async () => {
  const { playground, projectStore, calls, getState } = await startLoading();
  await calls[0].resolve();
  const getSeeds = () => applyDraft(getState().corpus, getState().draft).types.map(({ seeds }) => seeds);
  expect(playground.editTypes((project) => addType(project, 'city', 'city'))).toEqual([]);
  playground.setSeedsHidden('editor', true);
  expect(playground.editTypes((project) => renameType(project, 'city', 'editor'))).not.toEqual([]);
  expect(getSeeds()).toEqual([[], []]);
  playground.undo();
  expect(getSeeds()).toEqual([['Vim'], []]);
  playground.redo();
  expect(getSeeds()).toEqual([[], []]);
  expect(projectStore.project).toBe(PROJECT);
});
