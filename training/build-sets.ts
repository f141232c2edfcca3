// Prints the entity sets of a labeled corpus, with sampled queries, as JSON Lines. `train:ranker` builds its
// sets the same way.
import { Command } from 'commander';
import { extractLabeledSentences } from '../bench/data.ts';
import { readDocumentsOrThrow } from '../src/cli/io/inputs.ts';
import { writeJsonLines } from '../src/formats/json-lines.ts';
import { createSeededRandom } from '../src/lib/random.ts';
import { collectSets, filterSets, QUERY_SIZES, sampleSeeds } from './sets/entity-sets.ts';
import { readMemberships } from './sets/memberships.ts';
import { addSetOptions, createSetFilter, type SetOptions } from './sets/options.ts';
import { collectLabeledTerms } from './sets/term-labels.ts';

const options = addSetOptions(new Command('train:sets'))
  .requiredOption('--corpus <file>', 'documents with spans')
  .parse()
  .opts<SetOptions & { corpus: string }>();

const terms = collectLabeledTerms(extractLabeledSentences(await readDocumentsOrThrow(options.corpus)));
const random = createSeededRandom(1);
const filter = createSetFilter(options);
const sets = filterSets(collectSets(terms, await readMemberships(options.categories)), filter);
process.stdout.write(
  writeJsonLines(
    sets.map((set) => ({
      ...set,
      queries: QUERY_SIZES.map((querySize) => sampleSeeds(set, filter, querySize, random)),
    })),
  ),
);
