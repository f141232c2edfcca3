// Assembles the text of a PDF from its pages, joining sentences across line, column and page breaks.
import { sumBy, topK } from '../../lib/collections.ts';
import {
  SENTENCE_END,
  endsWithHyphen,
  createLineJoiner,
  LIST_ITEM_START,
  isMidSentenceBreak,
} from './line-joins.ts';
import { normalizeTypography } from './typography.ts';
import { arrangeInReadingOrder, type Line } from './pdf-lines.ts';
import { findHeadersAndFooters } from './pdf-margins.ts';

export interface Page {
  /** Phrases in the page's dominant text direction. */
  phrases: Line[];
  /** Phrases in other directions, such as a stamp in the margin, grouped by direction. */
  rotatedPhrases: Line[][];
}

interface Paragraph {
  lines: { text: string; pageIndex: number }[];
  fontSize: number;
  /** True if the last line extends close to the right margin. */
  endsAtMargin: boolean;
  /** Index among all columns of the document, or -1 for a header, a footer or rotated text. */
  columnIndex: number;
  /** True if the paragraph starts a block, and so is preceded by a blank line in the output. */
  hasGapBefore: boolean;
}

/** Maximum baseline distance between the lines of a block, in ems. */
const MAX_LINE_SPACING = 2.6;
/** Minimum width of a line of prose, in ems. */
const MIN_PROSE_WIDTH = 9;
/** Maximum number of paragraphs, such as footnotes and captions, between the two parts of a split sentence. */
const MAX_INTERVENING_PARAGRAPHS = 8;

const hasSameFontSize = (a: { fontSize: number }, b: { fontSize: number }): boolean =>
  Math.abs(a.fontSize - b.fontSize) < 0.07 * a.fontSize;
const getWidth = ({ left, right }: Line): number => right - left;

/**
 * Groups consecutive `lines` that have the same font size and at most 1.25 times the column's lower-quartile line
 * spacing.
 */
function groupIntoBlocks(lines: readonly Line[]): Line[][] {
  const spacings = lines.map((line, i) => (i > 0 ? (line.y - lines[i - 1].y) / line.fontSize : 0));
  const sortedSpacings = spacings.filter((spacing) => spacing > 0.8).sort((a, b) => a - b);
  const maxSpacing = Math.min(
    MAX_LINE_SPACING,
    1.25 * (sortedSpacings[Math.floor(sortedSpacings.length / 4)] ?? 1),
  );
  const blocks: Line[][] = [];
  lines.forEach((line, i) => {
    if (i === 0 || spacings[i] > maxSpacing || !hasSameFontSize(line, lines[i - 1])) blocks.push([]);
    blocks[blocks.length - 1].push(line);
  });
  return blocks;
}

/** Tests whether `nextLine` continues the paragraph of `line`. `maxWidth` is the width of a full line, in points. */
function isWrapped(line: Line, nextLine: Line, maxWidth: number): boolean {
  if (line.isCell || nextLine.isCell) return false;
  if (endsWithHyphen(line.text)) return true;
  if (LIST_ITEM_START.test(nextLine.text)) return false;
  const [nextWord] = nextLine.text.split(' ', 1);
  const fillRatio =
    (getWidth(line) + (getWidth(nextLine) * (nextWord.length + 1)) / nextLine.text.length) / maxWidth;
  if (SENTENCE_END.test(line.text))
    return (
      maxWidth > MIN_PROSE_WIDTH * line.fontSize &&
      fillRatio > 0.98 &&
      nextLine.left < line.left + line.fontSize / 2
    );
  if (isMidSentenceBreak(line.text, nextLine.text))
    return fillRatio > 0.7 && (line.text.includes(' ') || maxWidth > MIN_PROSE_WIDTH * line.fontSize);
  return maxWidth > MIN_PROSE_WIDTH * line.fontSize && fillRatio > 0.88;
}

function groupIntoParagraphs(lines: readonly Line[], pageIndex: number, columnIndex: number): Paragraph[] {
  const computeMaxWidth = (columnLines: readonly Line[]): number =>
    columnLines.reduce((max, line) => Math.max(max, getWidth(line)), 0);
  const columnWidth = computeMaxWidth(lines);
  return groupIntoBlocks(lines).flatMap((block) => {
    // A block of up to three short lines may be an address or a list, so its own width is not taken as the margin.
    const maxWidth = Math.max(computeMaxWidth(block), block.length > 3 ? 0 : 0.6 * columnWidth);
    const paragraphs: Paragraph[] = [];
    block.forEach((line, i) => {
      if (i === 0 || !isWrapped(block[i - 1], line, maxWidth))
        paragraphs.push({
          lines: [],
          fontSize: line.fontSize,
          endsAtMargin: false,
          columnIndex,
          hasGapBefore: i === 0,
        });
      const paragraph = paragraphs[paragraphs.length - 1];
      paragraph.lines.push({ text: line.text, pageIndex });
      paragraph.endsAtMargin =
        getWidth(line) > 0.75 * maxWidth && getWidth(line) > MIN_PROSE_WIDTH * line.fontSize;
    });
    return paragraphs;
  });
}

function isContinuation(previous: Paragraph, next: Paragraph): boolean {
  const [lastLine, firstLine] = [previous.lines[previous.lines.length - 1].text, next.lines[0].text];
  if (SENTENCE_END.test(lastLine) || LIST_ITEM_START.test(firstLine)) return false;
  return (
    (previous.endsAtMargin && (previous.lines.length > 1 || isMidSentenceBreak(lastLine, firstLine))) ||
    endsWithHyphen(lastLine)
  );
}

/**
 * Merges paragraphs that continue in a later column. Footnotes and captions between the two parts are moved before or
 * after the merged paragraph.
 */
function joinAcrossColumns(paragraphs: readonly Paragraph[]): Paragraph[] {
  const joined: Paragraph[] = [];
  for (const next of paragraphs) {
    const searchStart = Math.max(0, joined.length - 1 - MAX_INTERVENING_PARAGRAPHS);
    const previousIndex =
      searchStart +
      joined
        .slice(searchStart)
        .findLastIndex((paragraph) => hasSameFontSize(paragraph, next) && paragraph.columnIndex >= 0);
    const [previous, intervening] = [
      previousIndex < searchStart ? undefined : joined[previousIndex],
      joined.slice(previousIndex + 1),
    ];
    // An intervening paragraph in a larger font is a heading, which ends the previous paragraph.
    if (
      !previous ||
      next.columnIndex <= previous.columnIndex ||
      intervening.some((paragraph) => paragraph.columnIndex >= 0 && paragraph.fontSize > previous.fontSize) ||
      !isContinuation(previous, next)
    ) {
      joined.push(next);
      continue;
    }
    const isOnSameOrEarlierPage = ({ lines }: Paragraph): boolean =>
      lines[0].pageIndex <= previous.lines[0].pageIndex;
    const mergedParagraph: Paragraph = {
      ...next,
      lines: previous.lines.concat(next.lines),
      hasGapBefore: previous.hasGapBefore,
    };
    joined.splice(
      previousIndex,
      Infinity,
      ...intervening.filter(isOnSameOrEarlierPage),
      mergedParagraph,
      ...intervening.filter((paragraph) => !isOnSameOrEarlierPage(paragraph)),
    );
  }
  return joined;
}

/** Maps spacing accents to combining marks. TeX draws an accent as a separate character before its letter. */
const COMBINING_ACCENTS: Record<string, string> = {
  '¨': '\u0308',
  '´': '\u0301',
  ˆ: '\u0302',
  '˜': '\u0303',
  ˇ: '\u030c',
  '˚': '\u030a',
};

/** Normalizes ligatures and hyphens, and composes each spacing accent with the letter that follows it. */
function normalizeGlyphs(text: string): string {
  return normalizeTypography(text).replace(
    /([¨´ˆ˜ˇ˚])([aeiouyıcnrsz])/giu,
    (match, accent: string, letter: string) => {
      const composed = (letter.replace('ı', 'i') + COMBINING_ACCENTS[accent]).normalize('NFC');
      return composed.length === 1 && match !== '´s' ? composed : match;
    },
  );
}

/** Returns the text of `pages` in reading order, and the UTF-16 offset at which each page starts. */
export function assembleText(pages: readonly Page[]): { text: string; pageStarts: number[] } {
  const { repeatedLines, firstOccurrences } = findHeadersAndFooters(pages);
  let columnIndex = 0;
  const paragraphs = pages.flatMap(({ phrases, rotatedPhrases }, pageIndex) => {
    const marginalGroups = [
      ...phrases.filter((line) => firstOccurrences.has(line)).map((line) => [line]),
      ...rotatedPhrases,
    ];
    return [
      ...marginalGroups
        .flatMap(arrangeInReadingOrder)
        .flatMap((lines) => groupIntoParagraphs(lines, pageIndex, -1)),
      ...arrangeInReadingOrder(phrases.filter((line) => !repeatedLines.has(line))).flatMap((lines) =>
        groupIntoParagraphs(lines, pageIndex, columnIndex++),
      ),
    ];
  });
  for (const line of paragraphs.flatMap(({ lines }) => lines)) line.text = normalizeGlyphs(line.text);
  const orderedParagraphs = joinAcrossColumns(paragraphs);
  const joinLines = createLineJoiner(
    orderedParagraphs.flatMap(({ lines }) => lines.map(({ text }) => text)).join('\n'),
  );
  let text = '';
  const pageStarts: number[] = [];
  for (const { lines, hasGapBefore } of orderedParagraphs) {
    if (text) text += hasGapBefore ? '\n\n' : '\n';
    lines.forEach((line, i) => {
      while (pageStarts.length <= line.pageIndex) pageStarts.push(text.length);
      text += i + 1 < lines.length ? joinLines(line.text, lines[i + 1].text) : line.text;
    });
  }
  while (pageStarts.length < pages.length) pageStarts.push(text.length);
  return { text, pageStarts };
}

/** Creates a page whose dominant direction is the group of `phrasesByRotation` with the most characters. */
export function createPage(phrasesByRotation: readonly Line[][]): Page {
  const [phrases = [], ...rotatedPhrases] = topK(phrasesByRotation, Infinity, (group) =>
    sumBy(group, ({ text }) => text.length),
  );
  return { phrases, rotatedPhrases };
}
