import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

/** A file's name and contents, as supplied by the web app or the command line. */
export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

/**
 * Matches the artifacts of decoding another encoding as Windows-1252: control characters, runs of accented letters and
 * symbols, or the bytes of a UTF-8 sequence.
 */
const MOJIBAKE_PATTERN =
  // oxlint-disable-next-line no-control-regex
  /[\x01-\x08\x81-\x9f]|(?=[^\0-\x7f]{0,3}[À-ÖØ-öø-ÿ])[^\0-\x7f\s“”‘’«»–—…]{4}|[ÂÃ][\xa1-\xbf]|â€|ƒ.ƒ/u;
/** Maximum fraction of NUL characters in a text file. It is not zero because fixed-width exports contain a few. */
const MAX_NUL_FRACTION = 0.05;

/** Detects the encoding from a byte-order mark, or UTF-16 from the positions of NULs in the first four `bytes`. */
function detectUnicodeEncoding(bytes: Uint8Array): string | undefined {
  const nulPattern = bytes.subarray(0, 4).reduce((pattern, byte) => pattern + (byte ? 'x' : '0'), '');
  return getBOMEncoding(bytes) ?? { x0x0: 'utf-16le', '0x0x': 'utf-16be' }[nulPattern];
}

/** Returns undefined if `encoding` is unknown or `bytes` are invalid in it. */
function tryDecode(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/**
 * Decodes a file as UTF-8 or UTF-16, falling back to `declaredEncoding` and then to Windows-1252. Windows-1252 cannot
 * be reliably distinguished from other single-byte encodings, so using it without a declaration adds a notice. Throws
 * if the file is binary or appears to be in another encoding.
 */
export function decodeWithNotices(
  { name, bytes }: InputFile,
  declaredEncoding?: string,
): { text: string; notices: string[] } {
  const unicodeEncoding = detectUnicodeEncoding(bytes);
  const isWindows1252Compatible = !declaredEncoding || /1252|8859-1$|latin-?1|ascii/i.test(declaredEncoding);
  let text =
    tryDecode(bytes, unicodeEncoding ?? 'utf-8') ??
    (isWindows1252Compatible ? undefined : tryDecode(bytes, declaredEncoding));
  const notices: string[] = [];
  if (text === undefined) {
    text = new TextDecoder('windows-1252').decode(bytes);
    if (unicodeEncoding || MOJIBAKE_PATTERN.test(text)) {
      throw new Error(
        `${name} is not UTF-8, UTF-16 or Windows-1252 text. If it is text in another encoding, save it as UTF-8.`,
      );
    }
    if (!declaredEncoding) notices.push(`${name} is not UTF-8, and was read as Windows-1252.`);
  }
  const prefix = text.slice(0, 10_000);
  if (prefix.split('\0').length - 1 > MAX_NUL_FRACTION * prefix.length)
    throw new Error(`${name} is not a text file: it has zero bytes in it. Save it as UTF-8 text.`);
  return { text, notices };
}

export function decodeText(file: InputFile): string {
  return decodeWithNotices(file).text;
}

export const splitLines = (text: string): string[] => text.split(/\r\n?|\n/);

/**
 * Replaces a Markdown code fence around `text`, as in data copied from a chat or a README, with empty lines, which
 * preserves line numbers.
 */
export function stripCodeFence(text: string): string {
  return text.startsWith('```') ? text.replace(/^```\w*/, '').replace(/\n```\s*$/, '\n') : text;
}
