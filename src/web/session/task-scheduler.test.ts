import { expect, it, vi } from 'vitest';
import { acceptTerm, flushPromises, openTestSession } from './session.fixture.ts';

const PROGRESS = { kind: 'progress', label: 'Encoding', step: 'encode', done: 1, total: 4 };
const PENDING_MODEL = `own/${'a'.repeat(32)}/6/pending/bert`;

const createTask = (method) => ({
  call: (pipeline, settings) => pipeline[method](settings),
  onResult: vi.fn(),
});
const queryUsage = (scheduler) => scheduler.query((pipeline) => pipeline.getTermUsage('Vim'));

it('runs foreground tasks one at a time, each with the project as it is when its turn comes', async () => {
  const { scheduler, projectStore, calls, getMethods } = await openTestSession();
  const results = Promise.all([scheduler.run(createTask('train')), scheduler.run(createTask('tagCorpus'))]);
  await flushPromises();
  expect(getMethods()).toEqual(['train']);
  projectStore.edit(acceptTerm('Nano'));
  await calls[0].resolve('first');
  expect(calls.map(({ args: [{ decisions }] }) => decisions.length)).toEqual([0, 1]);
  await calls[1].emit(PROGRESS);
  expect(scheduler.activity).toMatchObject({ kind: 'working', label: 'Encoding', fraction: 0.25 });
  await calls[1].resolve('second');
  expect(await results).toEqual(['first', 'second']);
  expect(scheduler.activity).toEqual({ kind: 'idle' });
});

it('answers a query while a foreground task runs, and does not abort it on cancel', async () => {
  const { scheduler, calls, pipelines } = await openTestSession();
  void scheduler.run(createTask('train'));
  await flushPromises();
  const usage = queryUsage(scheduler);
  scheduler.cancel();
  await calls[1].resolve('usage');
  expect(await usage).toBe('usage');
  expect(pipelines).toHaveLength(1);
});

it('drops the late result and progress of a cancelled task, and resumes all cancelled tasks in order', async () => {
  const { scheduler, calls, getMethods } = await openTestSession();
  const tasks = [createTask('train'), createTask('tagCorpus')];
  for (const task of tasks) void scheduler.run(task);
  await flushPromises();
  scheduler.cancel();
  expect(calls[0].signal.aborted).toBe(true);
  await calls[0].emit(PROGRESS);
  await calls[0].resolve('late');
  expect(scheduler.activity).toEqual({ kind: 'cancelled' });
  expect(getMethods()).toEqual(['train']);

  scheduler.resume();
  await flushPromises();
  await calls[1].resolve('trained');
  await calls[2].resolve('tagged');
  expect(tasks.map(({ onResult }) => onResult.mock.calls)).toEqual([[['trained']], [['tagged']]]);
  expect(scheduler.activity).toEqual({ kind: 'idle' });
});

it('records a training that finished just before its cancellation reached the pipeline', async () => {
  const { scheduler, connection, projectStore, finishTraining } = await openTestSession();
  void scheduler.run(createTask('train'));
  await flushPromises();
  scheduler.cancel();
  await finishTraining();
  expect(connection.isTrainedOn(projectStore.project)).toBe(true);
});

it('discards the pipeline and the queued tasks after a failure, and starts a new pipeline for the next call', async () => {
  const { scheduler, calls, pipelines, listeners, getMethods } = await openTestSession();
  void scheduler.run(createTask('train'));
  void scheduler.run(createTask('tagCorpus'));
  await flushPromises();
  await calls[0].reject(new Error('Out of memory.'));
  expect(scheduler.activity).toEqual({ kind: 'failed', message: 'Out of memory.' });
  expect(pipelines[0].close).toHaveBeenCalledOnce();
  expect(listeners.onPipelineReset).toHaveBeenCalledOnce();
  void queryUsage(scheduler);
  expect(getMethods()).toEqual(['train', 'getTermUsage']);
  expect(calls[1].pipeline).toBe(pipelines[1]);
});

it.each([
  ['documents', ({ documents }) => ({ documents: [...documents] })],
  ['model', () => ({ model: 'accurate' })],
])('replaces the pipeline and drops its late results when the %s change', async (_, getChange) => {
  const { scheduler, projectStore, calls, pipelines } = await openTestSession();
  const results = Promise.all([queryUsage(scheduler), scheduler.run(createTask('train'))]);
  await flushPromises();
  projectStore.edit((project) => ({ ...project, ...getChange(project) }));
  await calls[0].resolve('late');
  await calls[1].reject(new Error('The worker was closed.'));
  expect(await results).toEqual([undefined, undefined]);
  expect(scheduler.activity).toEqual({ kind: 'idle' });
  void queryUsage(scheduler);
  expect(pipelines[1].setup.documents).toBe(projectStore.project.documents);
  expect(pipelines[1].setup.model).toBe(projectStore.project.model);
});

it('starts no pipeline for a task that makes no call', async () => {
  const { scheduler, pipelines } = await openTestSession();
  expect(await scheduler.run({ call: () => 'done' })).toBe('done');
  expect(pipelines).toEqual([]);
});

it('skips a task while the types are invalid', async () => {
  const { scheduler, projectStore, calls } = await openTestSession();
  projectStore.edit((project) => ({ ...project, types: [] }));
  await scheduler.run(createTask('train'));
  expect([calls, scheduler.activity]).toEqual([[], { kind: 'idle' }]);
});

it('chooses a pending layer once before the tasks, without leaving the screen or adding an undo step', async () => {
  const { workflow, projectStore, services, pipelines, getMethods, finishTraining } = await openTestSession();
  projectStore.edit((project) => ({ ...project, model: PENDING_MODEL }));
  projectStore.edit(acceptTerm('Nano'));
  workflow.navigate('train');
  workflow.navigate('read');
  await flushPromises();
  const chosenModel = PENDING_MODEL.replace('6/pending', '3/seeds');
  expect(pipelines.map(({ setup }) => setup.model)).toEqual([chosenModel]);
  await finishTraining();
  expect(getMethods()).toEqual(['train', 'precomputeMentions']);
  expect(services.chooseLayer).toHaveBeenCalledOnce();
  expect(workflow.screen).toBe('read');
  projectStore.undo();
  expect(projectStore.project).toMatchObject({ model: chosenModel, decisions: [] });
});
