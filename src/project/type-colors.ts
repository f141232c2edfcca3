import type { EntityType } from './project.ts';

/** In degrees, ordered so that a project with few types gets the most distinct hues. */
export const HUES = [250, 55, 150, 350, 300, 100, 200, 25, 275, 175, 325, 125];

/** Returns `types` with `hue` set. Types without one get the unused hues, in order. */
export function assignHues(types: readonly EntityType[]): (EntityType & { hue: number })[] {
  const usedHues = new Set(types.map(({ hue }) => hue));
  let nextIndex = 0;
  function takeUnusedHue(): number {
    const hue = HUES[nextIndex % HUES.length] + 12 * Math.floor(nextIndex++ / HUES.length);
    return usedHues.has(hue) ? takeUnusedHue() : hue;
  }
  return types.map((type) => ({ ...type, hue: type.hue ?? takeUnusedHue() }));
}
