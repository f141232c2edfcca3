import type { Page } from '@playwright/test';
import type { PipelineMethod } from '../../src/web/workers/pipeline-protocol.ts';

const POLLING_INTERVAL_MS = 100;

/** Instrumentation in the page. Times are in milliseconds on the page's `performance.now()` clock. */
interface Probe {
  /** The time of the last click, key press or file selection. */
  lastInputTime: number;
  /** By pipeline method, the time at which the first frame after its latest result was painted. */
  resultPaintTimes: Partial<Record<PipelineMethod, number>>;
  /** The calls of `suggest` whose result has not been painted yet. */
  pendingSuggestCount: number;
  longestTaskDuration: number;
}

/** A Comlink request. The pipeline worker's `call` has the arguments `(callId, method, args, hasListener)`. */
interface ComlinkRequest {
  id: string;
  path?: string[];
  argumentList?: { value: unknown }[];
}

declare const probe: Probe;

/** Runs in the page, so it cannot refer to other values of this module. */
function installProbe(): void {
  const initialProbe: Probe = {
    lastInputTime: 0,
    resultPaintTimes: {},
    pendingSuggestCount: 0,
    longestTaskDuration: 0,
  };
  Object.assign(globalThis, { probe: initialProbe });
  for (const eventType of ['click', 'keydown', 'change'])
    addEventListener(eventType, (event) => event.isTrusted && (probe.lastInputTime = event.timeStamp), true);
  new PerformanceObserver((entryList) => {
    const durations = entryList.getEntries().map(({ duration }) => duration);
    probe.longestTaskDuration = Math.max(probe.longestTaskDuration, ...durations);
  }).observe({ type: 'longtask', buffered: true });

  function trackPipelineCall(worker: Worker, requestId: string, method: PipelineMethod): void {
    if (method === 'suggest') probe.pendingSuggestCount++;
    function recordPaint(): void {
      probe.resultPaintTimes[method] = performance.now();
      if (method === 'suggest') probe.pendingSuggestCount--;
    }
    function handleMessage({ data }: MessageEvent<{ id: string }>): void {
      if (data.id !== requestId) return;
      worker.removeEventListener('message', handleMessage);
      // A timer that is set in an animation frame callback fires after that frame is painted.
      requestAnimationFrame(() => setTimeout(recordPaint));
    }
    worker.addEventListener('message', handleMessage);
  }
  // oxlint-disable-next-line typescript/unbound-method -- It is invoked with an explicit `this`.
  const originalPostMessage = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (this: Worker, request: ComlinkRequest, ...rest: []) {
    if (request.path?.[0] === 'call')
      trackPipelineCall(this, request.id, request.argumentList![1].value as PipelineMethod);
    originalPostMessage.call(this, request, ...rest);
  };
}

/** Every method returns seconds. The `waitFor` methods measure from the user's last input. */
export interface Stopwatch {
  /**
   * Waits for the first frame in which `selector` matches, and rejects if the page shows a failed task. `startTime`, in
   * milliseconds on the page's clock, replaces the time of the last input.
   */
  waitForSelector(selector: string, startTime?: number): Promise<number>;
  /** Waits for the first frame after the pipeline worker returns a result of `method`. */
  waitForResult(method: PipelineMethod): Promise<number>;
  /** Waits for the foreground task to finish, and for the re-ranking that the review screen starts at that moment. */
  waitForIdle(): Promise<number>;
  /** Returns the longest main-thread task since the page was loaded. The browser reports none under 50 ms. */
  getLongestTask(): Promise<number>;
}

/** Installs the probe, which reloads `page`. */
export async function startStopwatch(page: Page): Promise<Stopwatch> {
  await page.addInitScript(installProbe);
  await page.reload();
  const stopwatch: Stopwatch = {
    async waitForSelector(selector, startTime) {
      const milliseconds = await page.evaluate(
        (args) =>
          new Promise<number>((resolve, reject) => {
            const observer = new MutationObserver(checkDocument);
            function checkDocument(): void {
              const failureElement = document.querySelector('[data-activity=failed]');
              if (!failureElement && !document.querySelector(args.selector)) return;
              observer.disconnect();
              if (failureElement) reject(new Error(failureElement.textContent));
              requestAnimationFrame(() =>
                setTimeout(() => resolve(performance.now() - (args.startTime ?? probe.lastInputTime))),
              );
            }
            observer.observe(document, { subtree: true, childList: true, attributes: true });
            checkDocument();
          }),
        { selector, startTime },
      );
      return milliseconds / 1000;
    },
    async waitForResult(method) {
      const handle = await page.waitForFunction(
        (methodName) => Math.max(0, (probe.resultPaintTimes[methodName] ?? 0) - probe.lastInputTime),
        method,
        { polling: POLLING_INTERVAL_MS },
      );
      return (await handle.jsonValue()) / 1000;
    },
    async waitForIdle() {
      const idleSeconds = await stopwatch.waitForSelector('[data-activity=idle]');
      await page.waitForFunction(() => probe.pendingSuggestCount === 0, undefined, {
        polling: POLLING_INTERVAL_MS,
      });
      const rerankMilliseconds = await page.evaluate(
        () => (probe.resultPaintTimes.suggest ?? 0) - probe.lastInputTime,
      );
      return Math.max(idleSeconds, rerankMilliseconds / 1000);
    },
    getLongestTask: async () => (await page.evaluate(() => probe.longestTaskDuration)) / 1000,
  };
  return stopwatch;
}
