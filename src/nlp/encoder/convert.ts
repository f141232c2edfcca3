import { utf8ToBytes } from '@noble/hashes/utils.js';
import { computeDigest } from '../../lib/hash.ts';
import { getDefaultLayer, type CustomModel } from '../../project/model.ts';
import { readCheckpoint } from './checkpoint.ts';
import { createShardSerializers, serializePositionEmbeddings } from './checkpoint-embeddings.ts';
import { selectCheckpointPaths, type CheckpointFiles } from './checkpoint-files.ts';
import { serializeTokenizer } from './checkpoint-tokenizer.ts';
import { describeModel, MANIFEST_FILE, MODEL_FORMAT, parseManifest, type Manifest } from './manifest.ts';
import { quantizeRows, type Quantizer } from './quantize.ts';
import type { ByteSource } from './safetensors.ts';
import { serializeStageWeights, type StagePlan } from './stage-weights.ts';

/** Hex digits of the content hash in a file name. */
const NAME_HASH_LENGTH = 16;

export interface ConvertedFile {
  name: string;
  bytes: Uint8Array;
  /** Progress of the conversion including this file, from 0 to 1. */
  fraction: number;
}

/**
 * Converts a checkpoint, and yields the model's files with the manifest last. Only one file's weights are in memory at
 * a time. `exitLayer` defaults to half of the layers.
 */
export function* generateModelFiles(
  checkpointFiles: CheckpointFiles,
  exitLayer?: number,
  quantize: Quantizer = quantizeRows,
): Generator<ConvertedFile> {
  const checkpoint = readCheckpoint(checkpointFiles);
  const { config, tensors, hasLmHead } = checkpoint;
  const layerCount = config.num_hidden_layers;
  const shardSerializers = createShardSerializers(checkpoint, quantize);
  // The other three files are the tokenizer, the position embeddings and the manifest.
  const fileCount = 3 + shardSerializers.length + layerCount;
  let emittedCount = 0;

  /** Yields `bytes` under a content-addressed name, and returns that name. */
  function* emitFile(
    stem: string,
    bytes: Uint8Array,
    extension = 'safetensors',
  ): Generator<ConvertedFile, string> {
    const name = `${stem}.${computeDigest(bytes).slice(0, NAME_HASH_LENGTH)}.${extension}`;
    yield { name, bytes, fraction: ++emittedCount / fileCount };
    return name;
  }

  // The model's id is the hash of this object's JSON, so the order of its keys must not change.
  const hashedFields: Omit<Manifest, 'id' | 'exitLayer'> = {
    format: MODEL_FORMAT,
    dimensions: config.hidden_size,
    heads: config.num_attention_heads,
    epsilon: config.layer_norm_eps,
    tokenizer: yield* emitFile('tokenizer', serializeTokenizer(checkpointFiles, checkpoint), 'json'),
    positions: yield* emitFile('positions', serializePositionEmbeddings(checkpoint)),
    embeddings: [],
    layers: [],
    head: hasLmHead,
  };
  for (const [i, serializeShard] of shardSerializers.entries())
    hashedFields.embeddings.push(yield* emitFile(`embeddings-${i}`, serializeShard()));
  for (let i = 0; i < layerCount; i++) {
    const plan: StagePlan = {
      hasEmbeddingNorm: i === 0,
      layerIndexes: [i],
      hasLmHead: hasLmHead && i === layerCount - 1,
    };
    hashedFields.layers.push(yield* emitFile(`layer-${i}`, serializeStageWeights(tensors, plan, quantize)));
  }
  const manifest: Manifest = {
    id: computeDigest(JSON.stringify(hashedFields)),
    ...hashedFields,
    exitLayer: exitLayer ?? getDefaultLayer(layerCount),
  };
  yield { name: MANIFEST_FILE, bytes: utf8ToBytes(JSON.stringify(manifest, null, 2)), fraction: 1 };
}

/** Converts a checkpoint in memory, and returns the model's files by name. */
export function convertCheckpoint(
  checkpointFiles: CheckpointFiles,
  exitLayer?: number,
  quantize?: Quantizer,
): Map<string, Uint8Array> {
  return new Map(
    generateModelFiles(checkpointFiles, exitLayer, quantize).map(({ name, bytes }) => [name, bytes]),
  );
}

/** Selects the files that conversion reads from `filesByPath`, whose keys are paths relative to one directory. */
export function selectCheckpointFiles(filesByPath: ReadonlyMap<string, ByteSource>): CheckpointFiles {
  const pathsByName = selectCheckpointPaths([...filesByPath.keys()]);
  return Object.fromEntries(pathsByName.entries().map(([name, path]) => [name, filesByPath.get(path)!]));
}

/** Converts a checkpoint, and passes each of the model's files to `writeFile`. `onProgress` receives values up to 1. */
export async function writeConvertedModel(
  modelName: string,
  checkpointFiles: CheckpointFiles,
  writeFile: (name: string, bytes: Uint8Array) => Promise<void>,
  onProgress: (fraction: number) => void,
): Promise<CustomModel> {
  let manifest: Manifest | undefined;
  for (const file of generateModelFiles(checkpointFiles)) {
    if (file.name === MANIFEST_FILE) manifest = parseManifest(file.bytes);
    await writeFile(file.name, file.bytes);
    onProgress(file.fraction);
  }
  return describeModel(manifest!, modelName);
}
