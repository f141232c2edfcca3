import { expect, it } from 'vitest';
import { acceptTerm, flushPromises, openTestSession } from '../../session/session.fixture.ts';
import { PredictionLoader } from './prediction-loader.ts';

const BLOCKS = [0, 4, 10].map((start) => ({ start, end: start + 3 }));
const PREDICTIONS = [{ start: 0, end: 3, label: 'editor', score: 1, source: 'seed' }];

async function createTrainedLoader() {
  const session = await openTestSession();
  session.workflow.navigate('read');
  await flushPromises();
  await session.finishTraining();
  const getRequests = () => session.calls.filter(({ method }) => method === 'predictRange');
  return { ...session, loader: new PredictionLoader(session), getRequests };
}

it('requests blocks one at a time in call order, and skips an aborted one', async () => {
  const { loader, getRequests } = await createTrainedLoader();
  const controllers = BLOCKS.map(() => new AbortController());
  BLOCKS.forEach((block, i) => loader.fetchPredictions(0, block, controllers[i].signal));
  await flushPromises();
  expect(getRequests()).toHaveLength(1);
  controllers[1].abort();
  await getRequests()[0].resolve(PREDICTIONS);
  expect(getRequests().map(({ args }) => args[1])).toEqual([BLOCKS[0], BLOCKS[2]]);
});

it('requests a block once for each tagger', async () => {
  const { loader, getRequests, ...session } = await createTrainedLoader();
  const results = [loader.fetchPredictions(0, BLOCKS[0]), loader.fetchPredictions(0, BLOCKS[0])];
  await flushPromises();
  await getRequests()[0].resolve(PREDICTIONS);
  expect(await Promise.all(results)).toEqual([PREDICTIONS, PREDICTIONS]);
  expect(loader.getCachedPredictions(0, BLOCKS[0])).toBe(PREDICTIONS);
  expect(getRequests()).toHaveLength(1);

  session.projectStore.edit(acceptTerm('Emacs'));
  await flushPromises();
  await session.finishTraining();
  expect(loader.getCachedPredictions(0, BLOCKS[0])).toBeUndefined();
});

it('starts no pipeline while no tagger is trained', async () => {
  const session = await openTestSession();
  expect(await new PredictionLoader(session).fetchPredictions(0, BLOCKS[0])).toBeUndefined();
  expect(session.pipelines).toEqual([]);
});
