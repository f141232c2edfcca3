import { describe, expect, it } from 'vitest';
import { dot, normalize } from '../../lib/vector.ts';
import {
  createTinyTensors,
  encodeSafetensors,
  encodeJson,
  TINY_VOCABULARY,
  createTinyCheckpoint,
} from './checkpoint.fixture.ts';
import { convertCheckpoint, selectCheckpointFiles, writeConvertedModel } from './convert.ts';
import { MASK } from './encoder.ts';
import { GraphEncoder, createNodeRuntime } from './node.ts';
import { unpackVector } from './packed-vector.ts';
import { skipQuantization, quantizeRows } from './quantize.ts';

const SENTENCE = [' Red', ' paint', ',', ' elm'];
const TOKEN_EMBEDDINGS_NAME = 'bert.embeddings.word_embeddings.weight';
const POSITION_EMBEDDINGS_NAME = 'bert.embeddings.position_embeddings.weight';
const DUMMY_BYTES = Buffer.from('x');
/** Overrides that replace `tokenizer.json` with an equivalent `vocab.txt`. */
const LEGACY_TOKENIZER_FILES = {
  'tokenizer.json': undefined,
  'vocab.txt': Buffer.from(`${TINY_VOCABULARY.join('\r\n')}\r\n`),
};

/** `directory` maps relative paths to bytes. Entries whose value is `undefined` are omitted. */
function convertDirectory(directory, quantize) {
  const filesByPath = new Map(Object.entries(directory).filter(([, bytes]) => bytes));
  return convertCheckpoint(selectCheckpointFiles(filesByPath), undefined, quantize);
}

function loadEncoder(directory, exitLayer, quantize) {
  const modelFiles = convertDirectory(directory, quantize);
  return GraphEncoder.load(async (name) => modelFiles.get(name), createNodeRuntime(1), exitLayer);
}

async function encodeSentence(directory) {
  const encoder = await loadEncoder(directory);
  return [await encoder.encodeWords([SENTENCE]), await encoder.encodeTexts([[...SENTENCE, MASK]])];
}

const overrideFiles = (files, config) => ({ ...createTinyCheckpoint(config), ...files });
const overrideTensors = (tensors, dtype) =>
  overrideFiles({ 'model.safetensors': encodeSafetensors(tensors, dtype) });
const filterTensors = (predicate) =>
  Object.fromEntries(Object.entries(createTinyTensors()).filter(predicate));
const renameTensors = (mapName) =>
  overrideTensors(
    Object.fromEntries(Object.entries(createTinyTensors()).map(([name, tensor]) => [mapName(name), tensor])),
  );
const createShard = (shardIndex) => encodeSafetensors(filterTensors((_, i) => i % 2 === shardIndex));
const createNestedCheckpoint = (subdirectory) =>
  Object.fromEntries(
    Object.entries(createTinyCheckpoint()).map(([name, bytes]) => [`${subdirectory}/${name}`, bytes]),
  );

it('quantizes a BERT with a language-model head to within a cosine of 0.999 of full precision', async () => {
  const [quantizedVector, floatVector] = await Promise.all(
    [quantizeRows, skipQuantization].map(async (quantize) => {
      const encoder = await loadEncoder(createTinyCheckpoint(), undefined, quantize);
      expect(encoder.info).toMatchObject({ dimensions: 32, canPrompt: true });
      return normalize(unpackVector((await encoder.encodeWords([[' red', ' paint']]))[0]));
    }),
  );
  expect(dot(quantizedVector, floatVector)).toBeGreaterThan(0.999);
});

describe('an equivalent checkpoint gives identical vectors', () => {
  const shiftedPositions = {
    shape: [514, 32],
    values: Float32Array.of(...new Float32Array(64), ...createTinyTensors()[POSITION_EMBEDDINGS_NAME].values),
  };
  it.each(
    Object.entries({
      'in F16': overrideTensors(createTinyTensors(), 'F16'),
      'in BF16': overrideTensors(createTinyTensors(), 'BF16'),
      'without a tensor name prefix': renameTensors((name) => name.replace('bert.', '')),
      'with the tensor name prefix of a parent model': renameTensors((name) => `model.encoder.${name}`),
      'with weight and bias instead of gamma and beta': renameTensors((name) =>
        name.replace('gamma', 'weight').replace('beta', 'bias'),
      ),
      'with tied embeddings stored under the decoder name': renameTensors((name) =>
        name.replace('bert.embeddings.word_embeddings', 'cls.predictions.decoder'),
      ),
      'in shards': overrideFiles({
        'model.safetensors': undefined,
        'model-00001-of-00002.safetensors': createShard(0),
        'model-00002-of-00002.safetensors': createShard(1),
      }),
      'with vocab.txt instead of tokenizer.json': overrideFiles(LEGACY_TOKENIZER_FILES),
      'without model_type': createTinyCheckpoint({
        model_type: undefined,
        architectures: ['BertForMaskedLM'],
      }),
      'as XLM-R, with a position offset of 2': overrideFiles(
        {
          'model.safetensors': encodeSafetensors({
            ...createTinyTensors(),
            [POSITION_EMBEDDINGS_NAME]: shiftedPositions,
          }),
        },
        { model_type: 'xlm-roberta' },
      ),
      'in a sentence-transformers directory': {
        'config.json': encodeJson({ __version__: '0.3.8' }),
        '1_Pooling/config.json': encodeJson({}),
        '2_Dense/config.json': encodeJson({}),
        '2_Dense/model.safetensors': encodeSafetensors({}),
        ...createNestedCheckpoint('0_Transformer'),
      },
      'with a training checkpoint in a subdirectory': overrideFiles({
        ...createNestedCheckpoint('checkpoint-1'),
        'checkpoint-1/config.json': encodeJson({}),
      }),
    }),
  )('%s', async (_, directory) =>
    expect(await encodeSentence(directory)).toEqual(await encodeSentence(createTinyCheckpoint())),
  );
});

it('sets canPrompt to false without a language-model head, or with untied embeddings', async () => {
  const checkpointWithoutHead = overrideTensors(filterTensors(([name]) => !name.startsWith('cls')));
  for (const directory of [checkpointWithoutHead, createTinyCheckpoint({ tie_word_embeddings: false })])
    expect((await loadEncoder(directory)).info.canPrompt).toBe(false);
});

it('returns the same vectors from encodeLayers as from encodeWords at each exit layer', async () => {
  const directory = createTinyCheckpoint({ num_hidden_layers: 4 });
  const sentences = [SENTENCE, [' oak'], Array(300).fill(' blue')];
  const resultsByLayer = [];
  await (await loadEncoder(directory)).encodeLayers(sentences, (results) => resultsByLayer.push(results));
  const encoders = await Promise.all([1, 2, 3].map((exitLayer) => loadEncoder(directory, exitLayer)));
  expect(resultsByLayer).toEqual(
    await Promise.all(encoders.map((encoder) => encoder.encodeWords(sentences))),
  );
  expect(new Set(encoders.map(({ info }) => info.id)).size).toBe(3);
  await expect(loadEncoder(directory, 4)).rejects.toThrow('from 1 to 3');
});

it('shards large token embeddings into files of less than 25 MiB', async () => {
  const tensors = createTinyTensors();
  const values = new Float32Array(900_000 * 32);
  values.set(tensors[TOKEN_EMBEDDINGS_NAME].values);
  values.set(tensors[TOKEN_EMBEDDINGS_NAME].values.subarray(10 * 32), 899_999 * 32);
  const directory = {
    ...overrideTensors({ ...tensors, [TOKEN_EMBEDDINGS_NAME]: { shape: [900_000, 32], values } }),
    'tokenizer.json': Buffer.from(
      String(createTinyCheckpoint()['tokenizer.json']).replace('"elm":10', '"elm":899999'),
    ),
  };
  const fileSizes = convertDirectory(directory)
    .values()
    .map((bytes) => bytes.length);
  expect(Math.max(...fileSizes)).toBeLessThan(25 * 2 ** 20);
  expect(await encodeSentence(directory)).toEqual(await encodeSentence(createTinyCheckpoint()));
});

it('writes every converted file, reports progress after each, and returns the model description', async () => {
  const writtenFiles = new Map();
  const fractions = [];
  const model = await writeConvertedModel(
    'tiny',
    createTinyCheckpoint(),
    async (name, bytes) => void writtenFiles.set(name, bytes),
    (fraction) => fractions.push(fraction),
  );
  expect(writtenFiles).toEqual(convertCheckpoint(createTinyCheckpoint()));
  expect(fractions).toEqual([1, 2, 3, 4, 5, 6].map((fileCount) => fileCount / 6));
  // Released taggers and stored vectors refer to a model by its id, so conversion must reproduce it.
  expect(model).toEqual({ id: '4d9b7e54a0560c92f2467a65f1eda928', name: 'tiny', layers: 2, dimensions: 32 });
});

it.each(
  Object.entries({
    'Its architecture is "distilbert"': createTinyCheckpoint({
      model_type: 'distilbert',
      hidden_size: undefined,
    }),
    'hidden_act "relu"': createTinyCheckpoint({ hidden_act: 'relu' }),
    'position_embedding_type "alibi"': createTinyCheckpoint({ position_embedding_type: 'alibi' }),
    'but hidden_size is 64': createTinyCheckpoint({ hidden_size: 64 }),
    'has no tensor "encoder.layer.2': overrideFiles(
      { 'model.safetensors': encodeSafetensors(createTinyTensors()) },
      { num_hidden_layers: 3 },
    ),
    'config.json cannot be read': overrideFiles({ 'config.json': DUMMY_BYTES }),
    'It has no config.json': { 'notes.txt': DUMMY_BYTES },
    'It is an adapter': { 'adapter_config.json': DUMMY_BYTES, 'adapter_model.safetensors': DUMMY_BYTES },
    'several checkpoints (a/, b/)': { ...createNestedCheckpoint('a'), ...createNestedCheckpoint('b') },
    'are in pytorch_model.bin': overrideFiles({
      'model.safetensors': undefined,
      'pytorch_model.bin': DUMMY_BYTES,
    }),
    'model-00002-of-00002.safetensors is missing': overrideFiles({
      'model.safetensors': undefined,
      'model-00001-of-00002.safetensors': createShard(0),
    }),
    'model.safetensors is cut short': overrideFiles({
      'model.safetensors': encodeSafetensors(createTinyTensors()).subarray(0, -8),
    }),
    'is not a safetensors file': overrideFiles({ 'model.safetensors': DUMMY_BYTES }),
    'git lfs pull': overrideFiles({
      'model.safetensors': Buffer.from('version https://git-lfs.github.com/spec/v1'),
    }),
    'is stored as I32': overrideTensors(createTinyTensors(), 'I32'),
    'It has no tokenizer': overrideFiles({ 'tokenizer.json': undefined }),
    'only in sentencepiece.bpe.model': overrideFiles({
      'tokenizer.json': undefined,
      'sentencepiece.bpe.model': DUMMY_BYTES,
    }),
    'not the merges.txt': overrideFiles({ 'tokenizer.json': undefined, 'vocab.json': encodeJson({}) }),
    'is a BertJapaneseTokenizer': overrideFiles(LEGACY_TOKENIZER_FILES, {
      tokenizer_class: 'BertJapaneseTokenizer',
    }),
    'has no [SEP] or </s> token': overrideFiles({
      ...LEGACY_TOKENIZER_FILES,
      'vocab.txt': Buffer.from('a\nb'),
    }),
    'has 11 tokens and its weights 9': overrideTensors(createTinyTensors({ vocabularySize: 9 })),
  }),
)('rejects an invalid checkpoint with an error that contains: %s', (expectedMessage, directory) =>
  expect(() => convertDirectory(directory)).toThrow(expectedMessage),
);
