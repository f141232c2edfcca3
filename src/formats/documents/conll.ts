import type { Doc } from '../../text/document.ts';
import { splitLines } from '../text.ts';
import { createParseResult, type ParseResult } from './parse-result.ts';
import { joinTokens, decodeTags } from './spans.ts';

const TAG_PATTERN = /^(?:O|[BIMELSU]-\S.*)$/;
const DOCUMENT_START = '-DOCSTART-';

interface Sentence {
  tokens: string[];
  tags: string[];
}

const splitColumns = (line: string): string[] =>
  line.trim().split(line.trim().includes('\t') ? / *\t[\t ]*/ : / +/);
/** A line that starts with '#' is a comment, unless it is a token, such as a hashtag, followed by a tag. */
const isComment = (line: string): boolean =>
  line.startsWith('#') && !TAG_PATTERN.test(splitColumns(line).at(-1)!) && !/^#\S+\t/.test(line);

/** Returns 1 if the first column of `lines` only numbers the tokens of each sentence, and 0 otherwise. */
function findTokenColumnIndex(lines: readonly string[]): number {
  let lastNumber = NaN;
  const isNumbered = lines.every((line) => {
    if (!line.trim() || isComment(line) || line.startsWith(DOCUMENT_START)) return true;
    const columns = splitColumns(line);
    const [previousNumber, tokenNumber] = [lastNumber, (lastNumber = Number(columns[0]))];
    return (
      columns.length > 2 && (tokenNumber === 0 || tokenNumber === 1 || tokenNumber === previousNumber + 1)
    );
  });
  return isNumbered ? 1 : 0;
}

/** Detects CoNLL from the content, regardless of extension: whether `text` starts with lines of a token and its tag. */
export function isConll(text: string): boolean {
  const lines = splitLines(text.slice(0, 20_000))
    .slice(0, text.length > 20_000 ? -1 : undefined)
    .filter((line) => line.trim() && !isComment(line) && !line.startsWith(DOCUMENT_START))
    .map(splitColumns);
  const taggedLines = lines.filter(
    (columns) => columns.length > 1 && !columns[0].includes(' ') && TAG_PATTERN.test(columns.at(-1)!),
  );
  return (
    taggedLines.length > 1 &&
    taggedLines.length >= 0.95 * lines.length &&
    taggedLines.some((columns) => columns.at(-1) === 'O' || columns.at(-1)!.startsWith('I-'))
  );
}

function buildDocument(id: string, sentences: readonly Sentence[]): Doc {
  const document: Doc = { id, text: '', meta: {}, spans: [] };
  for (const { tokens, tags } of sentences) {
    if (document.text) document.text += '\n';
    const { text, spans } = joinTokens(tokens, decodeTags(tags));
    const sentenceOffset = document.text.length;
    for (const { start, end, label } of spans)
      document.spans.push({ start: start + sentenceOffset, end: end + sentenceOffset, label });
    document.text += text;
  }
  return document;
}

/** Reads documents delimited by `-DOCSTART-` lines. If `text` has none, each sentence is a document. */
export function readConll(fileName: string, text: string): ParseResult {
  const sentencesByDocument: Sentence[][] = [[]];
  const errors: string[] = [];
  let sentence: Sentence | undefined;
  const lines = splitLines(text);
  const tokenColumnIndex = findTokenColumnIndex(lines);
  lines.forEach((line, i) => {
    if (line.startsWith(DOCUMENT_START)) sentencesByDocument.push([]);
    if (!line.trim() || line.startsWith(DOCUMENT_START)) return void (sentence = undefined);
    if (isComment(line)) return;
    const [token, ...tagColumns] = splitColumns(line).slice(tokenColumnIndex);
    if (tagColumns.length === 0)
      errors.push(`${fileName}, line ${i + 1}: expected a token and its tag. It was read as untagged.`);
    if (!sentence)
      sentencesByDocument[sentencesByDocument.length - 1].push((sentence = { tokens: [], tags: [] }));
    sentence.tokens.push(token);
    sentence.tags.push(tagColumns.at(-1) ?? 'O');
  });
  const documents = (
    sentencesByDocument.length > 1
      ? sentencesByDocument
      : sentencesByDocument[0].map((documentSentence) => [documentSentence])
  )
    .filter(({ length }) => length > 0)
    .map((sentences, i) => buildDocument(`${fileName}:${i + 1}`, sentences));
  return createParseResult({ documents, errors });
}
