import type { CheckedSentence } from '../../project/spot-check.ts';
import { getDocumentKey, type Doc, type Mention, type Range } from '../../text/document.ts';
import { sampleSentences } from '../inventory/search.ts';

/** Draws up to `count` random sentences, each with the mentions that `getMentions` returns for it, still unchecked. */
export async function drawSpotCheck(
  documents: readonly Doc[],
  count: number,
  getMentions: (documentIndex: number, range: Range) => Promise<Mention[]>,
): Promise<CheckedSentence[]> {
  const sentences = await sampleSentences(documents, count, Math.random);
  return Promise.all(
    sentences.map(async ({ index, ...range }) => ({
      ...range,
      document: getDocumentKey(documents[index]),
      mentions: (await getMentions(index, range)).map(({ start, end, label }) => ({
        start,
        end,
        label,
        wrong: false,
      })),
      missed: 0,
      checked: false,
    })),
  );
}
