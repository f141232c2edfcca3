import { sparseDot } from '../../lib/sparse.ts';
import { dot } from '../../lib/vector.ts';
import { CONFIG } from '../config.ts';
import type { LexicalFeatures, Lexicon } from '../corpus/lexicon.ts';
import type { TermFeatures } from '../spans/features.ts';
import type { MahalanobisSimilarity } from '../spans/mahalanobis-similarity.ts';
import { getShapeVector } from '../spans/shape.ts';

const { maxCachedPairs } = CONFIG.expansion.pairFeatures;

/** One term's inputs to the pair features. */
export interface PairOperand {
  term: TermFeatures;
  lexical: LexicalFeatures;
  shapeVector: Float32Array;
  /** 1 if the term contains a digit, else 0. */
  digitFlag: number;
}

interface MemberOperand extends PairOperand {
  /** A unit vector's dot product with this approximates its Mahalanobis similarity to the term. */
  direction: Float32Array;
}

const computeSqrtCosine = (
  a: PairOperand,
  b: PairOperand,
  field: 'unigrams' | 'neighbors' | 'trigrams',
): number => Math.sqrt(sparseDot(a.lexical[field], b.lexical[field]));

const containsPhrase = (outer: PairOperand, inner: PairOperand): boolean =>
  ` ${outer.term.key} `.includes(` ${inner.term.key} `);

/**
 * The features that compare a candidate with one member of a query, in input order. The first three are those
 * of the NESE slides. The shipped rankers store these keys, so they must not change.
 */
const PAIR_FEATURES: Record<
  string,
  (candidate: PairOperand, member: MemberOperand, cosine: number) => number
> = {
  embedding: (_, __, cosine) => cosine,
  mapped: (candidate, member) => dot(candidate.term.vector, member.direction),
  unigrams: (a, b) => computeSqrtCosine(a, b, 'unigrams'),
  neighbours: (a, b) => computeSqrtCosine(a, b, 'neighbors'),
  trigrams: (a, b) => computeSqrtCosine(a, b, 'trigrams'),
  shape: (a, b) => dot(a.shapeVector, b.shapeVector),
  sameHead: (a, b) => Number(a.lexical.keyParts.at(-1) === b.lexical.keyParts.at(-1)),
  sharedWord: (a, b) => Number(a.lexical.keyParts.some((part) => b.lexical.keyParts.includes(part))),
  holds: (candidate, member) => Number(containsPhrase(candidate, member)),
  inside: (candidate, member) => Number(containsPhrase(member, candidate)),
  lengthGap: (a, b) => Math.abs(a.lexical.logLength - b.lexical.logLength),
  capitalGap: (a, b) => Math.abs(a.lexical.capitalizedFraction - b.lexical.capitalizedFraction),
  digitGap: (a, b) => Math.abs(a.digitFlag - b.digitFlag),
  wholeGap: (a, b) => Math.abs(a.term.phraseQuality - b.term.phraseQuality),
};

export const PAIR_FEATURE_NAMES = Object.keys(PAIR_FEATURES);
const PAIR_FEATURE_FUNCTIONS = Object.values(PAIR_FEATURES);

/** The cached comparisons with one listed or rejected term, by candidate. */
interface TermCache {
  cosines: Map<TermFeatures, number>;
  features: Map<TermFeatures, Float32Array>;
  operand?: MemberOperand;
}

/** Compares candidates with listed and rejected terms. A decision adds one such term, so all comparisons are cached. */
export class PairFeatureExtractor {
  private readonly lexicon: Lexicon;
  private readonly mahalanobis: MahalanobisSimilarity;
  private readonly operands = new WeakMap<TermFeatures, PairOperand>();
  private readonly termCaches = new Map<TermFeatures, TermCache>();
  private cachedPairCount = 0;

  constructor(lexicon: Lexicon, mahalanobis: MahalanobisSimilarity) {
    this.lexicon = lexicon;
    this.mahalanobis = mahalanobis;
  }

  readonly getOperand = (term: TermFeatures): PairOperand =>
    this.operands.getOrInsertComputed(term, () => ({
      term,
      lexical: this.lexicon.getFeatures(term),
      shapeVector: getShapeVector(term.text),
      digitFlag: Number(/\p{N}/u.test(term.text)),
    }));

  /** Returns the cosine between the vectors of `candidate` and `term`, without the Mahalanobis matrix. */
  getCosine(candidate: TermFeatures, term: TermFeatures): number {
    const { cosines } = this.getTermCache(term);
    let cosine = cosines.get(candidate);
    if (cosine === undefined) {
      cosines.set(candidate, (cosine = dot(term.vector, candidate.vector)));
      this.cachedPairCount++;
    }
    return cosine;
  }

  /** Returns the pair features of `candidate` and `member`. The result is cached, and must not be mutated. */
  getFeatures(candidate: TermFeatures, member: TermFeatures): Float32Array {
    const cache = this.getTermCache(member);
    return cache.features.getOrInsertComputed(candidate, () => {
      const memberOperand = (cache.operand ??= {
        ...this.getOperand(member),
        direction: this.mahalanobis.computeDirection(member.vector),
      });
      const candidateOperand = this.getOperand(candidate);
      const cosine = this.getCosine(candidate, member);
      const values = new Float32Array(PAIR_FEATURE_FUNCTIONS.length);
      for (let i = 0; i < values.length; i++)
        values[i] = PAIR_FEATURE_FUNCTIONS[i](candidateOperand, memberOperand, cosine);
      return values;
    });
  }

  private getTermCache(term: TermFeatures): TermCache {
    // Evicts in insertion order. Tracking recency would add to every lookup of the ranker's innermost loop.
    while (this.cachedPairCount > maxCachedPairs) {
      const [[oldestTerm, { cosines }]] = this.termCaches;
      this.termCaches.delete(oldestTerm);
      this.cachedPairCount -= cosines.size;
    }
    return (
      this.termCaches.get(term) ??
      this.termCaches.getOrInsertComputed(term, () => ({ cosines: new Map(), features: new Map() }))
    );
  }
}
