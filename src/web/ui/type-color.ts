import type { CSSProperties } from 'react';

/** The fields of an entity type that widgets need to render it. */
export interface TypeAppearance {
  name: string;
  hue: number;
  isZeroShot?: boolean;
}

/** The hue, in degrees, of a term or label that belongs to no type. */
export const UNTYPED_HUE = 100;

/** Returns an inline style that sets the `--hue` custom property, from which the style sheets derive type colors. */
export function getTypeColorStyle({ hue }: Pick<TypeAppearance, 'hue'>): CSSProperties {
  return { '--hue': hue } as CSSProperties;
}
