import type { Span } from '../../text/document.ts';
import { topK } from '../../lib/collections.ts';
import { getNonBlankLines, parseEach } from '../json-lines.ts';
import { fromCodePoints } from '../offsets.ts';
import { decodeWithNotices, decodeText, type InputFile } from '../text.ts';
import { createSingleDocumentList, type ParseResult } from './parse-result.ts';
import { deduplicateSpans } from './spans.ts';

interface Annotation {
  /** Offsets in code points. A discontinuous annotation has several fragments. */
  fragments: Span[];
  quote: string;
  location: string;
}

const TEXT_BOUND_ANNOTATION = /^T\S*\s+(\S+) (\d+ \d+(?:;\d+ \d+)*)(?:\s+(.*))?$/s;

function parseAnnotation(line: string, location: string): Annotation {
  const [, label, offsets, quote = ''] = TEXT_BOUND_ANNOTATION.exec(line) ?? [];
  if (!label)
    throw new Error(`${location}: expected an id, a tab, the type with two offsets, a tab and the text.`);
  const fragments = offsets.split(';').map((pair) => {
    const [start, end] = pair.split(' ').map(Number);
    return { start, end, label };
  });
  return { fragments, quote, location };
}

const removeWhitespace = (text: string): string => text.replace(/\s+/g, '');

/** Merges consecutive `fragments` that are separated only by whitespace in `text`. */
function mergeAdjacentFragments(text: string, fragments: readonly Span[]): Span[] {
  const spans: Span[] = [];
  for (const fragment of fragments) {
    const previous = spans.at(-1);
    if (previous && previous.end <= fragment.start && !text.slice(previous.end, fragment.start).trim())
      previous.end = fragment.end;
    else spans.push({ ...fragment });
  }
  return spans;
}

/**
 * Converts `annotations` to UTF-16 spans in `text`, after subtracting `offsetShift` code points from each offset. An
 * annotation that is out of bounds or does not match its quote is reported as an error.
 */
function alignAnnotations(
  text: string,
  annotations: readonly Annotation[],
  offsetShift: number,
): { text: string; rows: Span[][]; errors: string[] } {
  const shiftedFragments = annotations.flatMap(({ fragments }) =>
    fragments.map((fragment) => ({
      ...fragment,
      start: fragment.start - offsetShift,
      end: fragment.end - offsetShift,
    })),
  );
  const allFragments = fromCodePoints(text, shiftedFragments);
  let fragmentIndex = 0;
  const { rows, errors } = parseEach(annotations, ({ fragments, quote, location }) => {
    const alignedFragments = allFragments.slice(fragmentIndex, (fragmentIndex += fragments.length));
    const actualText = alignedFragments.map(({ start, end }) => text.slice(start, end)).join(' ');
    const isInBounds = alignedFragments.every(
      ({ start, end }) => start >= 0 && start < end && end <= text.length,
    );
    if (!isInBounds || (quote && removeWhitespace(actualText) !== removeWhitespace(quote)))
      throw new Error(
        `${location}: the text at these offsets is "${actualText.slice(0, 60).replace(/\s+/g, ' ')}", not "${quote}".`,
      );
    return mergeAdjacentFragments(text, alignedFragments);
  });
  return { text, rows, errors };
}

/**
 * Reads a brat standoff pair. Offsets may or may not count a byte-order mark and both characters of a CRLF, so each
 * convention is tried, and the one under which most annotations match their quotes is used.
 */
export function readBrat(textFile: InputFile, annotationFile: InputFile): ParseResult {
  const { text, notices } = decodeWithNotices(textFile);
  const lines = getNonBlankLines(decodeText(annotationFile), annotationFile.name).filter(({ value }) =>
    value.startsWith('T'),
  );
  const { rows, errors } = parseEach(lines, ({ value, location }) => parseAnnotation(value, location));
  const alignments = [...new Set([text, text.replace(/\r\n?/g, '\n')])].flatMap((textVariant) =>
    [0, 1].map((offsetShift) => alignAnnotations(textVariant, rows, offsetShift)),
  );
  const [bestAlignment] = topK(alignments, 1, (alignment) => alignment.rows.length);
  const spans = deduplicateSpans(bestAlignment.rows.flat()).sort((a, b) => a.start - b.start);
  return {
    documents: createSingleDocumentList(textFile.name, bestAlignment.text, { spans }),
    errors: [...errors, ...bestAlignment.errors],
    notices,
  };
}
