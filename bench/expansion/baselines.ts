// Grid search over the hyperparameters of the unsupervised baselines, CaSE and SetExpan.
import { topK } from '../../src/lib/collections.ts';
import { getContextUnigrams } from '../../src/nlp/corpus/lexicon.ts';
import { averageRows } from '../statistics.ts';
import { computeCaseScores } from './case.ts';
import { ContextIndex, getContextSkipGrams } from './context-index.ts';
import type { ExpansionExperiment } from './experiment.ts';
import { createScoringMethod } from './methods.ts';
import { evaluateMethod, type RankingMethod } from './ranking.ts';
import { computeSetExpanScores, type SetExpanSettings } from './set-expan.ts';

const CASE_EXPONENTS = [4, 7, 12, 20];
const SET_EXPAN_SETTINGS: SetExpanSettings[] = [100, 1000].flatMap((featureCount) =>
  [130, 400].map((poolSize) => ({ featureCount, poolSize })),
);

/** The methods of one baseline, by the description of their hyperparameters. */
type MethodGrid = Record<string, RankingMethod>;

/** Returns the grid of each baseline, by the baseline's name. */
function createGrids(experiment: ExpansionExperiment): Record<string, MethodGrid> {
  const { candidates, corpus } = experiment.context.termIndex;
  const skipGramIndex = new ContextIndex(candidates, corpus.lexicon, getContextSkipGrams);
  const unigramIndex = new ContextIndex(candidates, corpus.lexicon, getContextUnigrams);
  const createCaseGrid = (index: ContextIndex): MethodGrid =>
    Object.fromEntries(
      CASE_EXPONENTS.map((exponent) => [
        `power ${exponent}`,
        createScoringMethod(experiment, ({ members }) => computeCaseScores(index, members, exponent)),
      ]),
    );
  return {
    'CaSE-skip': createCaseGrid(skipGramIndex),
    'CaSE-uni': createCaseGrid(unigramIndex),
    SetExpan: Object.fromEntries(
      SET_EXPAN_SETTINGS.map((settings) => [
        `${settings.featureCount} features, a pool of ${settings.poolSize}`,
        createScoringMethod(experiment, ({ members }) =>
          computeSetExpanScores(skipGramIndex, members, settings),
        ),
      ]),
    ),
  };
}

/**
 * Returns the baselines for each of `experiments`, by row title. A baseline has the same hyperparameters in
 * all of them: those with the highest total MAP on the tuning queries.
 */
export async function tuneBaselines(
  experiments: readonly ExpansionExperiment[],
): Promise<Record<string, RankingMethod>[]> {
  const grids = experiments.map(createGrids);
  const tunedMethods = experiments.map((): Record<string, RankingMethod> => ({}));
  for (const [baseline, grid] of Object.entries(grids[0])) {
    const totalMapBySetting = new Map<string, number>();
    for (const setting of Object.keys(grid)) {
      for (const [i, experiment] of experiments.entries()) {
        const [map] = averageRows(await evaluateMethod(experiment, grids[i][baseline][setting], 'tuning'));
        totalMapBySetting.set(setting, (totalMapBySetting.get(setting) ?? 0) + map);
      }
    }
    const [[bestSetting]] = topK([...totalMapBySetting], 1, ([, totalMap]) => totalMap);
    tunedMethods.forEach(
      (methods, i) => (methods[`${baseline} (${bestSetting})`] = grids[i][baseline][bestSetting]),
    );
  }
  return tunedMethods;
}
