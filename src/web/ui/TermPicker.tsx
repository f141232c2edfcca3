import { useState, type ReactElement } from 'react';
import { formatCount } from './format-number.ts';

interface Props {
  label: string;
  terms: readonly string[];
  disabled: boolean;
  onAccept: (terms: string[]) => void;
}

/** A toggle button for each of `terms`, and a button that passes the selected terms to `onAccept`. */
export function TermPicker({ label, terms, disabled, onAccept }: Props): ReactElement {
  const [pressedTerms, setPressedTerms] = useState<string[]>([]);
  const selectedTerms = terms.filter((term) => pressedTerms.includes(term));
  if (terms.length === 0) return <p className="muted">The name attracted no terms.</p>;
  return (
    <div className="term-picker" role="group" aria-label={label}>
      <div className="chips">
        {terms.map((term) => (
          <button
            key={term}
            className="chip"
            aria-pressed={selectedTerms.includes(term)}
            onClick={() =>
              setPressedTerms(
                selectedTerms.includes(term)
                  ? selectedTerms.filter((selectedTerm) => selectedTerm !== term)
                  : [...selectedTerms, term],
              )
            }
          >
            <bdi>{term}</bdi>
          </button>
        ))}
      </div>
      <button disabled={disabled || selectedTerms.length === 0} onClick={() => onAccept(selectedTerms)}>
        {selectedTerms.length === 0
          ? 'Pick terms to accept as seeds'
          : `Accept ${formatCount(selectedTerms.length, 'seed')}`}
      </button>
    </div>
  );
}
