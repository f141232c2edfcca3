// Measures candidate mining, rankers and review, with the shipped pipeline and 8-bit models. Prints Markdown tables.
import { Option } from 'commander';
import { writeFile } from 'node:fs/promises';
import { openFileVectorStore } from '../src/cli/io/file-vector-store.ts';
import { openEncoder } from '../src/cli/models/models.ts';
import { loadWeightsForDomain } from '../training/span-weights/files.ts';
import { DOMAINS } from './data.ts';
import { createSkipGramAugmenter, prepareAblations } from './expansion/ablations.ts';
import { tuneBaselines } from './expansion/baselines.ts';
import { measureCandidates } from './expansion/candidates.ts';
import { drawLearningCurves } from './expansion/curve.ts';
import { createExperiment, type ExpansionExperiment } from './expansion/experiment.ts';
import { createDefaultMethods, createRerankingMethods } from './expansion/methods.ts';
import { measureRanking } from './expansion/ranking.ts';
import { measureReview } from './expansion/review.ts';
import { createDataCommand, createListOption, type DataOptions } from './options.ts';
import { averageRows } from './statistics.ts';
import { printTable, type Column } from './table.ts';

const PARTS = ['candidates', 'rankers', 'ablations', 'baselines', 'review'];

const options = createDataCommand('bench:expansion')
  .option('--domains <name...>', 'the domains to measure', DOMAINS)
  .option('--model <model>', 'accurate, fast or a checkpoint folder', 'accurate')
  .addOption(
    new Option('--split <name>', 'dev has the tuning queries too').choices(['dev', 'test']).default('test'),
  )
  .addOption(createListOption('--parts <name...>', 'what to measure', PARTS))
  .option('--curve <file>', 'draws F1 against decisions, as SVG')
  .parse()
  .opts<DataOptions & { domains: string[]; model: string; split: string; parts: string[]; curve?: string }>();

const { domains, model: modelName, split } = options;
const isSelected = (part: string): boolean => options.parts.includes(part);

async function printRankingTables(experiments: readonly ExpansionExperiment[]): Promise<void> {
  const getRerankers = isSelected('ablations') ? await prepareAblations(modelName, options) : undefined;
  const baselines = isSelected('baselines') ? await tuneBaselines(experiments) : [];
  const mapColumns: Column[] = [];
  const precisionColumns: Column[] = [];
  for (const [i, experiment] of experiments.entries()) {
    const methods = {
      ...(isSelected('rankers') && createDefaultMethods(experiment)),
      ...(getRerankers &&
        createRerankingMethods(experiment, getRerankers(domains[i]), createSkipGramAugmenter)),
      ...baselines[i],
    };
    const [mapColumn, precisionColumn] = await measureRanking(
      experiment,
      methods,
      split === 'dev' ? 'tuning' : 'report',
    );
    mapColumns.push(mapColumn);
    precisionColumns.push(precisionColumn);
  }
  const overallColumns = mapColumns.map((column) =>
    Object.fromEntries(
      Object.entries(column).map(([title, mapBySize]) => [title, averageRows(mapBySize.map((map) => [map]))]),
    ),
  );
  printTable('MAP@100', domains, overallColumns);
  printTable('MAP@100: 3 / 4 / 5 seeds', domains, mapColumns);
  printTable('P@20: 3 / 4 / 5 seeds', domains, precisionColumns);
}

const encoder = await openEncoder(modelName);
const store = await openFileVectorStore(options.cache);
const experiments: ExpansionExperiment[] = [];
for (const domainName of domains) {
  const model = { encoder, weights: await loadWeightsForDomain(modelName, domainName, options) };
  experiments.push(await createExperiment(options.data, domainName, split, model, store));
}

if (isSelected('candidates'))
  printTable('Candidates', domains, experiments.map(measureCandidates), (value) =>
    Math.round(value).toLocaleString('en'),
  );
if (['rankers', 'ablations', 'baselines'].some(isSelected)) await printRankingTables(experiments);
if (isSelected('review')) {
  const columns: Column[] = [];
  for (const experiment of experiments) columns.push(await measureReview(experiment));
  printTable('Closed micro-F1 / tagging F1', domains, columns);
  if (options.curve) await writeFile(options.curve, drawLearningCurves(domains, columns));
}
