import { range } from '../../lib/collections.ts';
import type { ByteSource } from './safetensors.ts';

/** The files of a Hugging Face checkpoint that conversion reads, by file name. */
export type CheckpointFiles = Record<string, ByteSource>;

export const CONFIG_FILE = 'config.json';
export const TOKENIZER_FILE = 'tokenizer.json';
/** The tokenizer's files in a checkpoint without `TOKENIZER_FILE`. */
const LEGACY_TOKENIZER_FILES = [
  'tokenizer_config.json',
  'added_tokens.json',
  'vocab.txt',
  'vocab.json',
  'merges.txt',
];

const SHARD_PATTERN = /^(.+)-\d+-of-(\d+)\.safetensors$/;
const UNSUPPORTED_WEIGHTS_PATTERN =
  /^(pytorch_model.*\.bin|tf_model.*\.h5|flax_model.*\.msgpack|.*\.(onnx|gguf|pt|pth|ckpt\.index))$/;
/** Matches the non-encoder modules of a sentence-transformers model, exports for other runtimes, and hidden directories. */
const IGNORED_DIRECTORY_PATTERN = /(^|\/)(\d+_(Pooling|Dense|Normalize)|onnx|openvino|\..*)\/$/;

export const isWeightsFile = (name: string): boolean => name.endsWith('.safetensors');

/** Returns the instruction for converting files in a format that only Python reads. */
export function formatResaveHint(loaderClass: 'AutoModel' | 'AutoTokenizer'): string {
  return `Save it again with Python's transformers: ${loaderClass}.from_pretrained(SOURCE).save_pretrained(FOLDER)`;
}

const getFileName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
/** The result ends in a slash, or is empty for a top-level `path`. */
const getDirectory = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);
const getDepth = (directory: string): number => directory.split('/').length;

/** Returns the one weights file among `fileNames`, or all of its shards in order. */
function selectWeightFiles(fileNames: readonly string[]): string[] {
  if (fileNames.includes('model.safetensors')) return ['model.safetensors'];
  const candidates = fileNames.filter((name) => isWeightsFile(name) && !name.startsWith('adapter_'));
  const shardMatch = candidates.map((name) => SHARD_PATTERN.exec(name)).find(Boolean);
  if (shardMatch) {
    const [, stem, countDigits] = shardMatch;
    const shardCount = Number(countDigits);
    // `candidates.length + 1` names already include a missing one, however large `shardCount` is.
    const shardNames = range(Math.min(shardCount, candidates.length + 1)).map(
      (i) => `${stem}-${String(i + 1).padStart(countDigits.length, '0')}-of-${countDigits}.safetensors`,
    );
    const missingShard = shardNames.find((name) => !candidates.includes(name));
    if (missingShard)
      throw new Error(`Its weights are in ${shardCount} parts, and ${missingShard} is missing.`);
    return shardNames;
  }
  if (candidates.length === 1) return candidates;
  if (candidates.length > 1)
    throw new Error(`It has several sets of weights (${candidates.join(', ')}). Name one model.safetensors.`);
  const unsupportedFile = fileNames.find((name) => UNSUPPORTED_WEIGHTS_PATTERN.test(name));
  throw new Error(
    unsupportedFile
      ? `Its weights are in ${unsupportedFile}, and only safetensors files are read. ${formatResaveHint('AutoModel')}`
      : 'It has no model.safetensors.',
  );
}

function selectTokenizerFiles(fileNames: readonly string[]): string[] {
  if (fileNames.includes(TOKENIZER_FILE)) return [TOKENIZER_FILE];
  if (fileNames.includes('vocab.txt') || fileNames.includes('vocab.json'))
    return LEGACY_TOKENIZER_FILES.filter((name) => fileNames.includes(name));
  const sentencePieceFile = fileNames.find((name) => name.endsWith('.model'));
  throw new Error(
    sentencePieceFile
      ? `Its tokenizer is only in ${sentencePieceFile}, which is not read. ${formatResaveHint('AutoTokenizer')}`
      : `It has no tokenizer: ${TOKENIZER_FILE}, vocab.txt, or vocab.json with merges.txt. Copy in that of the model it was trained from.`,
  );
}

/** Returns the shallowest directory with `CONFIG_FILE` and weights, or else the shallowest with `CONFIG_FILE`. */
function findCheckpointRoot(fileNamesByDirectory: ReadonlyMap<string, string[]>): string {
  const directoriesWithConfig = [...fileNamesByDirectory.keys()]
    .filter(
      (directory) =>
        fileNamesByDirectory.get(directory)!.includes(CONFIG_FILE) &&
        !IGNORED_DIRECTORY_PATTERN.test(directory),
    )
    .sort((a, b) => getDepth(a) - getDepth(b));
  if (directoriesWithConfig.length === 0) {
    throw new Error(
      fileNamesByDirectory.values().some((fileNames) => fileNames.includes('adapter_config.json'))
        ? 'It is an adapter (adapter_config.json). Merge it into its base model, and save that.'
        : `It has no ${CONFIG_FILE}, so it is not a Hugging Face checkpoint.`,
    );
  }
  const directoriesWithWeights = directoriesWithConfig.filter((directory) =>
    fileNamesByDirectory
      .get(directory)!
      .some((name) => isWeightsFile(name) || UNSUPPORTED_WEIGHTS_PATTERN.test(name)),
  );
  const candidates = directoriesWithWeights
    .filter((directory) => getDepth(directory) === getDepth(directoriesWithWeights[0]))
    .sort();
  if (candidates.length > 1)
    throw new Error(`It holds several checkpoints (${candidates.join(', ')}). Choose one.`);
  return candidates[0] ?? directoriesWithConfig[0];
}

/**
 * Selects the files that conversion reads from `paths`, the relative paths in a directory or a repository. Returns their
 * paths by file name, with `CONFIG_FILE` first and the weights last.
 */
export function selectCheckpointPaths(paths: readonly string[]): Map<string, string> {
  const fileNamesByDirectory = new Map(
    Map.groupBy(paths, getDirectory)
      .entries()
      .map(([directory, filePaths]) => [directory, filePaths.map(getFileName)]),
  );
  const rootDirectory = findCheckpointRoot(fileNamesByDirectory);
  const fileNames = fileNamesByDirectory.get(rootDirectory)!;
  const weightFiles = selectWeightFiles(fileNames);
  const tokenizerFiles = selectTokenizerFiles(fileNames);
  return new Map(
    [CONFIG_FILE, ...tokenizerFiles, ...weightFiles].map((name) => [name, rootDirectory + name]),
  );
}
