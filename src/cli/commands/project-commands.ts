import type { Command } from 'commander';
import { basename } from 'node:path';
import { TERM_FORMATS, type TermFormat } from '../../formats/exports/catalog.ts';
import { writeDocuments } from '../../formats/exports/json-results.ts';
import { TERM_WRITERS } from '../../formats/exports/terms.ts';
import { writeDecisionsFile } from '../../formats/project/decisions-file.ts';
import { PROJECT_EXTENSION, readProjectFile, writeProjectFile } from '../../formats/project/project-file.ts';
import { stripExtension } from '../../lib/file-names.ts';
import { buildCuratedLists } from '../../project/curated-lists.ts';
import { parseCustomModelChoice } from '../../project/model.ts';
import type { Project } from '../../project/project.ts';
import { createProject, toWebFile } from '../io/decisions.ts';
import { readInputFile } from '../io/inputs.ts';
import { addOutputOptions, checkOutputPath, type OutputOptions } from '../io/output-options.ts';
import { logMessage } from '../io/progress-line.ts';
import { addInputOptions, readProjectInputs, type InputOptions } from '../io/project-inputs.ts';
import { writeDirectory, writeOutput } from '../io/write-output.ts';
import { writeTerms } from '../io/write-results.ts';

const EXPORT_FORMATS = {
  ...TERM_FORMATS,
  decisions: { fileName: 'decisions.jsonl' },
  project: { fileName: `project${PROJECT_EXTENSION}` },
};

type ExportOptions = InputOptions & OutputOptions<TermFormat | 'decisions' | 'project'>;

async function runExport(options: ExportOptions): Promise<void> {
  const { format, out } = options;
  const { documents, supervision } = await readProjectInputs(options);
  const project = createProject(supervision, documents);
  if (format !== 'decisions' && format !== 'project')
    return writeTerms(buildCuratedLists(project, []), { format, out });
  const name = out ? stripExtension(basename(out)) : '';
  const blob = await (format === 'project'
    ? writeProjectFile({ name, project })
    : writeDecisionsFile(project));
  await writeOutput([await blob.bytes()], out);
}

/** Returns messages about the settings and the other data of `project` that the unpacked files cannot represent. */
function formatUnpackNotices(project: Project): string[] {
  const { model, threshold, documents, unreviewed, ignored, skipped = [], spotCheck = [] } = project;
  const presenceByLabel = {
    'unreviewed terms': unreviewed.length > 0,
    'terms that discovery ignores': ignored.length > 0,
    'skipped terms': skipped.length > 0,
    'the spot check': spotCheck.length > 0,
    "the documents' file names": documents.some(({ file }) => file),
    'their pages': documents.some(({ pageStarts }) => pageStarts),
  };
  const omittedLabels = Object.entries(presenceByLabel).flatMap(([label, isPresent]) =>
    isPresent ? label : [],
  );
  const customModel = parseCustomModelChoice(model);
  const modelOptions = customModel
    ? `--model (where "${customModel.name}" is) --layer ${customModel.layer}`
    : `--model ${model}`;
  return [
    `The project's settings are ${modelOptions} --threshold ${threshold}`,
    ...(omittedLabels.length > 0 ? [`These are only in the project file: ${omittedLabels.join(', ')}.`] : []),
  ];
}

async function runUnpack(projectPath: string, { out }: { out: string }): Promise<void> {
  await checkOutputPath(out, 'directory', []);
  const { project } = await readProjectFile(toWebFile(await readInputFile(projectPath)));
  // types.json gets only the seeds, because decisions.jsonl has the decisions and the groups.
  const seedLists = buildCuratedLists({ ...project, decisions: [], unreviewed: [], groups: [] }, []);
  const decisionsBlob = await writeDecisionsFile(project);
  const files = [
    { name: 'documents.jsonl', chunks: project.documents.map((document) => writeDocuments([document])) },
    { name: 'types.json', chunks: TERM_WRITERS['terms-json'](seedLists, () => undefined) },
    { name: 'decisions.jsonl', chunks: [await decisionsBlob.bytes()] },
  ];
  await writeDirectory(files, out);
  formatUnpackNotices(project).forEach(logMessage);
}

export function addCommands(program: Command): void {
  const exportCommand = program
    .command('export')
    .description('write the terms, decisions or project file, without a model');
  addOutputOptions(addInputOptions(exportCommand), EXPORT_FORMATS).action(runExport);

  program
    .command('unpack')
    .description("write a project file's documents, types and decisions as inputs for the other commands")
    .argument('<file>', `a ${PROJECT_EXTENSION} file`)
    .requiredOption('--out <folder>', 'a new or empty folder')
    .action(runUnpack);
}
