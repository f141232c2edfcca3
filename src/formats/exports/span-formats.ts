import type { Range } from '../../text/document.ts';
import { toCodePoints } from '../offsets.ts';
import { serializeJsonLines } from '../record-file.ts';
import { tokenizeSentences } from './tokens.ts';
import {
  iterateTypedDocuments,
  type TextChunks,
  type TypedCorpus,
  type TypedDocument,
  type Warn,
} from './typed-corpus.ts';

/** Creates a writer that emits `toRecord(document)` as one JSON line per document. */
function createJsonLinesWriter(
  toRecord: (document: TypedDocument, warn: Warn) => object,
): (corpus: TypedCorpus, warn: Warn) => TextChunks {
  return function* (corpus, warn) {
    for (const document of iterateTypedDocuments(corpus, warn))
      yield* serializeJsonLines([toRecord(document, warn)]);
  };
}

export const writeSpans = createJsonLinesWriter(({ id, text, meta, mentions }) => ({
  id,
  text,
  meta,
  spans: toCodePoints(text, mentions),
}));

/** doccano offsets are in UTF-16 code units, so they need no conversion. doccano imports unknown fields as metadata. */
export const writeDoccano = createJsonLinesWriter(({ id, text, meta, mentions }) => ({
  id,
  text,
  label: mentions.map(({ start, end, label }) => [start, end, label]),
  status: mentions.map(({ status }) => status),
  meta,
}));

/**
 * Includes tokens, because spaCy's tokenization could put a span boundary inside a token. As in spaCy, the tokens, each
 * followed by a space if its `ws` is true, concatenate to the document text.
 */
export const writeProdigy = createJsonLinesWriter((document, warn) => {
  const { id, text, meta, isTestDocument } = document;
  const tokens: (Range & { text: string; id: number; ws: boolean })[] = [];
  const addToken = (start: number, end: number): number =>
    tokens.push({ text: text.slice(start, end), start, end, id: tokens.length, ws: false }) - 1;
  /**
   * Covers the gap between the last token and offset `end`: a leading space sets `ws`, and the rest becomes a token.
   */
  function addWhitespaceBefore(end: number): void {
    const previous = tokens.at(-1);
    if (previous) previous.ws = previous.end < end && text[previous.end] === ' ';
    const start = previous ? previous.end + Number(previous.ws) : 0;
    if (start < end) addToken(start, end);
  }
  const spans = [...tokenizeSentences(document, warn)].flatMap((sentence) => {
    const tokenIds = sentence.tokens.map(({ start, end }) => {
      addWhitespaceBefore(start);
      return addToken(start, end);
    });
    return sentence.mentions.map(({ firstToken, lastToken, ...mention }) => ({
      ...mention,
      start: sentence.tokens[firstToken].start,
      end: sentence.tokens[lastToken].end,
      token_start: tokenIds[firstToken],
      token_end: tokenIds[lastToken],
    }));
  });
  addWhitespaceBefore(text.length);
  return {
    id,
    text,
    meta,
    tokens: toCodePoints(text, tokens),
    spans: toCodePoints(text, spans),
    answer: isTestDocument ? 'accept' : undefined,
  };
});
