import type { ReactElement, Ref } from 'react';

interface Props {
  label: string;
  value: string;
  onChange: (value: string) => void;
  autoFocus?: boolean;
  ref?: Ref<HTMLInputElement>;
}

/** A search input that blurs on Enter, Escape and ArrowDown, which re-enables the screen's keyboard shortcuts. */
export function SearchField({ label, onChange, ...inputProps }: Props): ReactElement {
  return (
    <input
      {...inputProps}
      type="search"
      className="field"
      aria-label={label}
      placeholder={label}
      spellCheck={false}
      autoComplete="off"
      onChange={({ target }) => onChange(target.value)}
      onKeyDown={(event) => {
        if (event.nativeEvent.isComposing || !['Enter', 'Escape', 'ArrowDown'].includes(event.key)) return;
        event.preventDefault();
        event.currentTarget.blur();
      }}
    />
  );
}
