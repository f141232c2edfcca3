import { setImmediate } from 'node:timers/promises';
import { vi } from 'vitest';
import { EMPTY_PROJECT } from '../../project/project.ts';
import { createSession } from './session.ts';

export const PROJECT = {
  ...EMPTY_PROJECT,
  model: 'fast',
  documents: [{ id: 'a', text: 'Vim hangs on Linux.', meta: {}, spans: [] }],
  types: [{ id: 'editor', name: 'editor', description: '', seeds: ['Vim'] }],
};

/** Waits until all promise callbacks have run. */
export const flushPromises = () => setImmediate();

export const acceptTerm = (term) => (project) => ({
  ...project,
  decisions: [...project.decisions, { term, typeId: 'editor', answer: 'accept' }],
});

function createLockedProject(metadata) {
  const locked = {
    metadata,
    project: PROJECT,
    unsavedCount: 0,
    isWritable: true,
    hasUnsavedChanges: false,
  };
  return Object.assign(locked, {
    update: async (changes) => void Object.assign(locked, changes),
    flush: async () => undefined,
    release: vi.fn(),
  });
}

/**
 * Returns services with a fake pipeline, whose calls stay pending until the test settles them. It ignores abort signals,
 * so that tests can deliver late results.
 */
export function createFakeServices() {
  const pipelines = [];
  const calls = [];
  function recordCall(pipeline, method, args, { signal, onEvent }) {
    const { promise, resolve, reject } = Promise.withResolvers();
    const flushAfter = (action) => (value) => {
      action(value);
      return flushPromises();
    };
    calls.push({
      pipeline,
      method,
      args,
      signal,
      emit: flushAfter((event) => onEvent?.(event)),
      resolve: flushAfter(resolve),
      reject: flushAfter(reject),
    });
    return promise;
  }
  const services = {
    storage: {
      listProjects: async () => [],
      lockProject: async (metadata) => createLockedProject(metadata),
      deleteVectors: async () => undefined,
      getTabProjectId: () => null,
      setTabProjectId: () => undefined,
      requestPersistence: vi.fn(async () => true),
    },
    startPipeline(setup) {
      const pipeline = {
        setup,
        close: vi.fn(),
        bind: (task) =>
          new Proxy(
            {},
            {
              get:
                (_, method) =>
                (...args) =>
                  recordCall(pipeline, method, args, task),
            },
          ),
      };
      pipelines.push(pipeline);
      return pipeline;
    },
    chooseLayer: vi.fn(async () => ({ layer: 3, reason: 'seeds' })),
    saveFile: vi.fn(),
  };
  return {
    services,
    pipelines,
    calls,
    getMethods: () => calls.map(({ method }) => method),
    /** Completes the latest call as one that prepared the pipeline and trained a tagger. */
    async finishTraining(result) {
      const call = calls.at(-1);
      call.pipeline.setup.onStatus({ isPrepared: true, variantGroups: [] });
      await call.emit({ kind: 'trained', report: {} });
      await call.resolve(result);
    },
  };
}

/** Returns a session on fake services, with `PROJECT` open. */
export async function openTestSession() {
  const fake = createFakeServices();
  const listeners = {
    onProjectChange: vi.fn(),
    onUndoOrRedo: vi.fn(),
    onPipelineReset: vi.fn(),
    onReviewOpened: vi.fn(),
  };
  const session = createSession(fake.services, listeners);
  await session.projectStore.openLastProject();
  for (const listener of Object.values(listeners)) listener.mockClear();
  return { ...fake, ...session, listeners };
}
