// Detects the running headers, footers and page numbers of a PDF.
import type { Line } from './pdf-lines.ts';

/** Minimum baseline distance between a detached header or footer and the body, in ems. */
const MIN_MARGIN_GAP = 1.8;
/** A header or footer has at most a left, a center and a right phrase. */
const MAX_MARGIN_PHRASES = 3;

const PAGE_NUMBER = /(?<=^|^- ?|page )\d+(?= |$|\/)|(?<= )\d+$/i;

/**
 * Returns the top and bottom rows of a page. A row `isDetached` if it is at least `MIN_MARGIN_GAP` from the next row
 * and has too few phrases to be a table row.
 */
function findOuterRows(phrases: readonly Line[]): { lines: Line[]; isDetached: boolean }[] {
  return [1, -1].flatMap((direction) => {
    const [outerPhrase, ...otherPhrases] = phrases.toSorted((a, b) => direction * (a.y - b.y));
    const innerPhrase = otherPhrases.find(({ y, fontSize }) => Math.abs(y - outerPhrase.y) > fontSize);
    if (!innerPhrase) return [];
    const lines = phrases.filter(({ y }) => Math.abs(y - outerPhrase.y) < outerPhrase.fontSize / 2);
    const gap =
      Math.abs(innerPhrase.y - outerPhrase.y) / Math.min(innerPhrase.fontSize, outerPhrase.fontSize);
    return { lines, isDetached: gap >= MIN_MARGIN_GAP && lines.length <= MAX_MARGIN_PHRASES };
  });
}

/**
 * Finds the headers, footers and page numbers of `pages`: outer lines that repeat at the same height, either verbatim
 * or with a number that increments with the page. `repeatedLines` holds all of them, and `firstOccurrences` the first
 * of each, except for page numbers.
 */
export function findHeadersAndFooters(pages: readonly { phrases: Line[] }[]): {
  repeatedLines: Set<Line>;
  firstOccurrences: Set<Line>;
} {
  const candidates = pages.flatMap(({ phrases }, pageIndex) =>
    findOuterRows(phrases).flatMap((row) =>
      row.lines.flatMap((line) => {
        const text = line.text.trim();
        const pageRelativeText = text.replace(
          PAGE_NUMBER,
          (pageNumber) => `#${Number(pageNumber) - pageIndex}`,
        );
        return [...new Set([text, pageRelativeText])].map((textVariant) => ({
          line,
          row,
          key: `${Math.round(line.y / 8)} ${textVariant}`,
        }));
      }),
    ),
  );
  const groups = [...Map.groupBy(candidates, ({ key }) => key).values()].filter(
    ({ length }) => length >= Math.max(2, Math.min(3, pages.length / 2)),
  );
  // A row that is not detached may be body text, so every line in it must repeat on most pages.
  const frequentLines = new Set(
    groups
      .filter(({ length }) => length > pages.length / 2)
      .flatMap((group) => group.map(({ line }) => line))
      .filter(({ text }) => /[\p{L}\p{N}]/u.test(text)),
  );
  const repeatedGroups = groups
    .map((group) =>
      group.filter(({ row }) => row.isDetached || row.lines.every((line) => frequentLines.has(line))),
    )
    .filter(({ length }) => length > 1)
    .map((group) => group.map(({ line }) => line));
  const firstOccurrences = new Set(
    repeatedGroups
      .map(([line]) => line)
      .filter(({ text }) => !/^\W*(?:page )?\d+(?: ?(?:of|\/) ?\d+)?\W*$/i.test(text)),
  );
  return { repeatedLines: new Set(repeatedGroups.flat()), firstOccurrences };
}
