import { Fragment, type ReactElement } from 'react';
import { useStore } from 'zustand';
import { Dialog } from '../ui/Dialog.tsx';
import { SegmentedControl } from '../ui/SegmentedControl.tsx';
import type { ThemeStore } from './theme.ts';

/** The shortcuts of each scope. `keys` holds key combinations, separated by spaces. */
const SHORTCUTS_BY_SCOPE: Record<string, [keys: string, description: string][]> = {
  Everywhere: [
    ['Ctrl+Z', 'Undo'],
    ['Ctrl+Shift+Z', 'Redo'],
    ['[ ]', 'Previous, next screen'],
    ['/', 'Search or filter'],
    ['T', 'To the types without a digit; then Tab and Enter'],
    ['Esc', 'Clear the selection'],
    ['?', 'This list'],
  ],
  Review: [
    ['A R S', 'Accept, reject, skip'],
    ['1–9', 'Move to that type'],
    ['M', 'Move to the runner-up'],
    ['Delete', 'Withdraw the decision'],
    ['↑ ↓', 'Select a row or term'],
    ['X Shift+↓ Ctrl+A', 'Pick one, more, all'],
    ['N', 'Next round'],
    ['P H F D', 'Map, history, search, discover; again for the round'],
  ],
  Read: [
    ['← →', 'Previous, next mention'],
    ['Shift+W W', 'Previous, next word'],
    ['A R', 'Confirm, remove'],
    ['1–9', 'Give that type'],
    ['Shift', 'With those: everywhere'],
    ['Shift+→', 'Move the end, either way'],
    ['Ctrl+Shift+→', 'Move the start'],
    ['C', 'Mark the document complete'],
    ['L', 'Retrain on corrections'],
    ['Q', 'Least certain mentions'],
    ['P N', 'Previous, next page'],
  ],
  'Spot check': [
    ['1–9', 'That mention is wrong'],
    ['M Shift+M', 'One more, one fewer missed'],
    ['← →', 'Previous, next sentence'],
  ],
};

interface Props {
  themeStore: ThemeStore;
  onClose: () => void;
}

export function HelpDialog({ themeStore, onClose }: Props): ReactElement {
  const theme = useStore(themeStore, (state) => state.theme);
  return (
    <Dialog title="Keys and theme" className="help" onClose={onClose}>
      <SegmentedControl
        label="Theme"
        options={{ system: 'As the system', light: 'Light', dark: 'Dark' }}
        value={theme}
        onChange={(selectedTheme) => themeStore.setState({ theme: selectedTheme })}
      />
      <div className="shortcut-lists">
        {Object.entries(SHORTCUTS_BY_SCOPE).map(([scope, shortcuts]) => (
          <section key={scope}>
            <h3>{scope}</h3>
            <dl className="description-list">
              {shortcuts.map(([keys, description]) => (
                <Fragment key={keys}>
                  <dt>
                    {keys.split(' ').map((combination) => (
                      <kbd key={combination}>{combination}</kbd>
                    ))}
                  </dt>
                  <dd>{description}</dd>
                </Fragment>
              ))}
            </dl>
          </section>
        ))}
      </div>
      <p className="muted hint">On a Mac, ⌘ stands for Ctrl.</p>
    </Dialog>
  );
}
