import { useEffect, useEffectEvent, useRef, type RefObject } from 'react';

/**
 * Maps shortcut names to handlers. A name is the lowercase `event.key` after the prefixes `alt+`, `mod+` (Ctrl or ⌘)
 * and `shift+`, in that order. A symbol such as `?` has no prefix unless Ctrl or ⌘ is pressed.
 */
export type Shortcuts = Record<string, (() => void) | undefined>;

/** The number of types that have a digit shortcut, 1 to 9. */
export const DIGIT_SHORTCUT_COUNT = 9;

function getShortcutName(event: KeyboardEvent): string {
  // Use the physical key (`event.code`) for digits, whose `event.key` changes with Shift, and for non-Latin letters.
  const physicalKeyPattern = event.code.startsWith('Digit') ? /^[^/?[\]]$/ : /^(?![a-z])\p{L}$/iu;
  const key = (physicalKeyPattern.test(event.key) ? event.code.slice(-1) : event.key).toLowerCase();
  if (/^[^\w ]$/.test(key) && (event.getModifierState('AltGraph') || !(event.ctrlKey || event.metaKey)))
    return key;
  return `${event.altKey ? 'alt+' : ''}${event.ctrlKey || event.metaKey ? 'mod+' : ''}${event.shiftKey ? 'shift+' : ''}${key}`;
}

/** Returns true if an open dialog or the focused control handles the key event, so that no shortcut may fire. */
function isHandledByControl({ target, key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (document.querySelector('dialog[open]')) return true;
  if (!(target instanceof Element)) return false;
  const isField = target.matches(
    'textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file])',
  );
  // An empty field, such as after a seed is added, has no text edit to undo, so undo and redo go to the shortcuts.
  if (isField)
    return (target as HTMLInputElement).value !== '' || !(ctrlKey || metaKey) || !/^[yz]$/i.test(key);
  if (target.matches('select, [type=radio], [type=range]') && /^(Arrow|Home|End)/.test(key)) return true;
  return target.matches('button, summary, a, input, select') && (key === ' ' || key === 'Enter');
}

/** Registers global keyboard `shortcuts`. They do not fire in text fields or while a dialog is open. */
export function useShortcuts(shortcuts: Shortcuts): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const handler =
      event.defaultPrevented || isHandledByControl(event) ? undefined : shortcuts[getShortcutName(event)];
    if (!handler) return;
    event.preventDefault();
    handler();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, []);
}

/** Creates the shortcuts `<prefix>1` to `<prefix>9`, which call `handler` with the corresponding element of `types`. */
export function createDigitShortcuts<T>(
  types: readonly T[],
  handler: (type: T) => void,
  prefix = '',
): Shortcuts {
  return Object.fromEntries(
    types.slice(0, DIGIT_SHORTCUT_COUNT).map((type, i) => [`${prefix}${i + 1}`, () => handler(type)]),
  );
}

/**
 * Registers the T shortcut, which focuses the first type button without a digit, or else the first button. Returns the
 * ref to attach to the container of the buttons.
 */
export function useTypeFocusShortcut<E extends HTMLElement>(): RefObject<E | null> {
  const containerRef = useRef<E>(null);
  useShortcuts({
    t: () =>
      (
        containerRef.current?.querySelector<HTMLElement>('button:not(:has(kbd[data-key]))') ??
        containerRef.current?.querySelector('button')
      )?.focus(),
  });
  return containerRef;
}
