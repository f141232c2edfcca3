import type { ReactElement } from 'react';
import { getTypeColorStyle, type TypeAppearance } from './type-color.ts';
import { DIGIT_SHORTCUT_COUNT, useTypeFocusShortcut } from './use-shortcuts.ts';

interface Props<T> {
  types: readonly T[];
  /** Precedes the type name in each button's accessible name. */
  verb: string;
  /** A type whose button is omitted. The other types keep their digits. */
  excludedType?: T;
  onPick: (type: T) => void;
}

/** A button for each of `types`, showing its digit shortcut. */
export function TypeButtons<T extends TypeAppearance>({
  types,
  verb,
  excludedType,
  onPick,
}: Props<T>): ReactElement {
  const containerRef = useTypeFocusShortcut<HTMLDivElement>();
  return (
    <div ref={containerRef} className="chips">
      {types.map(
        (type, i) =>
          type !== excludedType && (
            <button
              key={i}
              className="tag pickable"
              style={getTypeColorStyle(type)}
              aria-label={`${verb} ${type.name}`}
              aria-keyshortcuts={i < DIGIT_SHORTCUT_COUNT ? `${i + 1}` : undefined}
              onClick={() => onPick(type)}
            >
              {i < DIGIT_SHORTCUT_COUNT && <kbd data-key={i + 1} />}
              {type.name}
            </button>
          ),
      )}
    </div>
  );
}
