import type { ReactElement } from 'react';

interface Props {
  text: string;
  /** The chip shows the number of variants, and lists them in a tooltip. */
  variants?: readonly string[];
  className?: string;
  /** `onPick`, `onAccept` and `onRemove` each add a button to the chip. */
  onPick?: () => void;
  isPicked?: boolean;
  onAccept?: () => void;
  onRemove?: () => void;
  /** The verb in the label of the `onRemove` button. */
  removeVerb?: string;
}

function renderButton(label: string, symbol: string, onClick?: () => void): ReactElement | undefined {
  return (
    onClick && (
      <button type="button" aria-label={label} title={label} onClick={onClick}>
        {symbol}
      </button>
    )
  );
}

export function Chip({
  text,
  variants = [],
  className = '',
  removeVerb = 'Remove',
  ...props
}: Props): ReactElement {
  const label = <bdi>{text}</bdi>;
  return (
    <span className={`chip ${className}`}>
      {props.onPick ? (
        <button
          type="button"
          className="pick"
          aria-label={`Pick ${text}`}
          aria-pressed={props.isPicked}
          onClick={props.onPick}
        >
          {label}
        </button>
      ) : (
        label
      )}
      {variants.length > 0 && (
        <small title={variants.join(', ')} onClick={props.onPick}>
          +{variants.length}
        </small>
      )}
      {renderButton(`Accept ${text}`, '✓', props.onAccept)}
      {renderButton(`${removeVerb} ${text}`, '×', props.onRemove)}
    </span>
  );
}
