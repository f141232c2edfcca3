// Cooperative scheduling of one thread between cancellable tasks, which pass an `AbortSignal`, and interactive calls.

/** Maximum time between yields, in milliseconds. Blocking the thread for longer delays input noticeably. */
const TIME_SLICE_MS = 15;
/** Priority calls arrive in bursts, so cancellable tasks stay suspended for this many milliseconds after one. */
const PRIORITY_COOLDOWN_MS = 30;

let sliceStartTime = performance.now();
let priorityCallCount = 0;
let lastPriorityCallTime = -Infinity;

/** Uses a message channel because, unlike `setTimeout`, it has no minimum delay. */
async function waitForMacrotask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(undefined);
  });
  port1.close();
}

export function shouldYield(): boolean {
  return performance.now() - sliceStartTime > TIME_SLICE_MS;
}

/**
 * Lets pending messages and input events run. With `signal`, it also waits for priority calls, and throws if
 * aborted.
 */
export async function yieldToEventLoop(signal?: AbortSignal): Promise<void> {
  await waitForMacrotask();
  while (
    signal &&
    !signal.aborted &&
    (priorityCallCount > 0 || performance.now() - lastPriorityCallTime < PRIORITY_COOLDOWN_MS)
  )
    await new Promise((resolve) => setTimeout(resolve, PRIORITY_COOLDOWN_MS));
  sliceStartTime = performance.now();
  signal?.throwIfAborted();
}

/** Suspends cancellable tasks at their next yield until `callback` settles. It deadlocks if `callback` awaits one. */
export async function runWithPriority<T>(callback: () => Promise<T>): Promise<T> {
  priorityCallCount++;
  try {
    return await callback();
  } finally {
    priorityCallCount--;
    lastPriorityCallTime = performance.now();
  }
}

/** Calls `callback` for each of `items`, and yields to the event loop whenever the time slice has expired. */
export async function forEachWithYield<T>(
  items: Iterable<T>,
  callback: (item: T, index: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  let index = 0;
  for (const item of items) {
    callback(item, index++);
    if (shouldYield()) await yieldToEventLoop(signal);
  }
}
