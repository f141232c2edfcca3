import { useCombobox, type UseComboboxState, type UseComboboxStateChangeOptions } from 'downshift';
import {
  useState,
  type ChangeEvent,
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactElement,
} from 'react';
import { Chip } from './Chip.tsx';
import { getIdentityKey, useDebouncedQuery } from './use-debounced-query.ts';

interface Suggestion {
  text: string;
  count: number;
}

interface Props {
  label: string;
  placeholder: string;
  chips: readonly string[];
  onAdd: (chips: string[]) => void;
  onRemove: (chip: string) => void;
  /** Fetches the suggestions for the input `text`. The function must be referentially stable across renders. */
  fetchSuggestions: (text: string) => Promise<Suggestion[] | undefined>;
}

/** A comma or semicolon separates only before whitespace, so "14,000 rpm" and "N,N-dimethylformamide" are not split. */
const SEPARATOR = /[,;]\s|[\n\r\t]/;
const DEBOUNCE_MS = 60;
/** The keys that downshift handles. It would otherwise also intercept Home, End, PageUp and PageDown. */
const MENU_KEYS = ['ArrowDown', 'ArrowUp', 'Escape'];

/**
 * Restricts downshift's state changes to typing and `MENU_KEYS`. Hovering, clicking the input and blurring change
 * nothing, so Enter adds a suggestion only if it was highlighted with the keyboard.
 */
function reduceMenuState(
  state: UseComboboxState<Suggestion>,
  { type, changes }: UseComboboxStateChangeOptions<Suggestion>,
  itemCount: number,
): Partial<UseComboboxState<Suggestion>> {
  const { InputChange, InputKeyDownEscape, InputKeyDownArrowDown, InputKeyDownArrowUp } =
    useCombobox.stateChangeTypes;
  if (type === InputChange || type === InputKeyDownEscape) return changes;
  if (type !== InputKeyDownArrowDown && type !== InputKeyDownArrowUp) return state;
  if (!state.isOpen) return { isOpen: true };
  // The highlight does not wrap around. Index -1 stands for the typed text.
  const nextIndex = state.highlightedIndex + (type === InputKeyDownArrowDown ? 1 : -1);
  return { highlightedIndex: Math.max(-1, Math.min(itemCount - 1, nextIndex)) };
}

/** A list of chips with an autocomplete input. Enter, a `SEPARATOR` or blur passes the typed text to `onAdd`. */
export function ChipInput({
  label,
  placeholder,
  chips,
  onAdd,
  onRemove,
  fetchSuggestions,
}: Props): ReactElement {
  const [draft, setDraft] = useState('');
  const { data: fetchedSuggestions = [] } = useDebouncedQuery(
    ['suggestions', getIdentityKey(fetchSuggestions), draft],
    draft.trim() ? () => fetchSuggestions(draft) : undefined,
    DEBOUNCE_MS,
  );
  const suggestions = fetchedSuggestions.filter(({ text }) => !chips.includes(text));
  const { isOpen, highlightedIndex, getInputProps, getMenuProps, getItemProps } = useCombobox({
    items: suggestions,
    inputValue: draft,
    itemToString: (suggestion) => suggestion?.text ?? '',
    stateReducer: (state, action) => reduceMenuState(state, action, suggestions.length),
  });
  const visibleSuggestions = isOpen ? suggestions : [];
  const highlightedSuggestion = highlightedIndex < 0 ? undefined : visibleSuggestions.at(highlightedIndex);

  function commitText(text: string): void {
    if (text.trim()) onAdd(`${text} `.split(SEPARATOR));
    setDraft('');
  }

  function handleChange({ target }: ChangeEvent<HTMLInputElement>): void {
    const parts = target.value.split(SEPARATOR);
    setDraft(parts.pop()!.trimStart());
    if (parts.length > 0) onAdd(parts);
  }

  function handleKeyDown(event: KeyboardEvent & { preventDownshiftDefault?: boolean }): void {
    const key = event.nativeEvent.isComposing ? '' : event.key;
    event.preventDownshiftDefault = !MENU_KEYS.includes(key);
    if (key === 'Enter' || key === 'Escape') event.preventDefault();
    if (key === 'Enter') commitText(highlightedSuggestion?.text ?? draft);
  }

  function handleBlur(): void {
    // A new chip can shift the layout, so wait for a click in progress to reach its target.
    if (document.querySelector(':active'))
      window.addEventListener('mouseup', () => commitText(draft), { once: true });
    else commitText(draft);
  }

  function handlePaste(event: ClipboardEvent): void {
    // A single-line input would replace the line breaks of a pasted list with spaces.
    const pastedText = event.clipboardData.getData('text');
    if (!/[\n\r]/.test(pastedText)) return;
    event.preventDefault();
    commitText(draft + pastedText);
  }

  return (
    <div className="chip-input">
      {chips.map((chip) => (
        <Chip key={chip} text={chip} onRemove={() => onRemove(chip)} />
      ))}
      <input
        {...getInputProps({
          'aria-label': label,
          // downshift derives these two attributes from its state, even if the list is empty or has become shorter.
          'aria-expanded': visibleSuggestions.length > 0,
          ...(!highlightedSuggestion && { 'aria-activedescendant': undefined }),
          placeholder: chips.length === 0 ? placeholder : '',
          spellCheck: false,
          onChange: handleChange,
          onKeyDown: handleKeyDown,
          onBlur: handleBlur,
          onPaste: handlePaste,
        })}
      />
      <ul
        {...getMenuProps({ 'aria-label': 'Terms in the documents' })}
        className="completions"
        hidden={visibleSuggestions.length === 0}
      >
        {visibleSuggestions.map(({ text, count }, index) => (
          <li
            key={text}
            {...getItemProps({ index, item: suggestions[index], onClick: () => commitText(text) })}
          >
            <bdi>{text}</bdi> <span className="muted">{count.toLocaleString('en')}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
