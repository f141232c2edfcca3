import { sumBy } from '../../lib/collections.ts';
import { argMax, dot, softmax } from '../../lib/vector.ts';
import { getSpellings, type TermList } from '../../project/term-lists.ts';
import type { Mention, MentionSource, Range } from '../../text/document.ts';
import { getPhraseKey } from '../../text/lexeme.ts';
import { getSpanText } from '../../text/segment.ts';
import { lookUpTerm } from '../../text/term.ts';
import { CONFIG } from '../config.ts';
import type { SentenceFeatures, TermFeatures } from '../spans/features.ts';
import { computeEntailmentLogit, type Hypothesis } from './head.ts';
import type { Prototype } from './prototype.ts';
import { computeSenseProbability, buildPremise, type Member } from './senses.ts';

const {
  temperature,
  listedTermBonus,
  rejectedTermPenalty,
  correctionWeight,
  correctionDampingDivisor,
  minSenseProbability,
  tieBreakMargin,
  nearestMemberWeight,
} = CONFIG.typing.classifier;

/** The trained parameters of one type. */
export interface LearnedType {
  list: TermList;
  /** One member for each spelling of `list`, in that order, followed by the terms that corrections marked. */
  members: Member[];
  /** The terms that replace seeds for a zero-shot type. Empty for a seen type. */
  pseudoSeeds: TermFeatures[];
  prototype: Prototype;
  /** A premise's dot product with it is the name score. */
  nameVector: Float32Array;
  /** The hypothesis for the choice among types, with the trained head applied. */
  typingHead: Hypothesis;
  /**
   * The hypothesis for the choice between this type and no type. A seen type's has the trained head applied.
   */
  detectionHead: Hypothesis;
  /** Occurrences of the members or the pseudo-seeds per word of the corpus. */
  relativeFrequency: number;
  /** Linear weights that separate the accepted terms of all types from the rejected ones. */
  feedbackWeights?: Float32Array;
  /** The mean prototype similarity of random spans of the corpus. */
  backgroundSimilarity: number;
}

/** One spelling of a listed term. */
export interface GazetteerEntry {
  typeIndex: number;
  member: Member;
  source: MentionSource;
}

/** A span's embedding and its logit for each type. */
export interface SpanScores {
  /** The span's term key. */
  key: string;
  premise: Float32Array;
  term?: TermFeatures;
  /** The entry of a listed term, with the probability that this span has the listed sense. */
  entry?: GazetteerEntry & { senseProbability: number };
  /**
   * [types]. They include the bonuses for listed terms and corrections, but no penalty for rejected terms.
   */
  logits: number[];
}

/**
 * Returns the net correction count of `termKey` for a type, scaled into (-1, 1) and damped by the count of
 * `term`.
 */
export function computeCorrectionScore({ list }: LearnedType, termKey: string, term?: TermFeatures): number {
  const netCount = list.correctionCounts.get(termKey) ?? 0;
  return netCount / (Math.abs(netCount) + Math.sqrt(term?.dedupedCount || 1) / correctionDampingDivisor);
}

const isAllCaps = (text: string): boolean => /\p{Lu}{3}/u.test(text) && !/\p{Ll}/u.test(text);

/** Classifies a span among the types, assuming that it is a mention. Ranges count words. */
export class TypeClassifier {
  readonly types: readonly LearnedType[];
  private readonly corpusTerms: ReadonlyMap<string, TermFeatures>;
  private readonly minSenseSimilarity: number;
  /** The listed terms and their variants, by term key. */
  readonly gazetteer = new Map<string, GazetteerEntry>();

  constructor(
    types: readonly LearnedType[],
    corpusTerms: ReadonlyMap<string, TermFeatures>,
    minSenseSimilarity: number,
  ) {
    this.types = types;
    this.corpusTerms = corpusTerms;
    this.minSenseSimilarity = minSenseSimilarity;
    types.forEach(({ list, members }, typeIndex) =>
      getSpellings(list).forEach(({ key, source }, i) =>
        this.gazetteer.set(key, { typeIndex, member: members[i], source }),
      ),
    );
  }

  scoreSpan(sentence: SentenceFeatures, range: Range): SpanScores {
    const key = getPhraseKey(sentence.words, range);
    const mentionVector = sentence.embedSpan(range);
    const match = lookUpTerm(this.gazetteer, key);
    // All caps, as in a heading, moves a mention's vector far from its term's, so the sense test is skipped.
    const isUppercased =
      match && isAllCaps(getSpanText(sentence.words, range)) && !isAllCaps(match.member.term.text);
    const entry = match && {
      ...match,
      senseProbability: isUppercased
        ? 1
        : computeSenseProbability(mentionVector, match.member, this.minSenseSimilarity),
    };
    const term = match?.member.term ?? this.corpusTerms.get(key);
    const premise =
      entry && entry.senseProbability < minSenseProbability
        ? mentionVector
        : buildPremise(mentionVector, term);
    const logits = this.types.map(
      (type, typeIndex) =>
        computeEntailmentLogit(premise, type.typingHead) / temperature +
        correctionWeight * computeCorrectionScore(type, key, term) +
        (typeIndex === entry?.typeIndex ? listedTermBonus * entry.senseProbability : 0),
    );
    return { key, premise, term, entry, logits };
  }

  /**
   * Returns `logits`, with those of nearly tied seen types adjusted by the cosine between `premise` and each
   * type's nearest member, which a centroid does not capture.
   */
  private breakTies({ premise, logits }: SpanScores): number[] {
    const minLogit = Math.max(...logits) - tieBreakMargin;
    const tiedTypes = this.types.filter(({ members }, i) => members.length > 0 && logits[i] > minLogit);
    if (tiedTypes.length < 2) return logits;
    const nearestCosines = tiedTypes.map(({ members }) =>
      members.reduce((max, { term }) => Math.max(max, dot(premise, term.vector)), -1),
    );
    const meanCosine = sumBy(nearestCosines, (cosine) => cosine) / tiedTypes.length;
    return this.types.map(
      (type, i) =>
        logits[i] +
        nearestMemberWeight * ((nearestCosines[tiedTypes.indexOf(type)] ?? meanCosine) - meanCosine),
    );
  }

  /**
   * Returns the probability of each type for the mention at `range`, and its gazetteer entry if it is listed.
   */
  predictProbabilities(
    sentence: SentenceFeatures,
    range: Range,
  ): { probabilities: number[]; entry?: GazetteerEntry } {
    const spanScores = this.scoreSpan(sentence, range);
    const logits = this.breakTies(spanScores).map(
      (logit, typeIndex) => logit - (this.isRejected(spanScores.key, typeIndex) ? rejectedTermPenalty : 0),
    );
    return { probabilities: softmax(logits), entry: spanScores.entry };
  }

  /** Returns the given range as a mention of its most probable type. The score is that type's probability. */
  classifySpan(sentence: SentenceFeatures, { start, end }: Range): Mention {
    const { probabilities, entry } = this.predictProbabilities(sentence, { start, end });
    const typeIndex = argMax(probabilities);
    const source = typeIndex === entry?.typeIndex ? entry.source : 'model';
    return { start, end, label: this.types[typeIndex].list.name, score: probabilities[typeIndex], source };
  }

  isRejected(termKey: string, typeIndex: number): boolean {
    return lookUpTerm(this.types[typeIndex].list.rejected, termKey) !== undefined;
  }
}
