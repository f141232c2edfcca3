// Only the PDF.js parser is loaded. The viewer and the sandbox, which run a PDF's scripts, are not.
// The legacy build is required: the parser calls `Math.sumPrecise`, which Node 26 lacks and only that build polyfills.
// Importing the worker module makes PDF.js parse in this thread instead of fetching a worker script.
import { getDocument, VerbosityLevel } from 'pdfjs-dist/legacy/build/pdf.mjs';
import 'pdfjs-dist/legacy/build/pdf.worker.mjs';
import type { PDFPageProxy, TextItem } from 'pdfjs-dist/types/src/display/api';
import { range } from '../../lib/collections.ts';
import { getErrorMessage } from '../../lib/errors.ts';
import type { InputFile } from '../text.ts';
import { groupIntoPhrases, type Line } from './pdf-lines.ts';
import { assembleText, createPage, type Page } from './pdf-text.ts';
import { formatList, createSingleDocumentList, createParseResult, type ParseResult } from './parse-result.ts';

/** Matches the characters extracted from a font that has no Unicode mapping. */
const UNMAPPED_CHARACTER = /(?!\s)[\p{Cc}\p{Co}\ufffd]/gu;
const MAX_UNMAPPED_FRACTION = 0.2;

/**
 * Loads the character maps (CMaps) bundled with PDF.js, without which it skips the text of many Chinese, Japanese and
 * Korean fonts. Requests for standard fonts and WebAssembly decoders are rejected, since only rendering needs them.
 */
class CharacterMapFactory {
  async fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
    const name = /^([\w-]+)\.bcmap$/.exec(filename)?.[1];
    if (kind !== 'cMapUrl' || !name)
      throw new Error(`Only CMaps are loaded, but PDF.js requested kind="${kind}", filename="${filename}".`);
    if (typeof location === 'undefined') {
      const { createRequire } = await import('node:module');
      const { readFile } = await import('node:fs/promises');
      return new Uint8Array(
        await readFile(createRequire(import.meta.url).resolve(`pdfjs-dist/cmaps/${filename}`)),
      );
    }
    const response = await fetch(
      new URL(`../../../node_modules/pdfjs-dist/cmaps/${name}.bcmap`, import.meta.url),
    );
    return response.bytes();
  }
}

/**
 * Converts a text item to a fragment. `quarterTurns` is its rotation, rounded to 15 degrees, and its coordinates are
 * those on the page rotated to make the fragment horizontal.
 */
function createFragment({ str, transform, width }: TextItem): Line & { quarterTurns: number } {
  const [a, b, c, d, x, y] = transform as number[];
  const degrees = (Math.atan2(b, a) * 180) / Math.PI;
  const quarterTurns = ((Math.round(degrees / 15) + 24) % 24) / 6;
  const [cos, sin] = [Math.cos((quarterTurns * Math.PI) / 2), Math.sin((quarterTurns * Math.PI) / 2)];
  const left = x * cos + y * sin;
  // A leading space has no width, so it is removed and spacing is derived from the gap to the previous fragment.
  return {
    text: str.trimStart(),
    left,
    right: left + width,
    y: x * sin - y * cos,
    fontSize: Math.hypot(c, d) || 1,
    quarterTurns,
  };
}

/** Returns undefined if more than `MAX_UNMAPPED_FRACTION` of the characters of `page` have no Unicode mapping. */
async function readPage(page: PDFPageProxy): Promise<Page | undefined> {
  // The normalization of PDF.js would change characters such as µ to μ. `assembleText` expands ligatures instead.
  const { items } = await page.getTextContent({ disableNormalization: true });
  page.cleanup();
  const fragments = items.flatMap((item) => ('str' in item && item.str.trim() ? createFragment(item) : []));
  const text = fragments.map((fragment) => fragment.text).join('');
  if ((text.match(UNMAPPED_CHARACTER)?.length ?? 0) > MAX_UNMAPPED_FRACTION * text.length) return undefined;
  for (const fragment of fragments) {
    // Symbol fonts encode bullets as private-use characters. Arabic and Hebrew presentation forms and Kangxi radicals
    // are mapped to their base characters.
    fragment.text = fragment.text
      .replace(/^[\x7f\uf0a7\uf0b7]/, '•')
      .replace(/[\u2f00-\u2fdf\ufb1d-\ufdff\ufe70-\ufefc]+/g, (forms) => forms.normalize('NFKC'));
  }
  return createPage(
    [...Map.groupBy(fragments, ({ quarterTurns }) => quarterTurns).values()].map(groupIntoPhrases),
  );
}

/** Returns one entry per page, which is undefined if the page is unreadable. */
async function readPages({ name, bytes }: InputFile): Promise<(Page | undefined)[]> {
  const loadingTask = getDocument({
    data: new Uint8Array(bytes),
    BinaryDataFactory: CharacterMapFactory,
    useWorkerFetch: false,
    disableFontFace: true,
    verbosity: VerbosityLevel.ERRORS,
  });
  try {
    const pdf = await loadingTask.promise;
    const pages: (Page | undefined)[] = [];
    for (const i of range(pdf.numPages))
      pages.push(
        await pdf
          .getPage(i + 1)
          .then(readPage)
          .catch(() => undefined),
      );
    return pages;
  } catch (cause) {
    const isEncrypted = cause instanceof Error && cause.name === 'PasswordException';
    throw new Error(
      isEncrypted
        ? `${name} is encrypted, and needs a password. Save a copy without one.`
        : `${name} is damaged, or is not a PDF (${getErrorMessage(cause).replace(/\.$/, '')}).`,
      { cause },
    );
  } finally {
    await loadingTask.destroy();
  }
}

export async function readPdf(file: InputFile): Promise<ParseResult> {
  const { name } = file;
  const pages = await readPages(file);
  const findPageNumbers = (predicate: (page?: Page) => boolean): number[] =>
    range(pages.length).flatMap((i) => (predicate(pages[i]) ? i + 1 : []));
  const [unreadablePageNumbers, blankPageNumbers] = [
    findPageNumbers((page) => !page),
    findPageNumbers((page) => page?.phrases.length === 0),
  ];
  if (blankPageNumbers.length === pages.length)
    throw new Error(
      `${name} has no text, only pictures: it seems to be scanned. Run it through text recognition (OCR) first.`,
    );
  const { text, pageStarts } = assembleText(pages.map((page) => page ?? createPage([])));
  const formatLocation = (pageNumbers: number[]): string =>
    `${name}, page${pageNumbers.length > 1 ? 's' : ''} ${formatList(pageNumbers)}`;
  return createParseResult({
    documents: createSingleDocumentList(name, text, { pageStarts }),
    errors:
      unreadablePageNumbers.length > 0
        ? [
            `${formatLocation(unreadablePageNumbers)}: the text is damaged, or its font does not say which letters it draws. Run the file through text recognition (OCR).`,
          ]
        : [],
    notices:
      blankPageNumbers.length > 0
        ? [
            `${formatLocation(blankPageNumbers)}: no text. If that is a scan, run the file through text recognition (OCR).`,
          ]
        : [],
  });
}
