/** A reason why the app cannot start, as sentences for the user. */
export interface StartupError {
  cause: string;
  remedy: string;
}

function createElement(tagName: string, children: (Node | string)[], className?: string): HTMLElement {
  const element = document.createElement(tagName);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** Replaces the page's content with `errors`. It does not use React, because it must work before any library is evaluated. */
export function showStartupErrors(errors: readonly StartupError[]): void {
  const heading = createElement('h1', ['Seedbed cannot start here']);
  const cards = errors.map(({ cause, remedy }) =>
    createElement('section', [createElement('strong', [cause]), createElement('p', [remedy])], 'card'),
  );
  document
    .getElementById('root')!
    .replaceChildren(createElement('main', [heading, ...cards], 'startup-errors'));
}
