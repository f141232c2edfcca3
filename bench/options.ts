// The command-line options that the benchmarks and the training scripts share.
import { Command, Option } from 'commander';

export interface DataOptions {
  /** The directory of the benchmark data. */
  data: string;
  /** The directory of the vector store. */
  cache: string;
}

/** Returns a command that parses `DataOptions`. */
export function createDataCommand(name: string): Command {
  return new Command(name)
    .option('--data <folder>', 'holds a folder for each domain', '../shared/data')
    .option('--cache <folder>', 'keeps vectors between runs', '.cache/vectors');
}

/** Returns a variadic option that accepts any subset of `choices`. */
export function createListOption(
  flags: string,
  description: string,
  choices: readonly string[],
  defaultValues = choices,
): Option {
  return new Option(flags, description).choices(choices).default(defaultValues);
}
