import { argMax, dot } from '../../lib/vector.ts';
import { getLexeme } from '../../text/lexeme.ts';
import { CONFIG } from '../config.ts';
import type { Phrase } from '../corpus/phrases.ts';
import type { SentenceFeatures } from '../spans/features.ts';
import { computeEntailmentLogit } from './head.ts';
import type { LearnedType, SpanScores } from './type-classifier.ts';

const { phraseQualitySmoothing } = CONFIG.typing.detector;

/** The inputs of the detector's logistic model for one span and one type, by feature name. */
export type SpanFeatures = Record<string, number>;

/**
 * Returns the features of `phrase` as a mention of `type`. There are deliberately few: with more, the weights
 * overfit the corpora that they are trained on.
 *
 * The keys must keep their spelling. The shipped weights and every tagger file store one weight under each
 * key, and the detector looks the features up by those names: a renamed key compiles, and makes every score
 * NaN.
 */
export function extractSpanFeatures(
  sentence: SentenceFeatures,
  phrase: Phrase,
  { premise, term, logits }: SpanScores,
  type: LearnedType,
  typeIndex: number,
  containsListedTerm: boolean,
): SpanFeatures {
  const { direction, coherence } = type.prototype;
  const boundaryLogProbability = sentence.getBoundaryLogProbability(phrase);
  const previousIndex = phrase.start - 1;
  const followsContentWord =
    previousIndex >= 0 && getLexeme(sentence.words[previousIndex]).kind === 'content';
  return {
    bias: 1,
    // Features of the span.
    wholeness: boundaryLogProbability,
    termWholeness: Math.log(
      (term?.phraseQuality ?? Math.exp(boundaryLogProbability)) + phraseQualitySmoothing,
    ),
    linked: Number(phrase.hasConnector),
    holdsListed: Number(containsListedTerm),
    // Features of the span and the type: `fit` and `fitBefore` are prototype similarities.
    fit: dot(premise, direction),
    finding: computeEntailmentLogit(premise, type.detectionHead),
    fitBefore: followsContentWord ? dot(sentence.getWordVector(previousIndex), direction) : 0,
    // Features of the type.
    coherence,
    rate: Math.log(type.relativeFrequency),
    backgroundFit: type.backgroundSimilarity,
    // Features of the user's decisions: `displaced` is 1 if they override the type with the highest logit.
    displaced: Number(argMax(logits) !== typeIndex),
    approval: type.feedbackWeights ? dot(premise, type.feedbackWeights) : 0,
  };
}
