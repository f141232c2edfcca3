import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createSeededRandom } from '../../lib/random.ts';

export const encodeJson = (value) => Buffer.from(JSON.stringify(value));

const SPECIAL_TOKENS = ['[PAD]', '[UNK]', '[CLS]', '[SEP]', '[MASK]'];
export const TINY_VOCABULARY = [...SPECIAL_TOKENS, 'red', 'green', 'blue', 'paint', 'oak', 'elm'];

/**
 * Returns random weights for a BERT with a language-model head, under the legacy tensor names. Every value is exactly
 * representable in F16 and BF16.
 */
export function createTinyTensors({
  layerCount = 2,
  vocabularySize = TINY_VOCABULARY.length,
  positionCount = 512,
  seed = 1,
} = {}) {
  const random = createSeededRandom(seed);
  const tensors = {};
  function addTensor(name, ...shape) {
    const length = shape.reduce((product, size) => product * size);
    tensors[name] = {
      shape,
      values: Float32Array.from({ length }, () => Math.round(128 * random() - 64) / 128),
    };
  }
  function addLinear(prefix, outputCount, inputCount) {
    addTensor(`${prefix}.weight`, outputCount, inputCount);
    addTensor(`${prefix}.bias`, outputCount);
  }
  function addLayerNorm(prefix) {
    addTensor(`${prefix}.LayerNorm.gamma`, 32);
    addTensor(`${prefix}.LayerNorm.beta`, 32);
  }
  addTensor('bert.embeddings.word_embeddings.weight', vocabularySize, 32);
  addTensor('bert.embeddings.position_embeddings.weight', positionCount, 32);
  addTensor('bert.embeddings.token_type_embeddings.weight', 2, 32);
  addLayerNorm('bert.embeddings');
  for (let i = 0; i < layerCount; i++) {
    const prefix = `bert.encoder.layer.${i}`;
    for (const projection of ['self.query', 'self.key', 'self.value', 'output.dense'])
      addLinear(`${prefix}.attention.${projection}`, 32, 32);
    addLinear(`${prefix}.intermediate.dense`, 64, 32);
    addLinear(`${prefix}.output.dense`, 32, 64);
    addLayerNorm(`${prefix}.attention.output`);
    addLayerNorm(`${prefix}.output`);
  }
  addLinear('cls.predictions.transform.dense', 32, 32);
  addLayerNorm('cls.predictions.transform');
  return tensors;
}

/** Converts 32-bit `values` to F16 or BF16. For any other `dtype` they are returned unchanged. */
function castValues(values, dtype) {
  if (dtype === 'F16') return new Float16Array(values);
  return dtype === 'BF16' ? Uint16Array.from(new Uint32Array(values.buffer), (bits) => bits >>> 16) : values;
}

export function encodeSafetensors(tensors, dtype = 'F32') {
  const arrays = Object.values(tensors).map(({ values }) => castValues(values, dtype));
  let byteOffset = 0;
  const entries = Object.entries(tensors).map(([name, { shape }], i) => [
    name,
    { dtype, shape, data_offsets: [byteOffset, (byteOffset += arrays[i].byteLength)] },
  ]);
  const header = encodeJson({ __metadata__: { format: 'pt' }, ...Object.fromEntries(entries) });
  const [lengthPrefix, ...tensorData] = [BigUint64Array.of(BigInt(header.length)), ...arrays].map(
    ({ buffer }) => Buffer.from(buffer),
  );
  return Buffer.concat([lengthPrefix, header, ...tensorData]);
}

/** Returns the files of a two-layer BERT with random weights. `config` overrides fields of its `config.json`. */
export function createTinyCheckpoint(config = {}, seed = 1) {
  return {
    'model.safetensors': encodeSafetensors(createTinyTensors({ layerCount: config.num_hidden_layers, seed })),
    'config.json': encodeJson({
      model_type: 'bert',
      hidden_act: 'gelu',
      hidden_size: 32,
      num_attention_heads: 2,
      num_hidden_layers: 2,
      ...config,
    }),
    'tokenizer.json': encodeJson({
      added_tokens: SPECIAL_TOKENS.map((content, id) => ({ id, content })),
      normalizer: { type: 'BertNormalizer', lowercase: true },
      pre_tokenizer: { type: 'BertPreTokenizer' },
      post_processor: null,
      decoder: null,
      model: {
        type: 'WordPiece',
        unk_token: '[UNK]',
        continuing_subword_prefix: '##',
        vocab: Object.fromEntries(TINY_VOCABULARY.map((token, id) => [token, id])),
      },
    }),
  };
}

/** Writes `filesByPath` under `directory`, and returns `directory`. */
export function writeDirectory(directory, filesByPath) {
  for (const [path, bytes] of Object.entries(filesByPath)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), bytes);
  }
  return directory;
}
