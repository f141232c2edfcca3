import mammoth from 'mammoth';
import { getErrorMessage } from '../../lib/errors.ts';
import type { InputFile } from '../text.ts';
import { extractHtmlText } from './html.ts';
import { createSingleDocumentList, createParseResult, type ParseResult } from './parse-result.ts';
import { repackOfficeXml } from './zip.ts';

/** Matches the links from a footnote or endnote reference to its note, and back. */
const isNoteLink = ({ href = '' }: Record<string, string>): boolean => /^#(?:foot|end)note-/.test(href);

/** Reads the document body, including tables, text boxes, footnotes and endnotes, with tracked changes accepted. */
export async function readDocx(file: InputFile): Promise<ParseResult> {
  const { buffer } = repackOfficeXml(file);
  const options = {
    includeEmbeddedStyleMap: false,
    convertImage: mammoth.images.imgElement(() => Promise.resolve({ src: '' })),
  };
  // Mammoth reads `arrayBuffer` in a browser and `buffer` in Node.
  const input = { arrayBuffer: buffer, buffer };
  const { value } = await mammoth.convertToHtml(input, options).catch((cause: unknown) => {
    throw new Error(`${file.name} cannot be read as a Word document (${getErrorMessage(cause)}).`, { cause });
  });
  return createParseResult({
    documents: createSingleDocumentList(file.name, extractHtmlText(value, isNoteLink).text),
  });
}
