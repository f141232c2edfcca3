import { topK } from '../../lib/collections.ts';
import { argMax, sigmoid } from '../../lib/vector.ts';
import { isSeen } from '../../project/term-lists.ts';
import { overlaps, type Mention } from '../../text/document.ts';
import { getPhraseKey } from '../../text/lexeme.ts';
import { segmentText } from '../../text/segment.ts';
import { CONFIG } from '../config.ts';
import { enumeratePhrases } from '../corpus/phrases.ts';
import { resolveOverlaps } from './mention-detector.ts';
import { createDocument } from './range-predictions.ts';
import type { TrainedTagger } from './tagger.ts';
import type { TypeNameScorer } from './type-name-scorer.ts';

const {
  maxPromptedPhrases,
  maxUnpromptedPhrases,
  minBoundaryLogProbability,
  nameScoreMidpoint,
  logitScale,
  minNameScore,
  maxBestScoreRatio,
} = CONFIG.typing.novelText;

/**
 * Returns the mentions in a short `text` from outside the corpus. A zero-shot type is built from the corpus's
 * terms, and the corpus may contain none of that type, so the type names are also scored against the phrases
 * of `text`.
 */
export async function tagNovelText(
  tagger: TrainedTagger,
  nameScorer: TypeNameScorer,
  text: string,
  threshold: number,
): Promise<Mention[]> {
  const {
    termIndex,
    detector: { classifier },
  } = tagger;
  const lists = classifier.types.map(({ list }) => list);
  const [taggerMentions] = await tagger.findMentions([createDocument(text)], threshold);
  if (lists.every(isSeen)) return taggerMentions;
  const listedMentions = taggerMentions.filter(({ source }) => source !== 'model');
  const sentences = segmentText(text);
  const features = await termIndex.featurize(sentences.map(({ words }) => words));
  const phrases = sentences.flatMap(({ words, starts, ends }, i) =>
    enumeratePhrases(words).map((phrase) => ({
      ...phrase,
      words,
      boundaryLogProbability: features[i].getBoundaryLogProbability(phrase),
      textRange: { start: starts[phrase.start], end: ends[phrase.end - 1] },
    })),
  );
  const spans = topK(
    phrases.filter(
      ({ boundaryLogProbability, textRange }) =>
        boundaryLogProbability > minBoundaryLogProbability &&
        !listedMentions.some((mention) => overlaps(mention, textRange)),
    ),
    termIndex.cache.encoder.info.canPrompt ? maxPromptedPhrases : maxUnpromptedPhrases,
    ({ boundaryLogProbability }) => boundaryLogProbability,
  );
  const nameScores = await nameScorer.scoreSpans(lists, spans);
  const nameMentions = spans.flatMap((span, i): Mention[] => {
    const typeIndex = argMax(nameScores.map((typeScores) => typeScores[i]));
    if (
      typeIndex < 0 ||
      isSeen(lists[typeIndex]) ||
      classifier.isRejected(getPhraseKey(span.words, span), typeIndex)
    )
      return [];
    const spanScores = nameScores[typeIndex];
    const score = sigmoid(logitScale * (spanScores[i] - nameScoreMidpoint));
    // A prompt includes the span's context, so a span next to a true mention has an inflated score.
    const hasBetterNeighbor = spans.some(
      ({ words, start, end }, j) =>
        words === span.words && (end === span.start || start === span.end) && spanScores[j] > spanScores[i],
    );
    const isMention =
      !hasBetterNeighbor && score >= threshold && maxBestScoreRatio * spanScores[i] > Math.max(...spanScores);
    return isMention ? [{ ...span.textRange, label: lists[typeIndex].name, score, source: 'model' }] : [];
  });
  const isConsistentWithName = ({ start, end, label }: Mention): boolean => {
    const typeIndex = lists.findIndex(({ name }) => name === label);
    const spanIndex = spans.findIndex(({ textRange }) => textRange.start === start && textRange.end === end);
    return isSeen(lists[typeIndex]) || spanIndex < 0 || nameScores[typeIndex][spanIndex] > minNameScore;
  };
  return resolveOverlaps([...taggerMentions.filter(isConsistentWithName), ...nameMentions], text.length);
}
