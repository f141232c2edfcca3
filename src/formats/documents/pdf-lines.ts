// Groups the text fragments of a PDF page into lines in reading order. Coordinates are in points, and y increases
// downward.
import { topK } from '../../lib/collections.ts';
import { formatSuperscript } from './typography.ts';

/** A horizontal run of text: a fragment drawn by the PDF, a phrase or a whole line. */
export interface Line {
  text: string;
  left: number;
  right: number;
  /** Position of the baseline. */
  y: number;
  fontSize: number;
  /** True if other lines are on the same row, as in a table. */
  isCell?: boolean;
}

// Horizontal distances, in ems.
const MIN_WORD_GAP = 0.15;
const MIN_GUTTER_WIDTH = 0.8;
const MIN_CELL_GAP = 2.5;
/** Minimum width of a line in a column of prose. */
const MIN_PROSE_WIDTH = 9;

const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}]/gu;

const isOnSameRow = (a: Line, b: Line): boolean =>
  Math.abs(a.y - b.y) < 0.6 * Math.max(a.fontSize, b.fontSize);
/** Returns the horizontal gap between `a` and `b` in ems, which is negative if they overlap. */
const computeGap = (a: Line, b: Line): number =>
  Math.max(b.left - a.right, a.left - b.right) / Math.max(a.fontSize, b.fontSize);
const isRightToLeft = (lines: readonly Line[]): boolean =>
  lines.filter(({ text }) => 2 * (text.match(RIGHT_TO_LEFT)?.length ?? 0) > text.length).length >
  lines.length / 2;

/** Merges each of `fragments` into the previous one if they are on the same row and less than `maxGap` ems apart. */
function mergeFragments(fragments: readonly Line[], maxGap: number): Line[] {
  const lines: Line[] = [];
  for (const fragment of fragments) {
    const previous = lines.at(-1);
    const gap = previous && isOnSameRow(previous, fragment) ? computeGap(previous, fragment) : Infinity;
    // Some PDFs simulate bold by drawing the same text twice.
    if (
      previous?.text === fragment.text &&
      gap < 0 &&
      Math.abs(previous.left - fragment.left) < 0.1 * fragment.fontSize
    )
      continue;
    if (!previous || gap >= maxGap) {
      lines.push({ ...fragment });
      continue;
    }
    const isSuperscript =
      fragment.fontSize < 0.85 * previous.fontSize && previous.y - fragment.y > 0.2 * previous.fontSize;
    // The baseline and font size follow the larger, longer text, so that a leading superscript does not determine them.
    if (fragment.fontSize > previous.fontSize && fragment.text.length > previous.text.length)
      Object.assign(previous, { y: fragment.y, fontSize: fragment.fontSize });
    if (gap > MIN_WORD_GAP) previous.text += ` ${fragment.text}`;
    else previous.text += isSuperscript ? formatSuperscript(previous.text, fragment.text) : fragment.text;
    previous.left = Math.min(previous.left, fragment.left);
    previous.right = Math.max(previous.right, fragment.right);
  }
  return lines;
}

/** Returns an x coordinate just left of a prose column that has another to its left, or undefined if there is none. */
function findColumnEdge(fragments: readonly Line[]): number | undefined {
  const wideFragments = fragments.filter(
    ({ left, right, fontSize }) => right - left >= MIN_PROSE_WIDTH * fontSize,
  );
  const candidates = [...Map.groupBy(wideFragments, ({ left }) => Math.round(left / 2)).values()].map(
    (column) => {
      const edge = Math.min(...column.map(({ left }) => left));
      const leftFragments = wideFragments.filter(({ right, fontSize }) => right <= edge - 0.5 * fontSize);
      const adjacentFragments = column.filter((fragment) =>
        leftFragments.some(({ y }) => Math.abs(y - fragment.y) < fragment.fontSize),
      );
      // In a table or a form, cells rarely continue a sentence, so they start with a capital or a digit.
      const continuationFragments = [...leftFragments, ...adjacentFragments].filter(({ text }) =>
        /^[^\p{Lu}\p{N}]/u.test(text),
      );
      return { edge, adjacentCount: continuationFragments.length > 0 ? adjacentFragments.length : 0 };
    },
  );
  const [best] = topK(candidates, 1, ({ adjacentCount }) => adjacentCount);
  return best?.adjacentCount >= 2 ? best.edge - 2 : undefined;
}

function groupIntoRows(fragments: readonly Line[]): Line[][] {
  const rows: Line[][] = [];
  for (const fragment of fragments.toSorted((a, b) => a.y - b.y)) {
    const row = rows.at(-1);
    if (row && isOnSameRow(row[0], fragment)) row.push(fragment);
    else rows.push([fragment]);
  }
  return rows;
}

/** Builds the lines of a single column. A row with gaps of at least `MIN_CELL_GAP` yields one line per table cell. */
function buildColumnLines(fragments: readonly Line[]): Line[] {
  const rows = groupIntoRows(fragments).map((row) => {
    const direction = isRightToLeft(row) ? -1 : 1;
    return mergeFragments(
      row.sort((a, b) => direction * (a.left - b.left)),
      MIN_CELL_GAP,
    );
  });
  const proseRightEdges = rows
    .filter(([{ text }, secondCell]) => !secondCell && text.includes(' '))
    .map(([{ right }]) => right);
  return rows.flatMap((cells) => {
    // A justified line can have gaps as wide as a table's, but it shares its right edge with other prose lines.
    const isJustified =
      proseRightEdges.filter((right) => Math.abs(right - cells[cells.length - 1].right) < 1).length > 1;
    return cells.length === 1 || isJustified
      ? mergeFragments(cells, Infinity)
      : cells.map((line) => ({ ...line, isCell: true }));
  });
}

/**
 * Recursively splits `fragments` into columns of lines, in reading order. A row that spans the columns, such as a
 * title, separates the columns above it from those below.
 */
function splitIntoColumns(fragments: readonly Line[]): Line[][] {
  const edge = findColumnEdge(fragments);
  if (edge === undefined) return fragments.length > 0 ? [buildColumnLines(fragments)] : [];
  const bands: { spansColumns: boolean; fragments: Line[] }[] = [];
  for (const row of groupIntoRows(fragments)) {
    const spansColumns = row.some(({ left, right, fontSize }) => left < edge && right > edge + fontSize);
    if (bands.at(-1)?.spansColumns !== spansColumns) bands.push({ spansColumns, fragments: [] });
    bands[bands.length - 1].fragments.push(...row);
  }
  return bands.flatMap((band) => {
    const sides = [
      band.fragments.filter(({ left }) => left < edge),
      band.fragments.filter(({ left }) => left >= edge),
    ];
    if (band.spansColumns || sides.some(({ length }) => length === 0))
      return [buildColumnLines(band.fragments)];
    return (isRightToLeft(band.fragments) ? sides.reverse() : sides).flatMap(splitIntoColumns);
  });
}

/**
 * Merges consecutively drawn `fragments` into phrases. A phrase has no gap as wide as a gutter, so it lies in one
 * column.
 */
export const groupIntoPhrases = (fragments: readonly Line[]): Line[] =>
  mergeFragments(fragments, MIN_GUTTER_WIDTH);

/**
 * Returns the lines of each column in reading order, which is derived from the coordinates of `phrases` and not from
 * their drawing order.
 */
export function arrangeInReadingOrder(phrases: readonly Line[]): Line[][] {
  return splitIntoColumns(phrases).map((lines) =>
    lines.map((line) => ({ ...line, text: line.text.replace(/\s+/g, ' ').trim() })),
  );
}
