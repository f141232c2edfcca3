import type { Encoder } from '../../nlp/encoder/index.ts';
import { chooseLayer, type ChosenLayer, type LayerEncoder } from '../../nlp/pipeline.ts';
import { describeLayer, formatModelChoice, isModelName, type ModelChoice } from '../../project/model.ts';
import { logMessage, showProgress } from '../io/progress-line.ts';
import type { ProjectInputs } from '../io/project-inputs.ts';
import { installCustomModel } from './custom-models.ts';
import { openEncoder } from './models.ts';

export interface ModelOptions {
  /** A built-in name, a hub name or a directory. */
  model: string;
  /** The exit layer of a custom model. */
  layer?: number;
}

/** Loads the encoder for a pipeline. Unless `layer` is given, a custom model's exit layer is chosen from the seeds. */
export async function openModel(
  { documents, supervision: { types } }: ProjectInputs,
  { model, layer }: ModelOptions,
): Promise<{ modelChoice: ModelChoice; encoder: Encoder }> {
  if (isModelName(model)) {
    if (layer)
      throw new Error(
        `--layer is for a model of your own. The priors of ${model} hold for its own layer only.`,
      );
    return { modelChoice: model, encoder: await openEncoder(model) };
  }
  const { directory, ...customModel } = await installCustomModel(model);
  const encodeLayers: LayerEncoder = async (...args) => (await openEncoder(directory)).encodeLayers(...args);
  const chosenLayer: ChosenLayer = layer
    ? { layer, reason: 'user' }
    : await chooseLayer({ documents, types }, customModel, encodeLayers, (fraction) =>
        showProgress('Choosing the layer', fraction, 1),
      );
  const encoder = await openEncoder(directory, { layer: chosenLayer.layer });
  const hint = layer ? '' : ' --layer sets it.';
  logMessage(`The model is ${customModel.name}. ${describeLayer(chosenLayer, customModel.layers)}${hint}`);
  return { modelChoice: formatModelChoice({ ...customModel, ...chosenLayer }), encoder };
}
