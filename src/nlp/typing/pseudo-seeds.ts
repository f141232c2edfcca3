import { findTopIndexes } from '../../lib/collections.ts';
import type { Range } from '../../text/document.ts';
import { getLexeme, getPhraseKey, pluralizeWord } from '../../text/lexeme.ts';
import type { Words, WordSpan } from '../../text/words.ts';
import { CONFIG } from '../config.ts';
import type { Sentence } from '../corpus/corpus-index.ts';
import { getLogPhraseQuality, type SentenceFeatures, type TermFeatures } from '../spans/features.ts';
import { computeNameWeight, createNameOverlapPredicate } from './names.ts';
import type { WeightedTerm } from './prototype.ts';

const {
  maxCount,
  minCount,
  expansionTermCount,
  smallCorpusCandidateCount,
  smallCorpusMinScoreRatio,
  competingScoreWeight,
  phraseQualityWeight,
  numberedNameBonus,
  nameOverlapPenalty,
  appositionBonus,
  appositionFullWeightScore,
  appositionTemperature,
  maxAppositionWords,
  maxKeywordOccurrences,
} = CONFIG.typing.pseudoSeeds;

/** A type's name, with its score for each candidate term. */
export interface ScoredName {
  words: Words;
  /** The words of the name, and the content words of the description. */
  keywords: Words;
  /** [candidates] */
  scores: Float32Array;
}

/** The terms retrieved for a zero-shot type, by descending score. */
export interface RetrievedTerms {
  /** The terms that are used as seeds. */
  pseudoSeeds: TermFeatures[];
  /** The next best terms, which broaden the prototype as enrichment does for a seen type. */
  expansionTerms: WeightedTerm[];
}

/**
 * Returns the first occurrences of the content words of `keywords`, singular or plural, that follow another
 * word.
 */
export function findKeywordOccurrences(sentences: readonly Sentence[], keywords: Words): WordSpan[] {
  const forms = keywords
    .map(getLexeme)
    .filter(({ kind }) => kind === 'content')
    .flatMap(({ lowerWithSpace }) => [lowerWithSpace, pluralizeWord(lowerWithSpace)]);
  const spans: WordSpan[] = [];
  for (const { words } of sentences) {
    if (spans.length >= maxKeywordOccurrences) break;
    for (let start = 1; start < words.length; start++)
      if (forms.includes(getLexeme(words[start]).lowerWithSpace))
        spans.push({ words, start, end: start + 1 });
  }
  return spans;
}

/**
 * Adds to `counts`, by term key, the phrases that directly precede `keyword`, as "id" does in "the id
 * parameter". Each is weighted by the boundary probability of the phrase and the keyword as one span.
 */
export function countAppositions(
  counts: Map<string, number>,
  sentence: SentenceFeatures,
  keyword: Range,
): void {
  for (let start = Math.max(0, keyword.start - maxAppositionWords); start < keyword.start; start++) {
    const key = getPhraseKey(sentence.words, { start, end: keyword.start });
    const weight = Math.exp(
      sentence.getBoundaryLogProbability({ start, end: keyword.end }) / appositionTemperature,
    );
    counts.set(key, (counts.get(key) ?? 0) + weight);
  }
}

/**
 * Splits `ranking` into pseudo-seeds and expansion terms. `relativeCorpusSize` is below 1 for a small corpus.
 */
function splitRanking(
  ranking: readonly { term: TermFeatures; score: number }[],
  relativeCorpusSize: number,
): RetrievedTerms {
  const minScore =
    relativeCorpusSize < 1 ? smallCorpusMinScoreRatio * ((ranking[1] ?? ranking[0])?.score ?? 0) : 0;
  const terms = ranking.filter(({ score }) => score > Math.max(0, minScore)).map(({ term }) => term);
  const seedCount = Math.max(minCount, Math.round(maxCount * Math.min(1, relativeCorpusSize)));
  return {
    pseudoSeeds: terms.slice(0, seedCount),
    expansionTerms: terms.slice(seedCount).map((term) => ({ term, weight: 1 })),
  };
}

/**
 * Retrieves the `candidates` that represent a zero-shot type. A term ranks high if it scores higher for
 * `typeName` than for `competingNames`, or if the corpus combines it with the name: "the id parameter",
 * "version 2".
 */
export function retrievePseudoSeeds(
  candidates: readonly TermFeatures[],
  appositionCounts: ReadonlyMap<string, number>,
  typeName: ScoredName,
  competingNames: readonly ScoredName[],
  isEligible: (term: TermFeatures) => boolean,
): RetrievedTerms {
  const name = typeName.words.join('').trim().toLowerCase();
  const nameForms = [name, pluralizeWord(name)];
  const overlapsName = createNameOverlapPredicate(typeName.keywords);
  function scoreCandidate(index: number): number {
    const { key, text, dedupedCount } = candidates[index];
    if (nameForms.includes(key.toLowerCase())) return -Infinity;
    const isNumberedName = key.startsWith(name) && /^ ?\d/.test(key.slice(name.length));
    const appositionScore = Math.sqrt((appositionCounts.get(key) ?? 0) / (dedupedCount + 1));
    let bestCompetingScore = 0;
    for (const { scores } of competingNames) bestCompetingScore = Math.max(bestCompetingScore, scores[index]);
    return (
      typeName.scores[index] -
      competingScoreWeight * bestCompetingScore +
      phraseQualityWeight * getLogPhraseQuality(candidates[index]) +
      appositionBonus *
        appositionScore *
        computeNameWeight(typeName.scores[index], appositionFullWeightScore) +
      (isNumberedName ? numberedNameBonus : overlapsName(text) ? -nameOverlapPenalty : 0)
    );
  }
  const candidateScores = candidates.map((term, index) =>
    isEligible(term) ? scoreCandidate(index) : -Infinity,
  );
  return splitRanking(
    findTopIndexes(candidateScores, maxCount + expansionTermCount).flatMap((i) =>
      isEligible(candidates[i]) ? [{ term: candidates[i], score: candidateScores[i] }] : [],
    ),
    candidates.length / smallCorpusCandidateCount,
  );
}
