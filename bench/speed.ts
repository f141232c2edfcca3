// Times the built app in Chromium, and the command line. docs/speed.md describes the method.
import { MODEL_NAMES, type ModelName } from '../src/project/model.ts';
import { DOMAINS } from './data.ts';
import { createDataCommand, createListOption, type DataOptions } from './options.ts';
import { timeCommands } from './speed/commands.ts';
import { CORPUS_NAMES, prepareCorpus, type CorpusName } from './speed/corpora.ts';
import { measureLimits } from './speed/limits.ts';
import { ROW_TITLES, timePlayground, timeWorkflow } from './speed/page-timings.ts';
import { measureQuantization } from './speed/quantization.ts';
import { measureThroughput } from './speed/throughput.ts';
import { printRows, type Measurements } from './table.ts';

const PARTS = ['encoder', 'page', 'playground', 'commands', 'limits', 'quantisation'];

interface Options extends DataOptions {
  parts: string[];
  corpora: CorpusName[];
  models: ModelName[];
  domains: string[];
}

/** Rounds to 2 significant digits below 1, to 3 below 100, and otherwise to an integer. */
function formatMeasurement(value: number | undefined): string {
  if (value === undefined) return '';
  const roundedValue = value < 100 ? Number(value.toPrecision(value < 1 ? 2 : 3)) : Math.round(value);
  return roundedValue.toLocaleString('en');
}

const options = createDataCommand('npm run bench:speed --')
  .addOption(createListOption('--parts <names...>', 'what to measure', PARTS, ['encoder', 'page']))
  .addOption(
    createListOption('--corpora <names...>', 'for the page and the commands', CORPUS_NAMES, [
      'stackoverflow',
    ]),
  )
  .addOption(createListOption('--models <names...>', 'for all but the encoder part', MODEL_NAMES))
  .addOption(createListOption('--domains <names...>', 'for the quantisation part', DOMAINS))
  .parse()
  .opts<Options>();
const { data: dataDirectory, models: modelNames } = options;
const isSelected = (part: string): boolean => options.parts.includes(part);

/** Printed as JSON on the last line. docs/speed.md documents its fields. */
const summary: Record<string, number> = isSelected('encoder') ? await measureThroughput(dataDirectory) : {};

const columnsByTitle = new Map<string, Measurements>();
for (const corpusName of isSelected('page') || isSelected('commands') ? options.corpora : []) {
  const files = await prepareCorpus(corpusName, dataDirectory);
  for (const modelName of modelNames) {
    console.error(`Timing ${corpusName} with ${modelName}`);
    const column = {
      ...(isSelected('page') && (await timeWorkflow(files, modelName))),
      ...(isSelected('commands') && timeCommands(files, modelName)),
    };
    columnsByTitle.set(`${corpusName}, ${modelName}`, column);
    if (corpusName === 'stackoverflow' && isSelected('page'))
      summary.firstRoundShare = Math.max(
        summary.firstRoundShare ?? 0,
        column[ROW_TITLES.firstRound] / column[ROW_TITLES.prepared],
      );
  }
}
if (columnsByTitle.size > 0) {
  const columns = [...columnsByTitle.values()];
  const rows = [...new Set(columns.flatMap(Object.keys))].map((rowTitle) => [
    rowTitle,
    ...columns.map((column) => formatMeasurement(column[rowTitle])),
  ]);
  printRows([['Seconds', ...columnsByTitle.keys()], ...rows]);
}

if (isSelected('playground'))
  printRows([
    ['Playground', 'Seconds'],
    ...Object.entries(await timePlayground()).map(([rowTitle, seconds]) => [rowTitle, seconds.toFixed(2)]),
  ]);
if (isSelected('limits')) await measureLimits(dataDirectory, modelNames[0]);
if (isSelected('quantisation'))
  for (const modelName of modelNames) await measureQuantization(options, modelName, options.domains);

console.log(
  JSON.stringify(summary, (_, value: unknown) =>
    typeof value === 'number' ? Number(value.toFixed(3)) : value,
  ),
);
