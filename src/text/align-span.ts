import type { Range } from './document.ts';
import { findLowerBound } from '../lib/collections.ts';
import type { WordSpan } from './words.ts';
import { normalizeWord, type Segment } from './segment.ts';

/**
 * Converts `span`, in character offsets of `text`, to a word range in its sentence. A word that contains a boundary of
 * `span` ("Java" in "Java-based") is split at that boundary. If `span` crosses sentences, they are concatenated.
 */
export function alignSpanToWords(text: string, segments: readonly Segment[], span: Range): WordSpan {
  const firstIndex = findLowerBound(segments, ({ ends }) => ends[ends.length - 1] > span.start);
  const endIndex = findLowerBound(segments, ({ starts }) => starts[0] >= span.end);
  if (endIndex === firstIndex + 1) {
    // Word-aligned spans share their sentence's `words` array, so that the sentence's vectors are loaded only once.
    const { words, starts, ends } = segments[firstIndex];
    const [start, end] = [starts.indexOf(span.start), ends.indexOf(span.end) + 1];
    if (start >= 0 && end > start) return { words, start, end };
  }
  const parts: [string[], string[], string[]] = [[], [], []];
  for (const { words, starts, ends } of segments.slice(firstIndex, endIndex)) {
    words.forEach((word, i) => {
      const boundaries = [starts[i], span.start, span.end, ends[i]].map((offset) =>
        Math.min(ends[i], Math.max(starts[i], offset)),
      );
      parts.forEach((part, partIndex) => {
        const fragment = normalizeWord(text.slice(boundaries[partIndex], boundaries[partIndex + 1]));
        if (fragment)
          part.push(boundaries[partIndex] === starts[i] && word.startsWith(' ') ? ` ${fragment}` : fragment);
      });
    });
  }
  const [before, inside, after] = parts;
  // A span that contains only whitespace gets a placeholder word.
  if (inside.length === 0) inside.push(' _');
  return {
    words: [...before, ...inside, ...after],
    start: before.length,
    end: before.length + inside.length,
  };
}
