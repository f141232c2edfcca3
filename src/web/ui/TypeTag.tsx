import type { ReactElement } from 'react';
import { getTypeColorStyle, type TypeAppearance } from './type-color.ts';

export function TypeTag({ type }: { type: TypeAppearance }): ReactElement {
  return (
    <span
      className={type.isZeroShot ? 'tag zero-shot' : 'tag'}
      style={getTypeColorStyle(type)}
      title={type.isZeroShot ? `${type.name}: name only` : type.name}
    >
      {type.name}
    </span>
  );
}
