import { z } from 'zod';
import { range } from '../../lib/collections.ts';
import { getErrorMessage } from '../../lib/errors.ts';
import { CONFIG } from '../config.ts';
import { CONFIG_FILE, isWeightsFile, type CheckpointFiles } from './checkpoint-files.ts';
import { mergeTensors, parseJson, readTensors, type Tensors } from './safetensors.ts';

// Schemas are built per call: a module-level schema would add zod to every bundle that imports index.ts.

/** CamemBERT has RoBERTa's architecture. */
const SUPPORTED_ARCHITECTURES = ['bert', 'roberta', 'xlm-roberta', 'camembert'];
/** The first two are exact GELU. The others approximate it, with an error below that of 8-bit quantization. */
const GELU_ACTIVATIONS = ['gelu', 'gelu_python', 'gelu_new', 'gelu_fast', 'gelu_pytorch_tanh'];

const INPUT_EMBEDDINGS_NAME = 'embeddings.word_embeddings.weight';
/** With tied weights this equals the input embeddings, and a checkpoint may store the tensor under either name. */
const OUTPUT_EMBEDDINGS_NAME = 'lm_head.decoder.weight';
const POSITION_EMBEDDINGS_NAME = 'embeddings.position_embeddings.weight';

/** The fields of `config.json` that conversion uses, and one derived field. */
export interface CheckpointConfig {
  hidden_size: number;
  num_attention_heads: number;
  num_hidden_layers: number;
  layer_norm_eps: number;
  tie_word_embeddings: boolean;
  tokenizer_class?: string | null;
  /** Row index of the first token's position embedding. */
  positionOffset: number;
}

export interface Checkpoint {
  config: CheckpointConfig;
  /** Keyed by normalized name, without the architecture's prefix. */
  tensors: Tensors;
  /** Tensor name of the token embeddings. */
  tokenEmbeddingsName: string;
  /** Whether the checkpoint has a language-model head whose output weights are tied to the token embeddings. */
  hasLmHead: boolean;
}

/** Parses the checkpoint's JSON file `name`, and validates it against `schema`. */
export function readJsonFile<T>(files: CheckpointFiles, name: string, schema: z.ZodType<T>): T {
  try {
    return schema.parse(parseJson(files[name].subarray(0, files[name].length)));
  } catch (cause) {
    const [issue] = cause instanceof z.ZodError ? cause.issues : [];
    const detail = issue ? `${issue.path.join('.')}: ${issue.message}` : getErrorMessage(cause);
    throw new Error(`${name} cannot be read (${detail}).`, { cause });
  }
}

/** Returns the architecture that `config.json` names. Throws if it, or one of its settings, is unsupported. */
function readArchitecture(files: CheckpointFiles): string {
  const schema = z.object({
    model_type: z.string().optional(),
    architectures: z.array(z.string()).nullish(),
    hidden_act: z.string().default('gelu'),
    position_embedding_type: z.string().default('absolute'),
    is_decoder: z.boolean().default(false),
  });
  const config = readJsonFile(files, CONFIG_FILE, schema);
  // Old checkpoints have only a class name in `architectures`. The oldest have neither field, and are all BERT.
  const architecture =
    config.model_type ??
    config.architectures?.[0]
      ?.replace(/(For|Model).*/, '')
      .replace('XLM', 'xlm-')
      .toLowerCase() ??
    'bert';
  if (!SUPPORTED_ARCHITECTURES.includes(architecture))
    throw new Error(`Its architecture is "${architecture}". Use a BERT, RoBERTa or XLM-R model.`);
  const unsupportedSetting = [
    !GELU_ACTIVATIONS.includes(config.hidden_act) && `hidden_act "${config.hidden_act}"`,
    config.position_embedding_type !== 'absolute' &&
      `position_embedding_type "${config.position_embedding_type}"`,
    config.is_decoder && 'is_decoder',
  ].find(Boolean);
  if (unsupportedSetting)
    throw new Error(`It has ${unsupportedSetting}. Use an encoder with GELU and absolute positions.`);
  return architecture;
}

/** Reads only `config.json`, so that an unsupported model can be rejected before its weights are downloaded. */
export function readCheckpointConfig(files: CheckpointFiles): CheckpointConfig {
  const architecture = readArchitecture(files);
  const schema = z.object({
    hidden_size: z.number().int().positive(),
    num_attention_heads: z.number().int().positive(),
    num_hidden_layers: z.number().int().min(2),
    layer_norm_eps: z.number().default(1e-12),
    pad_token_id: z.number().int().nullish(),
    tie_word_embeddings: z.boolean().default(true),
    tokenizer_class: z.string().nullish(),
  });
  const config = readJsonFile(files, CONFIG_FILE, schema);
  // RoBERTa's position ids start at `pad_token_id + 1`.
  return { ...config, positionOffset: architecture === 'bert' ? 0 : (config.pad_token_id ?? 1) + 1 };
}

/** Maps BERT's and RoBERTa's tensor names, legacy or current and with any prefix, to one spelling. */
function normalizeTensorName(name: string): string {
  return name
    .replace(/^.*\.(?=(embeddings|encoder\.layer|cls\.predictions|lm_head)\.)/, '')
    .replace(/\.gamma$/, '.weight')
    .replace(/\.beta$/, '.bias')
    .replace(/^cls\.predictions\.(transform\.)?/, 'lm_head.')
    .replace('lm_head.layer_norm', 'lm_head.LayerNorm');
}

/** Throws if tensor shapes contradict `config`. A runtime would fail without a useful message, or compute wrong values. */
function assertValidShapes({ config, tensors, tokenEmbeddingsName }: Checkpoint): void {
  const { minSequenceLength } = CONFIG.encoder.checkpoint;
  const { hidden_size: dimensions, num_attention_heads: headCount, num_hidden_layers: layerCount } = config;
  const queryNames = range(layerCount).map((i) => `encoder.layer.${i}.attention.self.query.weight`);
  for (const name of [tokenEmbeddingsName, POSITION_EMBEDDINGS_NAME, ...queryNames]) {
    const shape = tensors.getShape(name);
    if (shape[1] !== dimensions || (queryNames.includes(name) && shape[0] !== dimensions))
      throw new Error(`"${name}" has the shape ${shape.join(' × ')}, but hidden_size is ${dimensions}.`);
  }
  if (dimensions % headCount !== 0)
    throw new Error(`Its hidden_size is no multiple of its ${headCount} attention heads.`);
  if (tensors.getShape(POSITION_EMBEDDINGS_NAME)[0] - config.positionOffset < minSequenceLength)
    throw new Error(`It reads fewer than ${minSequenceLength} tokens at a time.`);
}

/** Reads and validates the configuration and the tensor headers. Tensor data is read lazily. */
export function readCheckpoint(files: CheckpointFiles): Checkpoint {
  const config = readCheckpointConfig(files);
  const tensors = mergeTensors(
    Object.keys(files)
      .filter(isWeightsFile)
      .map((name) => readTensors(files[name], name, normalizeTensorName)),
  );
  const isTied = config.tie_word_embeddings;
  const tokenEmbeddingsName =
    isTied && !tensors.has(INPUT_EMBEDDINGS_NAME) && tensors.has(OUTPUT_EMBEDDINGS_NAME)
      ? OUTPUT_EMBEDDINGS_NAME
      : INPUT_EMBEDDINGS_NAME;
  const hasLmHead = isTied && tensors.has('lm_head.dense.weight');
  const checkpoint = { config, tensors, tokenEmbeddingsName, hasLmHead };
  assertValidShapes(checkpoint);
  return checkpoint;
}
