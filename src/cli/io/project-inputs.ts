import { Option, type Command } from 'commander';
import { readTypesFile } from '../../formats/types/read-types.ts';
import { throwIfErrors } from '../../lib/errors.ts';
import { applyLabels, type LabelUse } from '../../project/labels.ts';
import { measureCorpusSize, validateCorpusSize } from '../../project/limits.ts';
import type { Supervision } from '../../project/project.ts';
import { validateCorpus, validateTypes } from '../../project/validation.ts';
import type { Doc } from '../../text/document.ts';
import { addColumnOptions, type ColumnOptions } from './column-options.ts';
import { addDecisions } from './decisions.ts';
import { readInputFile, readValidDocuments, reportDiagnostics } from './inputs.ts';

/** `corpus`, `types` and `decisions` are paths. */
export interface InputOptions extends ColumnOptions {
  corpus: string;
  types?: string;
  decisions?: string;
  labels?: Exclude<LabelUse, 'test'>;
}

export interface ProjectInputs {
  documents: Doc[];
  supervision: Supervision;
}

export function addInputOptions(command: Command): Command {
  return addColumnOptions(
    command
      .requiredOption('--corpus <path>', 'the documents to learn from: a file, a folder or a zip')
      .option(
        '--types <file>',
        'types and their seeds: JSON, CSV, Excel, seed lines, spaCy patterns or a gazetteer',
      )
      .option(
        '--decisions <file>',
        'lines of {term, type, answer}, the answer "accept" or "reject"; or a decisions file from the page',
      )
      .addOption(
        new Option('--labels <use>', "use the corpus's own labels, which makes --types optional").choices([
          'seeds',
          'examples',
        ]),
      ),
  );
}

async function readTypesOption({ types: path, labels }: InputOptions): Promise<Supervision> {
  if (!path && !labels)
    throw new Error("Give --types <file>, or --labels to take the types from the corpus's labels.");
  if (!path) return { types: [], decisions: [], groups: [] };
  const { types, groups, ...diagnostics } = await readTypesFile(await readInputFile(path));
  reportDiagnostics(diagnostics);
  return { types, decisions: [], groups };
}

/** Reads and validates every input. Commands call it before loading the model, so that invalid input fails fast. */
export async function readProjectInputs(options: InputOptions): Promise<ProjectInputs> {
  const { corpus, labels, decisions } = options;
  let supervision = await readTypesOption(options);
  const documents = await readValidDocuments(corpus, options);
  throwIfErrors([...validateCorpus(documents), ...validateCorpusSize(await measureCorpusSize(documents))]);
  if (labels) {
    if (!documents.some(({ spans }) => spans.some(({ label }) => label)))
      throw new Error(`${corpus} has no labels, so --labels has nothing to use.`);
    supervision = await applyLabels(supervision, documents, labels, (typeName) => typeName);
  }
  throwIfErrors(validateTypes(supervision.types));
  if (decisions) {
    supervision = await addDecisions(supervision, documents, await readInputFile(decisions));
    throwIfErrors(validateTypes(supervision.types));
  }
  return { documents, supervision };
}
