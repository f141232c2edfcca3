import type { Command } from 'commander';
import { writeDocuments } from '../../formats/exports/json-results.ts';
import { chunkDocuments } from '../../text/document.ts';
import { addColumnOptions, type ColumnOptions } from '../io/column-options.ts';
import { getBratCompanionPath } from '../io/file-sources.ts';
import { parseDocuments, reportDiagnostics } from '../io/inputs.ts';

async function runRead(paths: string[], options: ColumnOptions): Promise<void> {
  const processedPaths = new Set<string>();
  for (const path of paths) {
    // Reading either file of a brat pair reads both.
    const companionPath = getBratCompanionPath(path);
    if (companionPath && processedPaths.has(companionPath)) continue;
    processedPaths.add(path);
    const result = await parseDocuments(path, options);
    for (const chunk of chunkDocuments(result.documents)) process.stdout.write(writeDocuments(chunk));
    reportDiagnostics(result);
  }
}

export function addCommands(program: Command): void {
  addColumnOptions(program.command('read'))
    .description('print documents as the app reads them')
    .argument('<path...>', 'files, folders and zips')
    .action(runRead);
}
