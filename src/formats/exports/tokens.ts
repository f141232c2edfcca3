import { iterateSegments } from '../../text/segment.ts';
import type { Range } from '../../text/document.ts';
import type { TypedDocument, TypedMention, Warn } from './typed-corpus.ts';

/** Control characters count as whitespace, because Python's `str.split` splits on some of them. */
const NON_WHITESPACE_RUN = /[^\s\p{Cc}]+/gu;

/** A mention with the indexes of its first and last token in the sentence, both inclusive. */
export type AlignedMention = TypedMention & { firstToken: number; lastToken: number };

export interface TokenizedSentence {
  tokens: Range[];
  mentions: AlignedMention[];
}

/**
 * Yields the tokenized sentences of a document. Every non-whitespace character belongs to a token. Words are split at
 * mention boundaries, and sentences that a mention spans are merged, so each mention covers whole tokens of one
 * sentence.
 */
export function* tokenizeSentences(
  { id, text, mentions }: TypedDocument,
  warn: Warn,
): Generator<TokenizedSentence> {
  const [TOKEN_BOUNDARY, SENTENCE_BOUNDARY] = [1, 2];
  const boundaries = new Uint8Array(text.length + 1);
  for (const { starts } of iterateSegments(text)) {
    for (const start of starts) boundaries[start] = TOKEN_BOUNDARY;
    boundaries[starts[0]] = SENTENCE_BOUNDARY;
  }
  for (const { start, end } of mentions)
    for (const offset of [start, end]) boundaries[offset] ||= TOKEN_BOUNDARY;

  let tokens: Range[] = [];
  let sentenceMentions: TypedMention[] = [];
  let [mentionIndex, maxMentionEnd] = [0, 0];
  function buildSentence(): TokenizedSentence {
    let firstToken = 0;
    const alignedMentions = sentenceMentions.flatMap((mention) => {
      while (tokens[firstToken]?.start < mention.start) firstToken++;
      let lastToken = firstToken - 1;
      while (tokens[lastToken + 1]?.end <= mention.end) lastToken++;
      if (lastToken < firstToken) warn('Mentions of nothing but white space are left out', id);
      return lastToken < firstToken ? [] : [{ ...mention, firstToken, lastToken }];
    });
    return { tokens, mentions: alignedMentions };
  }
  for (const { 0: run, index } of text.matchAll(NON_WHITESPACE_RUN)) {
    for (let start = index, end = index + 1; start < index + run.length; end++) {
      if (end < index + run.length && !boundaries[end]) continue;
      if (boundaries[start] === SENTENCE_BOUNDARY && tokens.length > 0 && maxMentionEnd <= start) {
        yield buildSentence();
        [tokens, sentenceMentions] = [[], []];
      }
      tokens.push({ start, end });
      for (; mentions[mentionIndex]?.start < end; mentionIndex++) {
        sentenceMentions.push(mentions[mentionIndex]);
        maxMentionEnd = Math.max(maxMentionEnd, mentions[mentionIndex].end);
      }
      start = end;
    }
  }
  sentenceMentions = sentenceMentions.concat(mentions.slice(mentionIndex));
  const lastSentence = buildSentence();
  if (tokens.length > 0) yield lastSentence;
}

/** Partitions `mentions`, sorted by offset, into a greedy `disjoint` subset and the rest, which overlap that subset. */
export function partitionOverlapping<R extends Range>(
  mentions: readonly R[],
): { disjoint: R[]; overlapping: R[] } {
  const [disjoint, overlapping]: R[][] = [[], []];
  for (const mention of mentions)
    (mention.start >= (disjoint.at(-1)?.end ?? 0) ? disjoint : overlapping).push(mention);
  return { disjoint, overlapping };
}
