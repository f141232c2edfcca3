import type { Supervision } from '../../project/project.ts';
import { getZeroShotTypeIds } from '../../project/term-lists.ts';
import { assignHues } from '../../project/type-colors.ts';

/** The attributes of a type that widgets display. */
export interface TypeDisplay {
  id: string;
  name: string;
  hue: number;
  isZeroShot: boolean;
}

const displayCache = new WeakMap<Supervision, TypeDisplay[]>();

export function getTypeDisplays(supervision: Supervision): TypeDisplay[] {
  return displayCache.getOrInsertComputed(supervision, () => {
    const zeroShotIds = getZeroShotTypeIds(supervision);
    return assignHues(supervision.types).map(({ id, name, hue }) => ({
      id,
      name: name.trim(),
      hue,
      isZeroShot: zeroShotIds.has(id),
    }));
  });
}
