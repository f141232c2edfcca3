import { findLowerBound, topK } from '../../lib/collections.ts';
import type { Random } from '../../lib/random.ts';
import { forEachWithYield } from '../../lib/scheduling.ts';
import type { Doc, Mention, Range } from '../../text/document.ts';
import { createSearchPattern } from '../../text/search-pattern.ts';
import { findSentences } from '../../text/sentence-finder.ts';
import { getTermKey } from '../../text/term.ts';
import { CONFIG } from '../config.ts';
import type { SearchFilter, SearchHit } from './search-types.ts';

const { uncertaintyQueueLength } = CONFIG.inventory.search;
const { minUniformLength, maxAttemptsPerSentence } = CONFIG.inventory.sentenceSampling;

const toRange = ({ start, end }: Range): Range => ({ start, end });

/**
 * Returns the hits of a filter in document order, or by ascending score for the uncertainty queue.
 * `getMentions` returns the mentions of a document as they are displayed: thresholded, and with corrections
 * applied.
 */
export async function searchDocuments(
  documents: readonly Doc[],
  getMentions: (documentIndex: number) => Mention[],
  { query, label, terms, scoreRange, isUncertaintyQueue }: SearchFilter,
): Promise<SearchHit[]> {
  const pattern = createSearchPattern(query);
  const termKeys = new Set(terms.map((term) => getTermKey(term).toLowerCase()));
  const hasMentionFilter =
    isUncertaintyQueue || label !== '' || termKeys.size > 0 || scoreRange !== undefined;
  const hits: SearchHit[] = [];
  const lowestScoringHits = new Map<string, SearchHit & { score: number }>();
  await forEachWithYield(documents, ({ id, text }, index) => {
    const [textMatch] = pattern ? text.matchAll(pattern) : [];
    if (pattern && !textMatch && id.search(pattern) < 0) return;
    if (!hasMentionFilter) {
      hits.push({
        index,
        match: textMatch && { start: textMatch.index, end: textMatch.index + textMatch[0].length },
      });
      return;
    }
    const getMentionKey = ({ start, end }: Range): string => getTermKey(text.slice(start, end)).toLowerCase();
    const mentions = getMentions(index).filter(
      (mention) =>
        (!label || mention.label === label) &&
        (!scoreRange || (mention.score >= scoreRange[0] && mention.score <= scoreRange[1])) &&
        (termKeys.size === 0 || termKeys.has(getMentionKey(mention))),
    );
    if (!isUncertaintyQueue) {
      if (mentions.length > 0) hits.push({ index, match: toRange(mentions[0]) });
      return;
    }
    for (const mention of mentions) {
      const key = getMentionKey(mention);
      if (mention.score < (lowestScoringHits.get(key)?.score ?? 1))
        lowestScoringHits.set(key, { index, match: toRange(mention), score: mention.score });
    }
  });
  return isUncertaintyQueue
    ? topK([...lowestScoringHits.values()], uncertaintyQueueLength, ({ score }) => -score)
    : hits;
}

/**
 * Samples up to `count` distinct sentences uniformly, by rejection sampling: it draws a random character, and
 * accepts that character's sentence with a probability inversely proportional to its length. `index` is the
 * document's index.
 */
export async function sampleSentences(
  documents: readonly Doc[],
  count: number,
  random: Random,
): Promise<(Range & { index: number })[]> {
  let totalLength = 0;
  const documentEnds = documents.map(({ text }) => (totalLength += text.length));
  const sample = new Map<string, Range & { index: number }>();
  for (let attempt = 0; sample.size < count && attempt < count * maxAttemptsPerSentence; attempt++) {
    const corpusOffset = Math.floor(random() * totalLength);
    const index = findLowerBound(documentEnds, (end) => end > corpusOffset);
    const start = corpusOffset - (documentEnds[index - 1] ?? 0);
    const [sentence] = await findSentences(documents[index], { start, end: start + 1 });
    if (sentence && random() * (sentence.end - sentence.start) < minUniformLength)
      sample.set(`${index} ${sentence.start}`, { ...sentence, index });
  }
  return [...sample.values()];
}
