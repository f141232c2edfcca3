// Measures typing and tagging from seeds alone, with the shipped pipeline and 8-bit models. Prints Markdown tables.
import { Option } from 'commander';
import { openFileVectorStore } from '../src/cli/io/file-vector-store.ts';
import { openEncoder } from '../src/cli/models/models.ts';
import { Pipeline } from '../src/nlp/pipeline.ts';
import { loadWeightsForDomain } from '../training/span-weights/files.ts';
import { measureContextWindows } from './accuracy/context-windows.ts';
import { measureCumulativeAblation } from './accuracy/cumulative-ablation.ts';
import { measureTagging, measureTyping } from './accuracy/defaults.ts';
import type { AccuracyExperiment } from './accuracy/experiment.ts';
import { measureMaskedContexts } from './accuracy/masked-contexts.ts';
import { measureTrainingVariants } from './accuracy/variants.ts';
import { DOMAINS, readDomain } from './data.ts';
import { createDataCommand, createListOption, type DataOptions } from './options.ts';
import { printTable, type Column } from './table.ts';

type ColumnMeasurer = (experiment: AccuracyExperiment) => Promise<Column>;

/** By the value of `--tables`. */
const TABLES: Record<string, [title: string, measureColumn: ColumnMeasurer]> = {
  typing: ['Typing: micro / macro-F1', measureTyping],
  tagging: ['Tagging: F1 / precision / recall', measureTagging],
  ladder: ['Closed typing: micro / macro-F1', measureCumulativeAblation],
  choices: ['Closed / open micro-F1', measureTrainingVariants],
  context: ['Closed / open micro-F1, on samples', measureContextWindows],
  mask: ['Closed micro / macro-F1, on samples', measureMaskedContexts],
};

const options = createDataCommand('bench:accuracy')
  .option('--domains <name...>', 'the domains to measure', DOMAINS)
  .option('--model <model>', 'accurate, fast or a checkpoint folder', 'accurate')
  .addOption(
    new Option('--split <name>', 'tune on dev, report on test').choices(['dev', 'test']).default('test'),
  )
  .addOption(createListOption('--tables <name...>', 'what to measure', Object.keys(TABLES)))
  .parse()
  .opts<DataOptions & { domains: string[]; model: string; split: string; tables: string[] }>();

const encoder = await openEncoder(options.model);
const experiments: AccuracyExperiment[] = [];
for (const domainName of options.domains) {
  const domain = await readDomain(options.data, domainName, options.split);
  const model = { encoder, weights: await loadWeightsForDomain(options.model, domainName, options) };
  const store = await openFileVectorStore(options.cache);
  const pipeline = new Pipeline({ documents: domain.corpus, model, store });
  experiments.push({ ...domain, pipeline, model, store });
}
for (const tableName of options.tables) {
  const [title, measureColumn] = TABLES[tableName];
  const columns: Column[] = [];
  for (const experiment of experiments) columns.push(await measureColumn(experiment));
  printTable(title, options.domains, columns);
}
