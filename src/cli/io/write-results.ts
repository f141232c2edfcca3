// Writes terms and mentions in the format that `--format` selects.
import { validateExportSize, type MentionFormat, type TermFormat } from '../../formats/exports/catalog.ts';
import { writeMentionLines } from '../../formats/exports/json-results.ts';
import { writeLabelStudio } from '../../formats/exports/label-studio.ts';
import { DIRECTORY_WRITERS, MENTION_WRITERS } from '../../formats/exports/mentions.ts';
import { TERM_WRITERS } from '../../formats/exports/terms.ts';
import type { OutputFile, TypedCorpus, Warn } from '../../formats/exports/typed-corpus.ts';
import { createWarningCollector } from '../../formats/exports/warnings.ts';
import { getExtension } from '../../lib/file-names.ts';
import type { CuratedList } from '../../project/curated-lists.ts';
import { isDirectoryOutput, type OutputOptions } from './output-options.ts';
import { logMessage } from './progress-line.ts';
import { writeDirectory, writeOutput } from './write-output.ts';

export type MentionOutputOptions = OutputOptions<MentionFormat | 'jsonl'>;

/** Runs `write`, and then logs the warnings that it emitted. */
async function runAndLogWarnings(write: (warn: Warn) => Promise<void>): Promise<void> {
  const collector = createWarningCollector();
  await write(collector.warn);
  collector.getMessages().forEach(logMessage);
}

export function writeTerms(
  lists: readonly CuratedList[],
  { format, out }: OutputOptions<TermFormat>,
): Promise<void> {
  return runAndLogWarnings((warn) => writeOutput(TERM_WRITERS[format](lists, warn), out));
}

/** Writes Label Studio's tasks to `outputPath`, and its config next to it. Standard output gets only the tasks. */
async function writeLabelStudioFiles(
  [tasks, config]: OutputFile[],
  outputPath: string | undefined,
): Promise<void> {
  await writeOutput(tasks.chunks, outputPath);
  if (!outputPath) return logMessage('With --out, the config that these tasks need is written too.');
  const configPath = outputPath.replace(/json$/i, config.name);
  await writeOutput(config.chunks, configPath);
  logMessage(`The config that these tasks need is in ${configPath}.`);
}

/** Throws if one file of the format cannot contain `documentCount` documents. Commands call it before loading the model. */
export function checkMentionOutputSize(options: MentionOutputOptions, documentCount: number): void {
  const error = isDirectoryOutput(options) ? undefined : validateExportSize(options.format, documentCount);
  if (error) throw new Error(error);
}

export function writeMentions(corpus: TypedCorpus, options: MentionOutputOptions): Promise<void> {
  const { format, out } = options;
  if (format === 'jsonl')
    return writeOutput(writeMentionLines(corpus.documents, corpus.mentions, corpus.supervision.groups), out);
  return runAndLogWarnings((warn) => {
    if (isDirectoryOutput(options)) return writeDirectory(DIRECTORY_WRITERS[format]!(corpus, warn), out!);
    if (format === 'label-studio' && getExtension(out ?? '') !== '.zip')
      return writeLabelStudioFiles(writeLabelStudio(corpus, warn), out);
    return writeOutput(MENTION_WRITERS[format](corpus, warn), out);
  });
}
