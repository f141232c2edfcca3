import { MIN_SCORE, overlaps, type Doc, type Mention, type Range } from '../../text/document.ts';
import { findPassage, findWordSpan } from '../../text/sentence-finder.ts';
import type { TrainedTagger } from './tagger.ts';

/** A type's name, and the probability that a given mention has that type rather than another. */
export interface TypeProbability {
  label: string;
  probability: number;
}

export const createDocument = (text: string): Doc => ({ id: '', text, meta: {}, spans: [] });

/**
 * Returns the mentions that overlap `range`, at the threshold `MIN_SCORE`. Only the sentences of `range` are
 * tagged.
 */
export async function predictMentionsInRange(
  tagger: TrainedTagger,
  document: Doc,
  range: Range,
): Promise<Mention[]> {
  const { start, end } = await findPassage(document, range);
  const [mentions] = await tagger.findMentions([createDocument(document.text.slice(start, end))], MIN_SCORE);
  return mentions
    .map((mention) => ({ ...mention, start: mention.start + start, end: mention.end + start }))
    .filter((mention) => overlaps(mention, range));
}

/** Returns each type's probability for the character `range` of `document`, in descending order. */
export async function predictTypeProbabilities(
  { termIndex, detector: { classifier } }: TrainedTagger,
  document: Doc,
  range: Range,
): Promise<TypeProbability[]> {
  const span = await findWordSpan(document, range);
  const [sentence] = await termIndex.featurize([span.words]);
  const { probabilities } = classifier.predictProbabilities(sentence, span);
  return classifier.types
    .map(({ list }, i) => ({ label: list.name, probability: probabilities[i] }))
    .sort((a, b) => b.probability - a.probability);
}
