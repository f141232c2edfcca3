import type { Application } from './application.ts';

const IDLE_DELAY_MS = 2000;
const POLL_INTERVAL_MS = 200;

/** Detects periods in which the user neither gives input nor waits for the app. */
export class IdleDetector {
  private readonly application: Application;
  /** A value of `performance.now()`. */
  private lastActiveTime = 0;

  constructor(application: Application) {
    this.application = application;
  }

  start(): void {
    this.recordActivity();
    for (const eventType of ['keydown', 'pointerdown'])
      addEventListener(eventType, () => this.recordActivity(), { capture: true });
  }

  /** Resolves once there has been no input, and no work that the user waits for, for `IDLE_DELAY_MS`. */
  async waitUntilIdle(): Promise<void> {
    for (;;) {
      if (this.isUserWaiting()) this.recordActivity();
      if (performance.now() - this.lastActiveTime >= IDLE_DELAY_MS) return;
      await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
    }
  }

  private recordActivity(): void {
    this.lastActiveTime = performance.now();
  }

  private isUserWaiting(): boolean {
    const { session, imports, playground, device } = this.application;
    return (
      session.scheduler.activity.kind === 'working' ||
      imports.store.getState().activeImportCount > 0 ||
      (session.workflow.screen === 'playground' && playground.isLoading) ||
      device.store.getState().measurement !== undefined
    );
  }
}
