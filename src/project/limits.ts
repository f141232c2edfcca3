import { forEachWithYield } from '../lib/scheduling.ts';
import type { Doc } from '../text/document.ts';

/** Training on a larger corpus uses a sample of this many words, including punctuation. */
export const SAMPLE_WORD_COUNT = 600_000;
const MAX_WORDS = 10_000_000;
/** Limits corpora in scripts without spaces between words, which `MAX_WORDS` does not constrain. */
const MAX_CHARACTERS = 120_000_000;
const MEGABYTE = 2 ** 20;
/** In characters. A text file of 10 MB never exceeds it. */
const MAX_DOCUMENT_LENGTH = 10 * MEGABYTE;
/** About half of the maximum string length in browsers. */
const MAX_FILE_BYTES = 250 * MEGABYTE;
export const MAX_TYPES = 100;

export interface CorpusSize {
  /** The number of whitespace-separated tokens. */
  wordCount: number;
  characterCount: number;
}

const formatCount = (count: number): string => count.toLocaleString('en');

function countWords(text: string): number {
  let wordCount = 0;
  for (let i = 0, previousCode = 0; i < text.length; previousCode = text.charCodeAt(i++))
    if (previousCode <= 32 && text.charCodeAt(i) > 32) wordCount++;
  return wordCount;
}

export async function measureCorpusSize(documents: readonly Pick<Doc, 'text'>[]): Promise<CorpusSize> {
  const size: CorpusSize = { wordCount: 0, characterCount: 0 };
  await forEachWithYield(documents, ({ text }) => {
    size.wordCount += countWords(text);
    size.characterCount += text.length;
  });
  return size;
}

export function validateCorpusSize({ wordCount, characterCount }: CorpusSize): string[] {
  const formatLimitError = (count: number, limit: number, unit: string): string[] => [
    `The documents have at least ${formatCount(count)} ${unit}, and the limit is ${formatCount(limit)}. Use fewer of them.`,
  ];
  if (wordCount > MAX_WORDS) return formatLimitError(wordCount, MAX_WORDS, 'words');
  return characterCount > MAX_CHARACTERS
    ? formatLimitError(characterCount, MAX_CHARACTERS, 'characters')
    : [];
}

export const formatImportRefusal = (reason: string): string => `No documents were added. ${reason}`;

/** Returns an error message if `text` is too long. `location` names the document's file or row. */
export function validateDocumentLength(text: string, location: string): string | undefined {
  if (text.length <= MAX_DOCUMENT_LENGTH) return undefined;
  return `${location} has ${formatCount(text.length)} characters, and the limit for one document is ${formatCount(MAX_DOCUMENT_LENGTH)} (10 MB). Split it into smaller ones.`;
}

function checkByteCount(byteCount: number, messagePrefix: string): void {
  if (byteCount <= MAX_FILE_BYTES) return;
  throw new Error(
    `${messagePrefix} ${formatCount(Math.ceil(byteCount / MEGABYTE))} MB, and the limit for one file is ${MAX_FILE_BYTES / MEGABYTE} MB. Split it into smaller ones.`,
  );
}

export const checkFileSize = (byteCount: number, fileName: string): void =>
  checkByteCount(byteCount, `${fileName} has`);

export const checkUnpackedSize = (byteCount: number, fileName: string): void =>
  checkByteCount(byteCount, `${fileName} unpacks to`);
