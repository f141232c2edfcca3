import { Parser } from 'htmlparser2';
import { decodeWithNotices, type InputFile } from '../text.ts';
import { normalizeTypography, formatSuperscript } from './typography.ts';
import { createSingleDocumentList, createParseResult, type ParseResult } from './parse-result.ts';

const createTagSet = (names: string): Set<string> => new Set(names.split(' '));

const HIDDEN_TAGS = createTagSet('script style template svg iframe object select title annotation rp');
const PARAGRAPH_TAGS = createTagSet(
  'p h1 h2 h3 h4 h5 h6 pre blockquote table ul ol dl hr figure section article header footer nav aside main',
);
const LINE_TAGS = createTagSet(
  'div li tr td th dt dd br caption figcaption summary details address form fieldset legend button center',
);
const INLINE_TAGS = createTagSet(
  'a b i u s em strong span sub sup img kbd code tt del ins mark small font abbr cite q picture source tbody thead tfoot',
);

/** Distinguishes HTML tags in Markdown from text that resembles one, such as `List<String>`. */
export const isKnownHtmlTag = (tag: string): boolean =>
  PARAGRAPH_TAGS.has(tag) || LINE_TAGS.has(tag) || INLINE_TAGS.has(tag);

/**
 * Extracts the title and the rendered text of `html`. Block elements and table cells produce line breaks, and newlines
 * in the source do not, except in `pre`. Elements whose attributes satisfy `isExcluded` are skipped.
 */
export function extractHtmlText(
  html: string,
  isExcluded: (attributes: Record<string, string>) => boolean = () => false,
): { text: string; title: string } {
  const segments: string[] = [];
  const openTags: string[] = [];
  let title = '';
  /** Inserted before the next text segment: '', a space, or one or two newlines. */
  let pendingSeparator = '';
  /** Index in `openTags` of the outermost hidden or excluded element, or Infinity outside one. */
  let hiddenDepth = Infinity;
  let preformattedDepth = 0;
  function markBoundary(tag: string): void {
    if (PARAGRAPH_TAGS.has(tag)) pendingSeparator = '\n\n';
    else if (LINE_TAGS.has(tag) && pendingSeparator !== '\n\n') pendingSeparator = '\n';
  }
  function appendText(text: string): void {
    if (segments.length > 0) segments.push(pendingSeparator);
    segments.push(text);
    pendingSeparator = '';
  }
  new Parser({
    onopentag(tag, attributes) {
      if (HIDDEN_TAGS.has(tag) || isExcluded(attributes))
        hiddenDepth = Math.min(hiddenDepth, openTags.length);
      openTags.push(tag);
      if (tag === 'pre') preformattedDepth++;
      markBoundary(tag);
    },
    onclosetag(tag) {
      openTags.pop();
      if (openTags.length <= hiddenDepth) hiddenDepth = Infinity;
      if (tag === 'pre') preformattedDepth--;
      markBoundary(tag);
    },
    ontext(text) {
      if (openTags[hiddenDepth] === 'title') title += text;
      if (hiddenDepth < Infinity) return;
      if (preformattedDepth > 0) return appendText(text);
      const isSuperscript = !pendingSeparator && openTags.includes('sup');
      const collapsedText = (
        isSuperscript ? formatSuperscript(segments.slice(-3).join(''), text) : text
      ).replace(/\s+/g, ' ');
      if (collapsedText.startsWith(' ')) pendingSeparator ||= ' ';
      if (collapsedText.trim()) appendText(collapsedText.trim());
      if (collapsedText.endsWith(' ')) pendingSeparator ||= ' ';
    },
  }).end(html.replace(/\r\n?/g, '\n'));
  const text = normalizeTypography(segments.join('')).replace(/\n{3,}/g, '\n\n');
  return { text: text.trim(), title: title.replace(/\s+/g, ' ').trim() };
}

export function readHtml(file: InputFile): ParseResult {
  const prefix = String.fromCharCode(...file.bytes.subarray(0, 2048));
  const { text: html, notices } = decodeWithNotices(
    file,
    /<meta[^>]+charset\s*=\s*["']?([\w-]+)/i.exec(prefix)?.[1],
  );
  const { text, title } = extractHtmlText(html);
  return createParseResult({
    documents: createSingleDocumentList(file.name, text, { meta: title ? { title } : {} }),
    notices,
  });
}
