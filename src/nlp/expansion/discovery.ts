import { range, sumBy, topK } from '../../lib/collections.ts';
import { dot } from '../../lib/vector.ts';
import { getLexeme } from '../../text/lexeme.ts';
import type { WordSpan } from '../../text/words.ts';
import { CONFIG } from '../config.ts';
import { computeContextStatistics, getContextWord, type Lexicon } from '../corpus/lexicon.ts';
import { getLogPhraseQuality, type TermFeatures } from '../spans/features.ts';

const {
  scoredTermCount,
  poolSize,
  minLinkageSimilarity,
  minClusterSize,
  maxTermsPerCluster,
  qualityWeight,
  nounWeight,
  nounSmoothing,
  articleScale,
  digitNounScore,
  singleCharacterPenalty,
  candidateScoreWeight,
} = CONFIG.expansion.discovery;

const ARTICLES = ['the', 'a', 'an'];

/** Runs average-linkage agglomerative clustering, and returns clusters of row indexes. It overwrites `similarities`. */
function clusterByAverageLinkage(similarities: Float32Array[]): number[][] {
  const clusters = new Map(similarities.map((_, i) => [i, [i]]));
  for (;;) {
    const clusterIds = [...clusters.keys()];
    let [targetId, sourceId, maxSimilarity] = [-1, -1, minLinkageSimilarity];
    for (let i = 1; i < clusterIds.length; i++) {
      const row = similarities[clusterIds[i]];
      for (let j = 0; j < i; j++)
        if (row[clusterIds[j]] > maxSimilarity)
          [targetId, sourceId, maxSimilarity] = [clusterIds[i], clusterIds[j], row[clusterIds[j]]];
    }
    if (targetId < 0) return [...clusters.values()];
    const [target, source] = [clusters.get(targetId)!, clusters.get(sourceId)!];
    const targetWeight = target.length / (target.length + source.length);
    for (const id of clusterIds)
      similarities[targetId][id] = similarities[id][targetId] =
        targetWeight * similarities[targetId][id] + (1 - targetWeight) * similarities[sourceId][id];
    target.push(...source);
    clusters.delete(sourceId);
  }
}

/** Whether a span follows an article and precedes no content word, which is rare for a verb or an adjective. */
function isLikelyNounPhrase({ words, start, end }: WordSpan): boolean {
  return (
    ARTICLES.includes(getContextWord(words, start - 1)) && getLexeme(words[end] ?? '.').kind !== 'content'
  );
}

/** Returns a log-scale score that is high if `term` is frequent, a complete phrase, and a name, a number or a noun. */
function computeCandidateScore(term: TermFeatures, lexicon: Lexicon): number {
  const spans = lexicon.getOccurrenceSpans(term);
  const { capitalizedFraction, contextDiversity } = computeContextStatistics(term, spans);
  const nounPhraseFraction = spans.filter(isLikelyNounPhrase).length / spans.length;
  const nounScore = Math.max(
    2 * capitalizedFraction - 1,
    Math.min(1, articleScale * nounPhraseFraction),
    /\p{N}/u.test(term.key) ? digitNounScore : 0,
  );
  return (
    Math.log(1 + (term.dedupedCount - 1) * contextDiversity) +
    qualityWeight * getLogPhraseQuality(term) +
    nounWeight * Math.log(nounScore + nounSmoothing) -
    (term.key.length === 1 ? singleCharacterPenalty : 0)
  );
}

/**
 * Clusters the best of `terms`, which must be in descending order of `dedupedCount`. Within a cluster, terms are ranked
 * by their mean cosine to the others, weighted by candidate score. Clusters are ranked by the sum of those scores.
 */
export function discoverClusters(terms: readonly TermFeatures[], lexicon: Lexicon): TermFeatures[][] {
  const scoredTerms = terms
    .slice(0, scoredTermCount)
    .map((term) => ({ term, candidateScore: computeCandidateScore(term, lexicon) }));
  const pool = topK(scoredTerms, poolSize, ({ candidateScore }) => candidateScore);
  const cosines = pool.map(() => new Float32Array(pool.length));
  pool.forEach(({ term }, i) => {
    for (const j of range(i)) cosines[i][j] = cosines[j][i] = dot(term.vector, pool[j].term.vector);
  });
  const clusters = clusterByAverageLinkage(cosines.map((row) => row.slice()))
    .filter((cluster) => cluster.length >= minClusterSize)
    .map((cluster) => {
      const scoreMember = (i: number): number =>
        (sumBy(cluster, (j) => cosines[i][j]) / (cluster.length - 1)) *
        Math.exp(candidateScoreWeight * pool[i].candidateScore);
      const topIndexes = topK(cluster, maxTermsPerCluster, scoreMember);
      return { terms: topIndexes.map((i) => pool[i].term), score: sumBy(topIndexes, scoreMember) };
    });
  return topK(clusters, Infinity, ({ score }) => score).map((cluster) => cluster.terms);
}
