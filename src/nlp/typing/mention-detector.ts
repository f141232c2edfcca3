import { argMax, dot, sigmoid } from '../../lib/vector.ts';
import { isSeen } from '../../project/term-lists.ts';
import {
  MIN_SCORE,
  overlaps,
  strictlyContains,
  type Mention,
  type MentionSource,
  type Range,
} from '../../text/document.ts';
import { getPhraseKey } from '../../text/lexeme.ts';
import { matchPattern } from '../../text/patterns.ts';
import { lookUpTerm } from '../../text/term.ts';
import { CONFIG } from '../config.ts';
import { enumeratePhrases, type Phrase } from '../corpus/phrases.ts';
import { TermMatcher } from '../corpus/term-matcher.ts';
import type { SentenceFeatures } from '../spans/features.ts';
import type { ProposalKind, FeatureWeights } from '../weights/pretrained-weights.ts';
import { extractSpanFeatures, type SpanFeatures } from './span-features.ts';
import { computeCorrectionScore, type GazetteerEntry, type TypeClassifier } from './type-classifier.ts';

const {
  minBoundaryLogProbability,
  minSimilarityMargin,
  minListedScore,
  zeroShotLogitPenalty,
  zeroShotNameWeight,
  correctionWeight,
} = CONFIG.typing.detector;

/** A candidate mention, before it is scored. */
export interface Proposal extends Range {
  typeIndex: number;
  kind: ProposalKind;
  source: MentionSource;
  /** The probability that a listed term is used in its listed sense. 1 for an unlisted phrase. */
  senseProbability: number;
  /** Subtracted from the logit of the pretrained weights. */
  logitPenalty: number;
  features: SpanFeatures;
}

/**
 * Greedily selects non-overlapping `mentions` by descending score, and returns them in text order. A mention
 * never suppresses one with a higher score, so a threshold can be applied afterwards. `textLength` is in the
 * ranges' unit.
 */
export function resolveOverlaps(mentions: Mention[], textLength: number): Mention[] {
  const occupancy = new Uint8Array(textLength);
  const selectedMentions: Mention[] = [];
  for (const mention of mentions.sort((a, b) => b.score - a.score)) {
    if (occupancy.subarray(mention.start, mention.end).includes(1)) continue;
    occupancy.fill(1, mention.start, mention.end);
    selectedMentions.push(mention);
  }
  return selectedMentions.sort((a, b) => a.start - b.start);
}

/** Detects the mentions in encoded sentences. Ranges count words. */
export class MentionDetector {
  readonly classifier: TypeClassifier;
  private readonly weights: Record<ProposalKind, FeatureWeights>;
  private readonly matcher: TermMatcher<GazetteerEntry>;
  private readonly isSeenType: boolean[];

  constructor(classifier: TypeClassifier, weights: Record<ProposalKind, FeatureWeights>) {
    this.classifier = classifier;
    this.weights = weights;
    this.matcher = new TermMatcher(classifier.gazetteer);
    this.isSeenType = classifier.types.map(({ list }) => isSeen(list));
  }

  /**
   * Returns the non-overlapping mentions that score at least `threshold`, in text order. A score is the
   * probability that both the boundaries and the type are correct.
   */
  detectMentions(sentence: SentenceFeatures, threshold: number): Mention[] {
    const mentions = this.proposeSpans(sentence).flatMap((proposal): Mention[] => {
      const { start, end, typeIndex, source } = proposal;
      const score = this.scoreProposal(proposal);
      return score < threshold
        ? []
        : [{ start, end, label: this.classifier.types[typeIndex].list.name, score, source }];
    });
    return resolveOverlaps([...this.matchPatterns(sentence), ...mentions], sentence.words.length);
  }

  /**
   * Returns the matches of the types' patterns, longest first. A match is dropped if its term was rejected
   * for the type, is listed under another type, or lies inside a longer listed term.
   */
  private matchPatterns({ words }: SentenceFeatures): Mention[] {
    const { classifier } = this;
    const isInsideListedTerm = (range: Range): boolean =>
      this.matcher.match(words).some((term) => strictlyContains(term, range));
    return classifier.types
      .flatMap(({ list }, typeIndex) =>
        list.patterns
          .flatMap((pattern) => matchPattern(pattern, words))
          .filter((range) => {
            const key = getPhraseKey(words, range);
            return (
              !classifier.isRejected(key, typeIndex) &&
              (lookUpTerm(classifier.gazetteer, key)?.typeIndex ?? typeIndex) === typeIndex &&
              !isInsideListedTerm(range)
            );
          })
          .map((range): Mention => ({ ...range, label: list.name, score: 1, source: 'pattern' })),
      )
      .sort((a, b) => b.end - b.start - (a.end - a.start));
  }

  /**
   * Returns the listed terms and the plausible unlisted phrases of `sentence`, each with its most probable
   * type.
   */
  proposeSpans(sentence: SentenceFeatures): Proposal[] {
    const listedPhrases = this.matcher
      .match(sentence.words)
      .map(({ start, end }): Phrase => ({ start, end, hasConnector: false }));
    // A phrase may contain one listed term, as "Windows 11" does, but must not cross one or contain two.
    const unlistedPhrases = enumeratePhrases(sentence.words).filter((phrase) => {
      const overlappingTerms = listedPhrases.filter((term) => overlaps(phrase, term));
      if (overlappingTerms.length > 1 || overlappingTerms.some((term) => !strictlyContains(phrase, term)))
        return false;
      return sentence.getBoundaryLogProbability(phrase) > minBoundaryLogProbability;
    });
    return [...listedPhrases, ...unlistedPhrases].flatMap(
      (phrase) =>
        this.createProposal(
          sentence,
          phrase,
          listedPhrases.some((term) => strictlyContains(phrase, term)),
        ) ?? [],
    );
  }

  private createProposal(
    sentence: SentenceFeatures,
    phrase: Phrase,
    containsListedTerm: boolean,
  ): Proposal | undefined {
    const { classifier } = this;
    const spanScores = classifier.scoreSpan(sentence, phrase);
    const { key, premise, entry, logits } = spanScores;
    const typeIndex =
      entry?.typeIndex ??
      argMax(logits.map((logit, i) => (classifier.isRejected(key, i) ? -Infinity : logit)));
    if (typeIndex < 0) return undefined;
    const learnedType = classifier.types[typeIndex];
    const correctionScore = computeCorrectionScore(learnedType, key, spanScores.term);
    if (
      !entry &&
      correctionScore <= 0 &&
      dot(premise, learnedType.prototype.direction) < learnedType.backgroundSimilarity + minSimilarityMargin
    )
      return undefined;
    const zeroShotPenalty = this.isSeenType[typeIndex]
      ? 0
      : zeroShotLogitPenalty - zeroShotNameWeight * dot(premise, learnedType.nameVector);
    return {
      start: phrase.start,
      end: phrase.end,
      typeIndex,
      kind: entry ? 'listed' : 'unlisted',
      source: entry?.source ?? 'model',
      senseProbability: entry?.senseProbability ?? 1,
      logitPenalty: zeroShotPenalty - correctionWeight * correctionScore,
      features: extractSpanFeatures(sentence, phrase, spanScores, learnedType, typeIndex, containsListedTerm),
    };
  }

  private scoreProposal({ kind, senseProbability, logitPenalty, features }: Proposal): number {
    const weights = this.weights[kind];
    let logit = -logitPenalty;
    for (const featureName in weights) logit += weights[featureName] * features[featureName];
    if (kind !== 'listed') return sigmoid(logit);
    // At the threshold `MIN_SCORE`, a listed term is a mention in any sense.
    return Math.max(MIN_SCORE, senseProbability * (minListedScore + (1 - minListedScore) * sigmoid(logit)));
  }
}
