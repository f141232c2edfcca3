export interface TextRange {
  start: number;
  end: number;
}

interface TextSegment<R> extends TextRange {
  coveringRanges: R[];
}

/** Splits `bounds` at every start and end of `ranges`. Each segment lists the ranges that cover it, outermost first. */
export function splitAtRangeBoundaries<R extends TextRange>(
  bounds: TextRange,
  ranges: readonly R[],
): TextSegment<R>[] {
  const pendingRanges = ranges
    .filter(({ start, end }) => start < bounds.end && end > bounds.start)
    .sort((a, b) => b.start - a.start || a.end - b.end);
  const segments: TextSegment<R>[] = [];
  let coveringRanges: R[] = [];
  for (let start = bounds.start; start < bounds.end;) {
    coveringRanges = coveringRanges.filter(({ end }) => end > start);
    while (pendingRanges.length > 0 && pendingRanges.at(-1)!.start <= start)
      coveringRanges.push(pendingRanges.pop()!);
    const end = Math.min(
      bounds.end,
      pendingRanges.at(-1)?.start ?? Infinity,
      ...coveringRanges.map((range) => range.end),
    );
    segments.push({ start, end, coveringRanges });
    start = end;
  }
  return segments;
}
