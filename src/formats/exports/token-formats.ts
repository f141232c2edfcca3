import type { Range } from '../../text/document.ts';
import { serializeJsonLines } from '../record-file.ts';
import { writeJsonArray } from './serialize.ts';
import { partitionOverlapping, tokenizeSentences, type TokenizedSentence } from './tokens.ts';
import {
  iterateTypedDocuments,
  buildSingleWordLabels,
  type TextChunks,
  type TypedCorpus,
  type TypedDocument,
  type Warn,
} from './typed-corpus.ts';

const getTokenTexts = (text: string, tokens: readonly Range[]): string[] =>
  tokens.map(({ start, end }) => text.slice(start, end));

/** Returns the IOB2 tag and the review status of each token. A token outside any mention has the status `-`. */
function computeTags(
  { tokens, mentions }: TokenizedSentence,
  { id }: TypedDocument,
  warn: Warn,
): { tags: string[]; status: string[] } {
  const [tags, status] = [tokens.map(() => 'O'), tokens.map(() => '-')];
  const { disjoint, overlapping } = partitionOverlapping(mentions);
  overlapping.forEach(() =>
    warn('A token has one tag, so mentions that overlap an earlier one are left out', id),
  );
  for (const mention of disjoint) {
    tags.fill(`I-${mention.label}`, mention.firstToken, mention.lastToken + 1)[mention.firstToken] =
      `B-${mention.label}`;
    status.fill(mention.status, mention.firstToken, mention.lastToken + 1);
  }
  return { tags, status };
}

/**
 * Writes the four CoNLL-2003 columns. The part-of-speech column is `-`, and the chunk column holds the review status.
 */
export function* writeConll(corpus: TypedCorpus, warn: Warn): TextChunks {
  const labels = buildSingleWordLabels(corpus);
  for (const document of iterateTypedDocuments(corpus, warn)) {
    yield '-DOCSTART- -X- O O\n\n';
    const mentions = document.mentions.map((mention) => ({ ...mention, label: labels.get(mention.label)! }));
    for (const sentence of tokenizeSentences({ ...document, mentions }, warn)) {
      const { tags, status } = computeTags(sentence, document, warn);
      const words = getTokenTexts(document.text, sentence.tokens);
      yield `${words.map((word, i) => `${word} - ${status[i]} ${tags[i]}\n`).join('')}\n`;
    }
  }
}

function* iterateSentenceRecords(
  corpus: TypedCorpus,
  warn: Warn,
  toRecord: (words: string[], sentence: TokenizedSentence, document: TypedDocument) => object,
): Generator<object> {
  for (const document of iterateTypedDocuments(corpus, warn))
    for (const sentence of tokenizeSentences(document, warn))
      yield {
        document: document.id,
        ...toRecord(getTokenTexts(document.text, sentence.tokens), sentence, document),
      };
}

export function writeHuggingFace(corpus: TypedCorpus, warn: Warn): TextChunks {
  return serializeJsonLines(
    iterateSentenceRecords(corpus, warn, (tokens, sentence, document) => {
      const { tags, status } = computeTags(sentence, document, warn);
      return { tokens, ner_tags: tags, status };
    }),
  );
}

export function writeGliner(corpus: TypedCorpus, warn: Warn): TextChunks {
  return writeJsonArray(
    iterateSentenceRecords(corpus, warn, (words, { mentions }) => ({
      tokenized_text: words,
      ner: mentions.map(({ firstToken, lastToken, label }) => [firstToken, lastToken, label]),
      status: mentions.map(({ status }) => status),
    })),
  );
}
