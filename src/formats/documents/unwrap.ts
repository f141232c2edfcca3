import {
  SENTENCE_END,
  endsWithHyphen,
  createLineJoiner,
  LIST_ITEM_START,
  isMidSentenceBreak,
  type LineJoiner,
} from './line-joins.ts';
import { splitLines } from '../text.ts';
import { normalizeTypography } from './typography.ts';

/** Range of widths, in characters, at which editors and mail clients wrap. Other line breaks are intentional. */
const MIN_WRAP_WIDTH = 40;
const MAX_WRAP_WIDTH = 132;
/** Width, in characters, that few titles reach. */
const MIN_NON_TITLE_WIDTH = 60;
/** Number of characters by which the wrap width may be less than the longest line. */
const WRAP_WIDTH_TOLERANCE = 8;
/** Matches a leading timestamp, with an optional date. */
const LOG_ENTRY_START = /^\[?(?:[\d/.-]{8,10}[ T]|[A-Z][a-z]{2} +\d\d? )?\d\d:\d\d:\d\d/;

/** Tests whether the first word of `nextLine` would not fit on `line` at `width`, and the sentence continues. */
function isFullLine(line: string, nextLine: string, width: number): boolean {
  const [nextWord] = nextLine.trim().split(' ', 1);
  const isSentenceIncomplete =
    !SENTENCE_END.test(line) || /\b(?:e\.g|i\.e|vs|cf|et al|approx|Figs?|Dr)\.$/.test(line);
  return (
    line.length + 1 + nextWord.length > width - WRAP_WIDTH_TOLERANCE &&
    isSentenceIncomplete &&
    !LIST_ITEM_START.test(nextLine) &&
    !LOG_ENTRY_START.test(nextLine)
  );
}

/** Returns, for each of `lines`, whether its line break was inserted by wrapping. */
function detectWrappedLines(lines: readonly string[]): boolean[] {
  const proseLines = lines.filter((line) => line.includes(' '));
  const width = proseLines.reduce((maxLength, line) => Math.max(maxLength, line.length), 0);
  const fullLineFlags = lines.map((line, i) => i + 1 < lines.length && isFullLine(line, lines[i + 1], width));
  const endsWithSentenceEnd = /[.!?]["'”’)]*$/.test(lines[lines.length - 1]);
  // Full lines also occur in logs and lists of titles, so a sentence end and evidence of continuation are required.
  const isHardWrapped =
    width >= MIN_WRAP_WIDTH &&
    width <= MAX_WRAP_WIDTH &&
    lines.some((line) => /[.!?]["'”’)]*(\s|$)/.test(line)) &&
    (fullLineFlags.some((isFull, i) => isFull && isMidSentenceBreak(lines[i], lines[i + 1])) ||
      (width >= MIN_NON_TITLE_WIDTH && endsWithSentenceEnd && fullLineFlags.slice(0, -1).every(Boolean)));
  return lines.map(
    (line, i) =>
      (isHardWrapped && fullLineFlags[i]) ||
      (endsWithHyphen(line) && /^\s*\p{Ll}{2}/u.test(lines[i + 1] ?? '')),
  );
}

function unwrapParagraph(paragraph: string, joinLines: LineJoiner): string {
  const lines = paragraph.split('\n');
  if (lines.length === 1) return paragraph;
  const wrappedLineFlags = detectWrappedLines(lines);
  return lines
    .map((rawLine, i) => {
      const line = wrappedLineFlags[i - 1] ? rawLine.trimStart() : rawLine;
      if (i === lines.length - 1) return line;
      return wrappedLineFlags[i] ? joinLines(line, lines[i + 1].trimStart()) : `${line}\n`;
    })
    .join('');
}

/**
 * Normalizes the line endings and typography of `source`, and joins hard-wrapped lines, because the sentence splitter
 * treats a line break as a boundary.
 */
export function unwrapText(source: string): string {
  const text = splitLines(normalizeTypography(source))
    .map((line) => line.trimEnd())
    .join('\n')
    .trim();
  if (!text.includes('\n')) return text;
  const joinLines = createLineJoiner(text);
  return text
    .split('\n\n')
    .map((paragraph) => unwrapParagraph(paragraph, joinLines))
    .join('\n\n');
}
