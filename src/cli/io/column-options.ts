import type { Command } from 'commander';

export interface ColumnOptions {
  /** One element for each `--text-column`. */
  textColumn?: string[];
  idColumn?: string;
}

export function addColumnOptions(command: Command): Command {
  return command
    .option(
      '--text-column <name>',
      "a table's column with the text; repeat it to join several",
      (name: string, previousNames: string[] = []) => [...previousNames, name],
    )
    .option('--id-column <name>', "a table's column with the ids");
}
