import type { Workflow } from '../session/workflow.ts';

const PLAYGROUND_HASH = '#playground';

/** Synchronizes the URL's hash with the screen, in both directions. Only the playground has a hash. */
export function startHashRouting(workflow: Workflow): void {
  function navigateToHash(): void {
    const isPlaygroundOpen = workflow.screen === 'playground';
    if (isPlaygroundOpen !== (location.hash === PLAYGROUND_HASH))
      workflow.navigate(isPlaygroundOpen ? 'setup' : 'playground');
  }
  navigateToHash();
  addEventListener('hashchange', navigateToHash);
  workflow.store.subscribe(({ screen }, previous) => {
    if (screen === previous.screen) return;
    const url = screen === 'playground' ? PLAYGROUND_HASH : location.pathname + location.search;
    history.replaceState(null, '', url);
  });
}
