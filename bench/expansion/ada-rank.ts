// AdaRank (Xu and Li 2007): boosting for average precision, with single features as the weak rankers.
import { range, sumBy, topK } from '../../src/lib/collections.ts';
import { dot, softmax } from '../../src/lib/vector.ts';
import { computeAveragePrecision } from '../../src/nlp/evaluation/metrics.ts';
import type { RankerInput } from '../../src/nlp/expansion/deep-sets.ts';
import { PAIR_FEATURE_NAMES } from '../../src/nlp/expansion/pair-features.ts';
import type { LabeledList } from '../../training/ranker/listnet.ts';
import type { Reranker } from './methods.ts';
import { RANKING_DEPTH } from './ranking.ts';

const BOOSTING_ROUND_COUNT = 12;
const PAIR_FEATURE_INDEXES = ['embedding', 'unigrams'].map((name) => PAIR_FEATURE_NAMES.indexOf(name));

/**
 * For each of `PAIR_FEATURE_INDEXES`, returns its value for every seed in descending order, followed by their mean. The
 * length therefore depends on the number of seeds.
 */
function extractFeatures({ pairFeatures }: RankerInput): Float32Array {
  return Float32Array.from(
    PAIR_FEATURE_INDEXES.flatMap((featureIndex) => {
      const values = pairFeatures.map((pair) => pair[featureIndex]).sort((a, b) => b - a);
      return [...values, sumBy(values, (value) => value) / values.length];
    }),
  );
}

/**
 * Returns the ranker of the boosting round with the highest MAP on `lists`, whose queries must have equal
 * numbers of seeds.
 */
export function trainAdaRank(lists: readonly LabeledList[]): Reranker {
  const featuresByList = lists.map(({ entries }) => entries.map(extractFeatures));
  const computeAveragePrecisions = (scoreFeatures: (features: Float32Array) => number): number[] =>
    lists.map(({ isRelevant }, listIndex) => {
      const ranking = topK(range(isRelevant.length), RANKING_DEPTH, (i) =>
        scoreFeatures(featuresByList[listIndex][i]),
      );
      return computeAveragePrecision(
        ranking.map((i) => isRelevant[i]),
        sumBy(isRelevant, Number),
      );
    });
  const weights = new Float32Array(featuresByList[0][0].length);
  const weakRankerPrecisions = range(weights.length).map((featureIndex) =>
    computeAveragePrecisions((features) => features[featureIndex]),
  );
  let listWeights = lists.map(() => 1 / lists.length);
  const computeWeightedMap = (featureIndex: number): number =>
    sumBy(range(lists.length), (i) => listWeights[i] * weakRankerPrecisions[featureIndex][i]);
  const rounds = range(BOOSTING_ROUND_COUNT).map(() => {
    // Selecting the best feature repeatedly would not change the ranking, so unused features take precedence.
    const [featureIndex] = topK(
      range(weights.length),
      1,
      (i) => computeWeightedMap(i) - Number(weights[i] > 0),
    );
    weights[featureIndex] += Math.atanh(computeWeightedMap(featureIndex));
    const precisions = computeAveragePrecisions((features) => dot(features, weights));
    listWeights = softmax(precisions.map((precision) => -precision));
    return { weights: weights.slice(), totalPrecision: sumBy(precisions, (precision) => precision) };
  });
  const [bestRound] = topK(rounds, 1, ({ totalPrecision }) => totalPrecision);
  return (input) => dot(extractFeatures(input), bestRound.weights);
}
