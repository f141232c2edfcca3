import { InvalidArgumentError, type Command } from 'commander';
import { DEFAULT_FILTER, type SetFilter } from './entity-sets.ts';

/** The values of the options that `addSetOptions` adds. */
export interface SetOptions {
  categories?: string;
  minSize: number;
  maxSize: number;
  minCount: number;
  minShare: number;
}

function parseNonNegativeNumber(text: string): number {
  if (!(Number(text) >= 0)) throw new InvalidArgumentError('It must be a number, 0 or more.');
  return Number(text);
}

export function addSetOptions(command: Command): Command {
  const { minSize, maxSize, minCount, minFrequentFraction } = DEFAULT_FILTER;
  return command
    .option(
      '--categories <file>',
      'a CSV file with the columns entity and category; labels are then entities',
    )
    .option('--min-size <number>', 'the fewest entities in a set', parseNonNegativeNumber, minSize)
    .option('--max-size <number>', 'the most entities in a set', parseNonNegativeNumber, maxSize)
    .option(
      '--min-count <number>',
      'an entity that occurs this often is frequent',
      parseNonNegativeNumber,
      minCount,
    )
    .option(
      '--min-share <number>',
      'the least share of frequent entities, 0 to 1',
      parseNonNegativeNumber,
      minFrequentFraction,
    );
}

export function createSetFilter({ minSize, maxSize, minCount, minShare }: SetOptions): SetFilter {
  return { minSize, maxSize, minCount, minFrequentFraction: minShare };
}
