import { Option, type Command } from 'commander';
import { writeTagger } from '../../formats/tagger/tagger-file.ts';
import { TAGGER_NOTE } from '../../formats/tagger/tagger-note.ts';
import { DEFAULT_THRESHOLD } from '../../text/document.ts';
import { parsePositiveInteger, parseThreshold } from '../io/option-values.ts';
import { checkOutputPath } from '../io/output-options.ts';
import { logMessage } from '../io/progress-line.ts';
import { readProjectInputs } from '../io/project-inputs.ts';
import { writeOutput } from '../io/write-output.ts';
import { runApply } from './apply.ts';
import { addPipelineCommand, openPipeline, type PipelineCommandOptions } from './open-pipeline.ts';

async function runTrain(
  options: PipelineCommandOptions & { out?: string; threshold: number },
): Promise<void> {
  const { out, corpus, types, decisions } = options;
  if (out) await checkOutputPath(out, 'file', [corpus, types ?? [], decisions ?? []].flat());
  else if (process.stdout.isTTY) throw new Error('A tagger is not text. Name a file with --out.');
  const inputs = await readProjectInputs(options);
  const { pipeline, task, modelChoice } = await openPipeline(inputs, options);
  const settings = { ...inputs.supervision, threshold: options.threshold };
  await writeOutput(writeTagger(await pipeline.exportTagger(settings, modelChoice, task)), out);
  logMessage(TAGGER_NOTE);
}

export function addCommands(program: Command): void {
  addPipelineCommand(program, 'train', 'write a tagger, which "apply" runs without the corpus')
    .option('--out <file>', 'write to this file instead of standard output')
    .option('--threshold <number>', 'the least score of a mention', parseThreshold, DEFAULT_THRESHOLD)
    .action(runTrain);

  program
    .command('apply')
    .description('tag JSON Lines from standard input onto standard output, in constant memory')
    .requiredOption('--tagger <file>', 'from "train", or exported from the page')
    .option(
      '--model <model>',
      'the folder or hub name of a model of your own, if this machine has not used it yet',
    )
    .addOption(
      new Option('--threshold <number>', "the least score of a mention (default: the tagger's)")
        .argParser(parseThreshold)
        .conflicts('givenSpans'),
    )
    .option('--given-spans', "type the documents' own spans, and find no others")
    .option('--skip-bad-lines', 'end with status 0 even if lines were left out')
    .option('--threads <number>', 'for the encoder (default: all cores, up to 8)', parsePositiveInteger)
    .action(runApply);
}
