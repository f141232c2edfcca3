import { expect, it, vi } from 'vitest';
import { Stage } from './stage.ts';

const PROGRESS = { step: 'encode', done: 1, total: 2 };

it('computes once, and reports progress to a caller that joins later', async () => {
  const stage = new Stage();
  const { promise, resolve } = Promise.withResolvers();
  const compute = vi.fn(({ onProgress }) => {
    onProgress(PROGRESS);
    return promise;
  });
  const first = stage.get({}, compute);
  await vi.waitUntil(() => compute.mock.calls.length > 0);
  const onProgress = vi.fn();
  const second = stage.get({ onProgress }, compute);
  resolve({});
  expect(await second).toBe(await first);
  expect(compute).toHaveBeenCalledOnce();
  expect(onProgress).toHaveBeenCalledExactlyOnceWith(PROGRESS);
});

it('lets a waiting caller compute the value after the first caller aborts', async () => {
  const stage = new Stage();
  const controller = new AbortController();
  async function compute({ signal }) {
    controller.abort();
    signal?.throwIfAborted();
    return { isComputed: true };
  }
  const results = await Promise.allSettled([
    stage.get({ signal: controller.signal }, compute),
    stage.get({}, compute),
  ]);
  expect(results).toMatchObject([{ reason: { name: 'AbortError' } }, { value: { isComputed: true } }]);
});
