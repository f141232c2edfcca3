import { Option, type Command } from 'commander';
import { access, constants, readdir, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { FormatInfo } from '../../formats/exports/catalog.ts';
import { getExtension } from '../../lib/file-names.ts';

export interface OutputOptions<Format extends string = string> {
  format: Format;
  /** The output path. Without it, the command writes to standard output. */
  out?: string;
}

/** The default format of the commands that print results. Only the extension of `fileName` is used. */
export const JSON_LINES_FORMAT = { jsonl: { fileName: 'lines.jsonl' } };

type FormatsByName = Record<string, Pick<FormatInfo, 'fileName'>>;

const INPUT_PATH_OPTIONS = ['corpus', 'types', 'decisions', 'input'];
/** These formats are never inferred from `--out`, because other formats have the same extension. */
const AMBIGUOUS_FORMATS = ['spacy', 'gliner', 'label-studio'];
const BINARY_EXTENSIONS = ['.xlsx', '.seedbed'];

/**
 * Returns whether `out` names a directory. A format with several files is written to one, unless `out` is a `.zip`, or
 * is the `.json` file for Label Studio's tasks, whose config is then written next to it.
 */
export function isDirectoryOutput({ format, out = '' }: OutputOptions): boolean {
  const fileExtensions = format === 'label-studio' ? ['.zip', '.json'] : ['.zip'];
  return (
    ['brat', 'label-studio'].includes(format) && out !== '' && !fileExtensions.includes(getExtension(out))
  );
}

/** Throws if `outputPath` is not writable as `kind`, or is one of `inputPaths`. Commands call it before any slow step. */
export async function checkOutputPath(
  outputPath: string,
  kind: 'file' | 'directory',
  inputPaths: readonly string[],
): Promise<void> {
  const createError = (reason: string): Error => new Error(`${outputPath} cannot be written: ${reason}.`);
  const expectsDirectory = kind === 'directory';
  const [outputStats, ...inputStats] = await Promise.all(
    [outputPath, ...inputPaths].map((path) => stat(path).catch(() => undefined)),
  );
  if (
    outputStats?.isFile() &&
    inputStats.some((stats) => stats?.ino === outputStats.ino && stats.dev === outputStats.dev)
  )
    throw createError('it is one of the inputs');
  if (outputStats && outputStats.isDirectory() !== expectsDirectory)
    throw createError(expectsDirectory ? 'this format needs a folder or a .zip' : 'it is a folder');
  if (outputStats && expectsDirectory && (await readdir(outputPath)).length > 0)
    throw createError('the folder is not empty');
  const parentDirectory = dirname(outputPath);
  await access(outputStats ? outputPath : parentDirectory, constants.W_OK).catch(
    (error: NodeJS.ErrnoException) => {
      throw createError(
        error.code === 'ENOENT' ? `there is no folder ${parentDirectory}` : 'permission was denied',
      );
    },
  );
}

/** Infers `--format` from the extension of `--out` unless it was given, and validates the two options. */
async function resolveOutputOptions(command: Command, formats: FormatsByName): Promise<void> {
  const options = command.opts<OutputOptions & Record<string, unknown>>();
  const { out } = options;
  if (out && command.getOptionValueSource('format') === 'default') {
    const inferredFormat = Object.keys(formats).find(
      (name) => getExtension(formats[name].fileName) === getExtension(out),
    );
    if (inferredFormat && AMBIGUOUS_FORMATS.includes(inferredFormat))
      throw new Error(`Say with --format what ${out} is to hold.`);
    if (inferredFormat) command.setOptionValue('format', inferredFormat);
  }
  const { format } = options;
  const inputPaths = INPUT_PATH_OPTIONS.flatMap((name) => options[name] ?? []) as string[];
  if (out) return checkOutputPath(out, isDirectoryOutput(options) ? 'directory' : 'file', inputPaths);
  if (format === 'brat') throw new Error('brat is many files. Name a folder or a .zip with --out.');
  if (process.stdout.isTTY && BINARY_EXTENSIONS.includes(getExtension(formats[format].fileName)))
    throw new Error(`${format} is not text. Name a file with --out.`);
}

/** Adds `--format` and `--out`, which are validated before the action runs. The first of `formats` is the default. */
export function addOutputOptions(command: Command, formats: FormatsByName): Command {
  const formatNames = Object.keys(formats);
  const formatOption = new Option('--format <name>', "what to write; without it, --out's extension decides");
  return command
    .addOption(formatOption.choices(formatNames).default(formatNames[0]))
    .option('--out <path>', 'write to this file or folder instead of standard output')
    .hook('preAction', () => resolveOutputOptions(command, formats));
}
