import type { Command } from 'commander';
import { loadWeights, Pipeline, type PipelineEvent, type PipelineTask } from '../../nlp/pipeline.ts';
import { MODEL_NAMES, type ModelChoice } from '../../project/model.ts';
import { formatAbsentSeedNotices } from '../../project/validation.ts';
import { openFileVectorStore } from '../io/file-vector-store.ts';
import { parsePositiveInteger } from '../io/option-values.ts';
import { logMessage, showProgress } from '../io/progress-line.ts';
import { addInputOptions, type InputOptions, type ProjectInputs } from '../io/project-inputs.ts';
import { openModel, type ModelOptions } from '../models/open-model.ts';

export interface PipelineCommandOptions extends InputOptions, ModelOptions {
  /** The directory of the vector cache. */
  cache?: string;
}

/** Adds a subcommand that has the options in `PipelineCommandOptions`, and returns it. */
export function addPipelineCommand(program: Command, name: string, description: string): Command {
  return addInputOptions(program.command(name).description(description))
    .option('--model <model>', `${MODEL_NAMES.join(', ')}, a checkpoint folder or a hub name`, MODEL_NAMES[0])
    .option(
      '--layer <number>',
      'where a model of your own is read (default: chosen from the seeds)',
      parsePositiveInteger,
    )
    .option('--cache <folder>', 'keeps vectors between runs');
}

/** Loads the model and creates a pipeline. The returned `task` logs progress and the seeds that the corpus lacks. */
export async function openPipeline(
  inputs: ProjectInputs,
  options: PipelineCommandOptions,
): Promise<{ pipeline: Pipeline; task: PipelineTask; modelChoice: ModelChoice }> {
  const { documents, supervision } = inputs;
  const store = options.cache ? await openFileVectorStore(options.cache) : undefined;
  const { modelChoice, encoder } = await openModel(inputs, options);
  const weights = await loadWeights(modelChoice);
  const pipeline = new Pipeline({ documents, model: { encoder, weights }, store });
  function onEvent(event: PipelineEvent): void {
    if (event.kind === 'progress') showProgress(event.label, event.done, event.total);
    if (event.kind === 'absentSeeds')
      formatAbsentSeedNotices(supervision.types, event.seeds).forEach(logMessage);
  }
  return { pipeline, task: { onEvent }, modelChoice };
}
