import type { ReactElement } from 'react';

interface Props<T extends string> {
  label: string;
  /** Maps each option to its button label. */
  options: Record<T, string>;
  value: T;
  onChange: (option: T) => void;
}

/** A row of toggle buttons, of which the one for `value` is pressed. */
export function SegmentedControl<T extends string>({
  label,
  options,
  value,
  onChange,
}: Props<T>): ReactElement {
  return (
    <div className="segmented" role="group" aria-label={label}>
      {(Object.keys(options) as T[]).map((option) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {options[option]}
        </button>
      ))}
    </div>
  );
}
