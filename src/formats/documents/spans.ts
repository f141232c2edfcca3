import type { Span } from '../../text/document.ts';

/**
 * Returns `spans`, or throws if one is empty or ends beyond `text`. `unit` names the file's offset unit in the error.
 */
export function checkSpans(text: string, spans: Span[], location: string, unit = 'code points'): Span[] {
  const invalidIndex = spans.findIndex(({ start, end }) => start >= end || end > text.length);
  if (invalidIndex < 0) return spans;
  throw new Error(
    `${location}: span ${invalidIndex + 1} is empty, or reaches beyond the text. Offsets count ${unit}.`,
  );
}

export function deduplicateSpans(spans: readonly Span[]): Span[] {
  return [...new Map(spans.map((span) => [`${span.start} ${span.end} ${span.label}`, span])).values()];
}

/** Joins `tokens` with spaces, and converts `tokenRanges` from token indexes to UTF-16 offsets. */
export function joinTokens(
  tokens: readonly string[],
  tokenRanges: readonly Span[],
): { text: string; spans: Span[] } {
  const tokenOffsets = [0];
  for (const token of tokens) tokenOffsets.push(tokenOffsets[tokenOffsets.length - 1] + token.length + 1);
  return {
    text: tokens.join(' '),
    spans: tokenRanges.map(({ start, end, label }) => ({
      start: tokenOffsets[start] ?? Infinity,
      end: (tokenOffsets[end] ?? Infinity) - 1,
      label,
    })),
  };
}

/** Decodes `tags` in IOB1, IOB2, BIOES, BILOU or without prefixes into token ranges with exclusive ends. */
export function decodeTags(tags: readonly string[]): Span[] {
  const ranges: Span[] = [];
  let currentRange: Span | undefined;
  tags.forEach((tag, i) => {
    const [, prefix = 'I', label] = /^(?:([BIMELSU])-)?(.*)$/s.exec(tag)!;
    if (tag === 'O') currentRange = undefined;
    else if (currentRange?.label === label && 'IMEL'.includes(prefix)) currentRange.end = i + 1;
    else ranges.push((currentRange = { start: i, end: i + 1, label }));
    if ('ELSU'.includes(prefix)) currentRange = undefined;
  });
  return ranges;
}
