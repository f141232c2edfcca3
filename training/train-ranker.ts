// Trains NESE's network and writes it to src/nlp/weights/. Run it after any change to vectors, candidates or
// ranking features.
import { createDataCommand, createListOption, type DataOptions } from '../bench/options.ts';
import { readDocumentsOrThrow } from '../src/cli/io/inputs.ts';
import { WEIGHT_SET_NAMES } from '../src/nlp/weights/weight-files.ts';
import type { SetSource } from './ranker/examples.ts';
import { writeRankers } from './ranker/files.ts';
import { readMemberships } from './sets/memberships.ts';
import { addSetOptions, createSetFilter, type SetOptions } from './sets/options.ts';

const options = addSetOptions(createDataCommand('train:ranker'))
  .option('--corpus <file>', 'more documents with spans to learn from; the options for sets apply to these')
  .addOption(createListOption('--priors <name...>', 'which to train', WEIGHT_SET_NAMES))
  .parse()
  .opts<DataOptions & SetOptions & { corpus?: string; priors: string[] }>();

const customSource: SetSource | undefined = options.corpus
  ? {
      name: 'your corpus',
      documents: await readDocumentsOrThrow(options.corpus),
      memberships: await readMemberships(options.categories),
      filter: createSetFilter(options),
    }
  : undefined;
for (const weightSetName of options.priors)
  await writeRankers(weightSetName, options, { includesShipped: true, customSource });
