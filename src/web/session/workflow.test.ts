import { describe, expect, it } from 'vitest';
import { acceptTerm, flushPromises, openTestSession } from './session.fixture.ts';

async function openTrainedSession() {
  const session = await openTestSession();
  session.workflow.navigate('read');
  await flushPromises();
  await session.finishTraining();
  return {
    ...session,
    countTrainings: () => session.getMethods().filter((method) => method === 'train').length,
  };
}

describe('navigation', () => {
  it('stays on Set up and shows the errors if the project is invalid', async () => {
    const { workflow, projectStore, pipelines } = await openTestSession();
    projectStore.edit((project) => ({ ...project, types: [] }));
    workflow.navigate('read');
    await flushPromises();
    expect(workflow.store.getState()).toEqual({ screen: 'setup', showsValidationErrors: true });
    expect(pipelines).toEqual([]);
  });

  it('trains once for Train, Read and Quality', async () => {
    const { workflow, countTrainings } = await openTrainedSession();
    workflow.navigate('train');
    workflow.navigate('quality');
    await flushPromises();
    expect(countTrainings()).toBe(1);
  });

  it('retrains after a decision and after its undo, but after a correction only on request', async () => {
    const { workflow, projectStore, countTrainings, finishTraining } = await openTrainedSession();
    const counts = [];
    for (const action of [
      () => projectStore.edit(acceptTerm('Nano')),
      () => projectStore.undo(),
      () => projectStore.edit((project) => ({ ...project, corrections: [{ typeId: 'editor' }] })),
      () => workflow.retrain(),
    ]) {
      action();
      await flushPromises();
      counts.push(countTrainings());
      await finishTraining();
    }
    expect(counts).toEqual([2, 3, 3, 4]);
  });

  it.each([
    ['documents', { documents: [] }],
    ['model', { model: 'accurate' }],
    ['types', { types: [] }],
  ])('returns to Set up when a change of %s invalidates the screen', async (_, change) => {
    const { workflow, projectStore, countTrainings } = await openTrainedSession();
    projectStore.edit((project) => ({ ...project, ...change }));
    await flushPromises();
    expect([workflow.screen, countTrainings()]).toEqual(['setup', 1]);
  });

  it('retries the work of the current screen on a new pipeline', async () => {
    const { workflow, calls, pipelines } = await openTrainedSession();
    await calls.at(-1).reject(new Error('The GPU device was lost.'));
    workflow.retry();
    await flushPromises();
    expect(calls.at(-1).method).toBe('train');
    expect(calls.at(-1).pipeline).toBe(pipelines[1]);
  });
});

describe('background work', () => {
  it('tags the corpus once after training, and only encodes during review', async () => {
    const { workflow, background, calls, getMethods } = await openTrainedSession();
    await calls[1].resolve();
    expect(background.store.getState().task).toBeUndefined();
    workflow.navigate('review');
    expect(getMethods()).toEqual(['train', 'precomputeMentions', 'encodeRemaining']);
  });

  it.each([
    ['a pause', ({ background }, isOn) => background.setPaused(isOn)],
    ['a suspension', ({ background }, isOn) => background.setSuspended(isOn)],
    ['the playground', ({ workflow }, isOn) => workflow.navigate(isOn ? 'playground' : 'setup')],
  ])('stops for %s, and restarts after it', async (_, toggle) => {
    const session = await openTrainedSession();
    toggle(session, true);
    expect(session.calls[1].signal.aborted).toBe(true);
    expect(session.calls).toHaveLength(2);
    toggle(session, false);
    expect(session.getMethods()).toEqual(['train', 'precomputeMentions', 'precomputeMentions']);
  });

  it('stops for a foreground task, and restarts with the new tagger', async () => {
    const { projectStore, calls, getMethods, finishTraining } = await openTrainedSession();
    projectStore.edit(acceptTerm('Nano'));
    expect(calls[1].signal.aborted).toBe(true);
    await flushPromises();
    await finishTraining();
    expect(getMethods()).toEqual(['train', 'precomputeMentions', 'train', 'precomputeMentions']);
  });

  it('starts no pipeline after the documents change', async () => {
    const { projectStore, pipelines } = await openTrainedSession();
    projectStore.edit((project) => ({ ...project, documents: [...project.documents] }));
    await flushPromises();
    expect(pipelines).toHaveLength(1);
  });
});

describe('exports', () => {
  it('writes mentions with one pipeline call, and saves the file of a resumed export', async () => {
    const { exporter, scheduler, services, calls, getMethods, finishTraining } = await openTrainedSession();
    void exporter.exportMentions('spans');
    await flushPromises();
    scheduler.cancel();
    await calls[2].resolve({ file: 'late' });
    expect(exporter.store.getState().status).toBeUndefined();
    scheduler.resume();
    await flushPromises();
    expect(getMethods().slice(2)).toEqual(['createMentionsFile', 'createMentionsFile']);
    await finishTraining({ file: 'file', warnings: ['One was left out.'] });
    expect(services.saveFile).toHaveBeenCalledExactlyOnceWith(expect.stringMatching(/\.jsonl$/), 'file');
    expect(exporter.store.getState()).toMatchObject({ status: 'written', warnings: ['One was left out.'] });
  });

  it('includes the edits made while the corpus was being encoded', async () => {
    const { exporter, projectStore, calls, getMethods } = await openTestSession();
    void exporter.exportMentions('spans');
    await flushPromises();
    projectStore.edit(acceptTerm('Nano'));
    await calls[0].resolve();
    expect(getMethods()).toEqual(['prepare', 'createMentionsFile']);
    expect(calls[1].args[0].decisions).toMatchObject([{ term: 'Nano' }]);
  });

  it('names the cause if a tagger cannot be exported', async () => {
    const { exporter, projectStore } = await openTestSession();
    projectStore.edit((project) => ({ ...project, types: [] }));
    await exporter.exportTagger();
    expect(exporter.store.getState().error).toMatch(/^seedbed.tagger was not written. There are no types/);
  });
});
