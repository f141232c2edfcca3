// Trains the span weights and writes them to src/nlp/weights/. Run it after any change to vectors, boundary features,
// prototypes, heads or span features.
import { createDataCommand, createListOption, type DataOptions } from '../bench/options.ts';
import { WEIGHT_SET_NAMES } from '../src/nlp/weights/weight-files.ts';
import { writeSpanWeights } from './span-weights/files.ts';

const options = createDataCommand('train:priors')
  .addOption(createListOption('--priors <name...>', 'which to train', WEIGHT_SET_NAMES))
  .parse()
  .opts<DataOptions & { priors: string[] }>();

for (const weightSetName of options.priors)
  await writeSpanWeights(weightSetName, options, { includesShipped: true });
