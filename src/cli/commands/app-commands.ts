import type { Command } from 'commander';
import { writeFile } from 'node:fs/promises';
import { MODEL_NAMES } from '../../project/model.ts';
import { parsePositiveInteger } from '../io/option-values.ts';
import { logMessage, showProgress } from '../io/progress-line.ts';
import { installBuiltInModel } from '../models/models.ts';
import { APP_DIRECTORY, MODELS_DIRECTORY } from '../paths.ts';
import { DEFAULT_PORT, startServer } from '../server/serve.ts';
import { assertAppIsBuilt } from '../server/site.ts';
import { zipSite } from '../server/zip-site.ts';

async function installBuiltInModels(): Promise<void> {
  for (const name of MODEL_NAMES) await installBuiltInModel(name);
}

async function runServe({ port }: { port: number }, command: Command): Promise<void> {
  // `serve` is the default command, so it receives a misspelled command name as an argument.
  const [unknownCommand] = command.args;
  if (unknownCommand)
    command.error(`error: unknown command '${unknownCommand}'. "seedbed --help" lists them.`);
  assertAppIsBuilt(APP_DIRECTORY);
  await installBuiltInModels();
  await startServer(APP_DIRECTORY, port, { modelsDirectory: MODELS_DIRECTORY });
  logMessage(`Seedbed is at http://localhost:${port}/ (Ctrl+C stops it)`);
}

async function runZip({ out }: { out: string }): Promise<void> {
  assertAppIsBuilt(APP_DIRECTORY);
  await installBuiltInModels();
  showProgress('Packing');
  const archive = await zipSite(APP_DIRECTORY, MODELS_DIRECTORY);
  await writeFile(out, archive);
  logMessage(`Wrote ${out} (${Math.round(archive.length / 1e6)} MB). HOSTING.md in it says how to serve it.`);
}

export function addCommands(program: Command): void {
  // The commands added after this call inherit the setting, so their help lists `--models-folder`.
  program.configureHelp({ showGlobalOptions: true });

  program
    .command('setup')
    .description('download and convert the built-in models')
    .action(installBuiltInModels);

  program
    .command('serve', { isDefault: true })
    .description('serve the app on this machine (the default command)')
    .option(
      '--port <number>',
      'the browser keeps separate projects for each port',
      parsePositiveInteger,
      DEFAULT_PORT,
    )
    .allowExcessArguments()
    .action(runServe);

  program
    .command('zip')
    .description('pack the app and its models for a static host')
    .option('--out <file>', 'the archive to write', 'seedbed.zip')
    .action(runZip);
}
