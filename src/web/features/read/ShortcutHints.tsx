import type { ReactElement } from 'react';

/** Replaces the inspector while nothing is selected. */
export function ShortcutHints(): ReactElement {
  return (
    <section className="card side hints" aria-label="Mention">
      <h2>Correct the highlights</h2>
      <p className="muted">
        Click a mention to see why it is marked, and to retype or remove it. Select text to mark a new one.
      </p>
      <dl className="description-list">
        <dt>
          <kbd>←</kbd> <kbd>→</kbd>
        </dt>
        <dd>Go from mention to mention</dd>
        <dt>
          <kbd>W</kbd>
        </dt>
        <dd>Go from word to word</dd>
        <dt>
          <kbd>A</kbd> <kbd>R</kbd>
        </dt>
        <dd>Confirm, remove</dd>
        <dt>
          <kbd>1</kbd>–<kbd>9</kbd>
        </dt>
        <dd>Give a type</dd>
        <dt>
          <kbd>Shift</kbd>
        </dt>
        <dd>With those: everywhere</dd>
        <dt>
          <kbd>?</kbd>
        </dt>
        <dd>All keys</dd>
      </dl>
    </section>
  );
}
