export const MODEL_NAMES = ['accurate', 'fast'] as const;
export type ModelName = (typeof MODEL_NAMES)[number];

/** A converted checkpoint that the user supplied. */
export interface CustomModel {
  /** A hash of the converted files, which does not depend on where the conversion ran. */
  id: string;
  /** The name of the checkpoint's directory, or its name on the Hugging Face Hub. */
  name: string;
  layers: number;
  dimensions: number;
}

/**
 * How a custom model's output layer was selected. These strings are stored in projects and taggers.
 * - `pending`: selection by seeds has not run yet.
 * - `seeds`: the layer that best separates the seeds of different types.
 * - `usual`: the default layer, because there were too few seeds.
 * - `user`: set explicitly.
 */
export type LayerReason = 'pending' | 'seeds' | 'usual' | 'user';

export interface CustomModelSelection extends Pick<CustomModel, 'id' | 'name'> {
  /** The 1-based index of the layer whose output provides the word vectors. */
  layer: number;
  reason: LayerReason;
}

/**
 * A project's encoder: a built-in name, or `own/<id>/<layer>/<reason>/<name>` for a custom model. Equal strings
 * identify the same encoder.
 */
export type ModelChoice = ModelName | `own/${string}`;

const CUSTOM_CHOICE_PATTERN = /^own\/([0-9a-f]{32})\/([1-9]\d*)\/(pending|seeds|usual|user)\/(.*)$/s;

export function isModelName(value: unknown): value is ModelName {
  return MODEL_NAMES.some((name) => name === value);
}

export function isModelChoice(value: unknown): value is ModelChoice {
  return isModelName(value) || (typeof value === 'string' && CUSTOM_CHOICE_PATTERN.test(value));
}

export function formatModelChoice({ id, layer, reason, name }: CustomModelSelection): ModelChoice {
  return `own/${id}/${layer}/${reason}/${name}`;
}

/** Returns undefined if `model` is built in. */
export function parseCustomModelChoice(model: ModelChoice): CustomModelSelection | undefined {
  const [, id, layer, reason, name] = CUSTOM_CHOICE_PATTERN.exec(model) ?? [];
  return id ? { id, layer: Number(layer), reason: reason as LayerReason, name } : undefined;
}

/** Returns the message for a project that was imported from another browser, or whose custom model was removed. */
export function formatMissingModelError({ name }: Pick<CustomModel, 'name'>): string {
  return `This project uses the model "${name}", which is not in this browser. In Set up, add its folder or choose another model.`;
}

/** Returns the middle layer, which is used when neither the seeds nor the user select one. */
export function getDefaultLayer(layerCount: number): number {
  return Math.floor(layerCount / 2);
}

export function describeLayer(
  { layer, reason }: Pick<CustomModelSelection, 'layer' | 'reason'>,
  layerCount: number,
): string {
  const layerText = `layer ${layer} of ${layerCount}`;
  return {
    pending: 'Its layer is chosen from your seeds when the work starts.',
    seeds: `It is read after ${layerText}, which tells your types’ seeds apart best.`,
    usual: `It is read after ${layerText}, the middle one. Choosing by seeds takes two types that each have two in the documents.`,
    user: `It is read after ${layerText}, as you set.`,
  }[reason];
}
