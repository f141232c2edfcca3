import { Option, type Command } from 'commander';
import { MENTION_FORMATS, TERM_FORMATS, type TermFormat } from '../../formats/exports/catalog.ts';
import { roundScore } from '../../formats/exports/json-results.ts';
import { writeJsonLines } from '../../formats/json-lines.ts';
import { RANKER_NAMES, type Pipeline, type PipelineTask, type RankerName } from '../../nlp/pipeline.ts';
import { buildCuratedLists } from '../../project/curated-lists.ts';
import type { Expansion, Suggestion, Supervision } from '../../project/project.ts';
import { buildTermLists, isSeen } from '../../project/term-lists.ts';
import { DEFAULT_THRESHOLD } from '../../text/document.ts';
import { readValidDocuments } from '../io/inputs.ts';
import { parsePositiveInteger, parseThreshold } from '../io/option-values.ts';
import { addOutputOptions, JSON_LINES_FORMAT, type OutputOptions } from '../io/output-options.ts';
import { logMessage } from '../io/progress-line.ts';
import { readProjectInputs } from '../io/project-inputs.ts';
import { writeOutput } from '../io/write-output.ts';
import {
  checkMentionOutputSize,
  writeMentions,
  writeTerms,
  type MentionOutputOptions,
} from '../io/write-results.ts';
import { addPipelineCommand, openPipeline, type PipelineCommandOptions } from './open-pipeline.ts';

interface TermCommandOptions extends PipelineCommandOptions, OutputOptions<TermFormat | 'jsonl'> {
  evidence?: boolean;
}

interface TypeCommandOptions extends PipelineCommandOptions, MentionOutputOptions {
  /** The path of the documents to tag. Defaults to `corpus`. */
  input?: string;
  givenSpans?: boolean;
  threshold: number;
}

type TermFinder = (
  pipeline: Pipeline,
  supervision: Supervision,
  task: PipelineTask,
) => Promise<(Expansion & Partial<Suggestion>)[]>;

/** Logs the zero-shot types, which cannot be expanded. Throws if every type is zero-shot. */
function checkSeeds(supervision: Supervision): void {
  const termLists = buildTermLists(supervision);
  const zeroShotNames = termLists.filter((list) => !isSeen(list)).map(({ name }) => `"${name}"`);
  if (zeroShotNames.length === termLists.length)
    throw new Error('No type has a seed, so there is nothing to expand. Add a few.');
  if (zeroShotNames.length > 0)
    logMessage(`These types have no seeds, and get no terms: ${zeroShotNames.join(', ')}.`);
}

/** Reads the inputs, runs `findTerms`, and writes its terms grouped by type. */
async function runTermCommand(options: TermCommandOptions, findTerms: TermFinder): Promise<void> {
  const inputs = await readProjectInputs(options);
  const { supervision } = inputs;
  checkSeeds(supervision);
  const { pipeline, task } = await openPipeline(inputs, options);
  const terms = await findTerms(pipeline, supervision, task);
  const { format, out } = options;
  if (format !== 'jsonl') {
    const lists = buildCuratedLists({ ...supervision, unreviewed: terms }, await pipeline.getVariantGroups());
    return writeTerms(lists, { format, out });
  }
  const rows = supervision.types.flatMap(({ id, name }) =>
    terms
      .filter(({ typeId }) => typeId === id)
      .map(({ term, score, variants, count, nearest, sharedWords, runnerUpId }) => ({
        type: name,
        term,
        score: roundScore(score),
        ...(options.evidence && { variants, count, nearest, sharedWords, runnerUp: runnerUpId }),
      })),
  );
  await writeOutput([writeJsonLines(rows)], out);
}

function runExpand(options: TermCommandOptions & { top: number; ranker: RankerName }): Promise<void> {
  return runTermCommand(options, (pipeline, supervision, task) =>
    pipeline.expand(supervision, { count: options.top, ranker: options.ranker }, task),
  );
}

function runSuggest(options: TermCommandOptions & { count: number }): Promise<void> {
  return runTermCommand(
    options,
    async (pipeline, supervision, task) =>
      (await pipeline.suggest(supervision, { count: options.count }, task)).rows,
  );
}

async function runDiscover(
  options: PipelineCommandOptions & OutputOptions & { count: number },
): Promise<void> {
  const inputs = await readProjectInputs(options);
  const { pipeline, task } = await openPipeline(inputs, options);
  const clusters = await pipeline.discover(inputs.supervision, {}, task);
  const rows = clusters.slice(0, options.count).map((terms) => ({ terms }));
  await writeOutput([writeJsonLines(rows)], options.out);
}

async function runType(options: TypeCommandOptions): Promise<void> {
  const inputs = await readProjectInputs(options);
  const documents = options.input ? await readValidDocuments(options.input, options) : inputs.documents;
  if (options.givenSpans && documents.every(({ spans }) => spans.length === 0))
    logMessage(`${options.input ?? options.corpus} has no spans, so --given-spans has nothing to type.`);
  checkMentionOutputSize(options, documents.length);
  const { pipeline, task } = await openPipeline(inputs, options);
  const { supervision } = inputs;
  const mentions = options.givenSpans
    ? await pipeline.classifySpans(supervision, documents, task)
    : await pipeline.tagDocuments({ ...supervision, threshold: options.threshold }, documents, task);
  await writeMentions({ documents, mentions, supervision }, options);
}

export function addCommands(program: Command): void {
  const termFormats = { ...JSON_LINES_FORMAT, ...TERM_FORMATS };
  const mentionFormats = { ...JSON_LINES_FORMAT, ...MENTION_FORMATS };

  addOutputOptions(addPipelineCommand(program, 'expand', 'expand each type without review'), termFormats)
    .option('--top <number>', 'terms for each type', parsePositiveInteger, 50)
    .addOption(
      new Option('--ranker <name>', 'how terms are ranked').choices(RANKER_NAMES).default(RANKER_NAMES[0]),
    )
    .option('--evidence', 'also print the variants and the count of each term')
    .action(runExpand);

  addOutputOptions(addPipelineCommand(program, 'suggest', 'print what the app would ask next'), termFormats)
    .option('--count <number>', 'suggestions across all types', parsePositiveInteger, 20)
    .option('--evidence', 'also print variants, counts, nearest terms, shared words and the runner-up type')
    .action(runSuggest);

  addOutputOptions(
    addPipelineCommand(program, 'discover', 'print clusters of frequent terms that no type has'),
    JSON_LINES_FORMAT,
  )
    .option('--count <number>', 'clusters', parsePositiveInteger, 12)
    .action(runDiscover);

  addOutputOptions(addPipelineCommand(program, 'type', 'find and type mentions'), mentionFormats)
    .option('--input <file>', 'the documents to type (default: the corpus)')
    .option('--given-spans', "type the documents' own spans, and find no others")
    .addOption(
      new Option(
        '--threshold <number>',
        'the least score of a mention: higher makes fewer mistakes, and misses more',
      )
        .argParser(parseThreshold)
        .default(DEFAULT_THRESHOLD)
        .conflicts('givenSpans'),
    )
    .action(runType);
}
