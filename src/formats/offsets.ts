import type { Range } from '../text/document.ts';

// Offsets in files count code points, and offsets in memory count UTF-16 code units. They differ after the first
// character outside the Basic Multilingual Plane, such as an emoji.

const ASTRAL_CHARACTER = /[\u{10000}-\u{10ffff}]/u;

/** Returns the UTF-16 offset of each code point in `text`, followed by `text.length`. */
function computeCodeUnitOffsets(text: string): number[] {
  const offsets = [0];
  for (const character of text) offsets.push(offsets[offsets.length - 1] + character.length);
  return offsets;
}

/** Converts `ranges` from code point to UTF-16 offsets. An offset beyond the end of `text` remains out of bounds. */
export function fromCodePoints<R extends Range>(text: string, ranges: readonly R[]): R[] {
  if (ranges.length === 0 || !ASTRAL_CHARACTER.test(text)) return [...ranges];
  const codeUnitOffsets = computeCodeUnitOffsets(text);
  return ranges.map((range) => ({
    ...range,
    start: codeUnitOffsets[range.start] ?? Infinity,
    end: codeUnitOffsets[range.end] ?? Infinity,
  }));
}

/** Converts `ranges` from UTF-16 to code point offsets. An offset inside a surrogate pair is rounded down. */
export function toCodePoints<R extends Range>(text: string, ranges: readonly R[]): R[] {
  if (ranges.length === 0 || !ASTRAL_CHARACTER.test(text)) return [...ranges];
  const codePointOffsets = new Uint32Array(text.length + 1);
  computeCodeUnitOffsets(text).forEach((codeUnitOffset, codePointOffset) =>
    codePointOffsets.fill(codePointOffset, codeUnitOffset, codeUnitOffset + 2),
  );
  return ranges.map((range) => ({
    ...range,
    start: codePointOffsets[range.start],
    end: codePointOffsets[range.end],
  }));
}
