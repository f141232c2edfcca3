import { expect, it } from 'vitest';
import { createApplication } from '../../app/application.ts';
import { acceptTerm, createFakeServices, flushPromises } from '../../session/session.fixture.ts';

const createRound = (terms, isProvisional = false) => ({
  rows: [...terms].map((term) => ({ term, typeId: 'editor' })),
  isProvisional,
});

/** Opens Review, and delivers a first round with one row for each letter of "abcde". */
async function openReview(isProvisional) {
  const fake = createFakeServices();
  const { session, review } = createApplication(fake.services);
  await session.projectStore.openLastProject();
  session.workflow.navigate('review');
  await flushPromises();
  await fake.calls[0].emit({ kind: 'round', round: createRound('abcde', isProvisional) });
  const getTerms = () =>
    review.store
      .getState()
      .round?.rows.map(({ term }) => term)
      .join('');
  return { ...fake, ...session, review, getTerms };
}

it('opens with one pipeline call, and shows the first round before that call ends', async () => {
  const { scheduler, calls, getMethods, getTerms } = await openReview();
  expect([getTerms(), scheduler.activity.kind]).toEqual(['abcde', 'working']);
  await calls[0].resolve();
  expect(getMethods()).toEqual(['startReview']);
});

it('discards a first round that was ranked for types that have changed since', async () => {
  const { services, calls } = createFakeServices();
  const { session, review } = createApplication(services);
  await session.projectStore.openLastProject();
  session.workflow.navigate('review');
  await flushPromises();
  session.projectStore.edit((project) => ({ ...project, types: [{ ...project.types[0], seeds: ['Kate'] }] }));
  await calls[0].emit({ kind: 'round', round: createRound('abc') });
  expect(calls[1].args[0].types[0].seeds).toEqual(['Kate']);
  await calls[1].resolve(createRound('xyz'));
  expect(review.store.getState().round.rows).toEqual(createRound('xyz').rows);
});

it('re-ranks a provisional round once the corpus is encoded', async () => {
  const { calls, finishTraining, getTerms } = await openReview(true);
  await finishTraining();
  await calls.find(({ method }) => method === 'suggest').resolve(createRound('xyz'));
  expect(getTerms()).toBe('abxyz');
});

it('keeps the rows up to the one after the last decision, and runs one re-ranking at a time', async () => {
  const { projectStore, calls, getMethods, getTerms } = await openReview();
  projectStore.edit(acceptTerm('b'));
  projectStore.edit(acceptTerm('a'));
  expect(getMethods()).toEqual(['startReview', 'suggest']);
  expect(calls[1].args[1]).toMatchObject({ count: 17, excludedTerms: ['a', 'b', 'c'] });
  await calls[1].resolve(createRound('xy'));
  expect(calls[2].args[0].decisions).toHaveLength(2);
  await calls[2].resolve(createRound('yx'));
  expect([getTerms(), calls.length]).toEqual(['abcyx', 3]);
});

it('drops a re-ranking if the selection has moved past the fixed rows', async () => {
  const { projectStore, review, calls, getTerms } = await openReview();
  projectStore.edit(acceptTerm('a'));
  review.selectRow(2);
  await calls[1].resolve(createRound('xyz'));
  expect(getTerms()).toBe('abcde');
  await calls[2].resolve(createRound('x'));
  expect(getTerms()).toBe('abcdx');
});

it('does not re-rank while the order is locked', async () => {
  const { projectStore, review, getMethods } = await openReview();
  review.setOrderLocked(true);
  projectStore.edit(acceptTerm('a'));
  expect(getMethods()).toEqual(['startReview']);
  review.setOrderLocked(false);
  expect(getMethods()).toEqual(['startReview', 'suggest']);
});

it('skips undecided terms for the next round, and restores the previous round on undo', async () => {
  const { projectStore, review, calls, getTerms } = await openReview();
  review.finishRound();
  expect(calls[1].args[1].excludedTerms).toEqual([...'abcde']);
  await calls[1].resolve(createRound('xyz'));
  expect(review.store.getState().round.number).toBe(2);
  projectStore.undo();
  expect(getTerms()).toBe('abcde');
  projectStore.redo();
  expect([getTerms(), calls.length]).toEqual(['xyz', 2]);
});

it('selects the row whose decision was undone', async () => {
  const { projectStore, review } = await openReview();
  projectStore.edit(acceptTerm('d'));
  projectStore.undo();
  expect(review.store.getState().selectedIndex).toBe(3);
});

it('discards the round when the pipeline fails', async () => {
  const { calls, getTerms } = await openReview();
  await calls[0].reject(new Error('Out of memory.'));
  expect(getTerms()).toBeUndefined();
});
