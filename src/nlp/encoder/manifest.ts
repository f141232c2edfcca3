import { z } from 'zod';
import type { CustomModel } from '../../project/model.ts';
import { parseJson } from './safetensors.ts';

export const MANIFEST_FILE = 'model.json';

/** Increment it whenever the same checkpoint would give different files or vectors. Setup then converts again. */
export const MODEL_FORMAT = 4;

/**
 * Describes a converted model. Its files are in the manifest's directory, each with a content hash in its name. The
 * weights are split into many files, because some static hosts reject any file above 25 MiB.
 */
export interface Manifest {
  format: typeof MODEL_FORMAT;
  /** Hash of all other fields except `exitLayer`. */
  id: string;
  dimensions: number;
  /** Number of attention heads. */
  heads: number;
  /** Epsilon of layer normalization. */
  epsilon: number;
  /** File name of the tokenizer. */
  tokenizer: string;
  /** File name of the position embeddings. */
  positions: string;
  /** File names of the token embedding shards. All shards but the last have the same row count. */
  embeddings: string[];
  /** One file name per layer. The first file also has the embedding norm, and the last the language-model head. */
  layers: string[];
  /** Whether the model has a language-model head. */
  head: boolean;
  /** Default number of layers that are run to compute word vectors. */
  exitLayer: number;
}

/** Reads one of a converted model's files by name. */
export type ModelFileReader = (name: string) => Promise<Uint8Array>;

export function parseManifest(bytes: Uint8Array): Manifest {
  // Built per call: a module-level schema would add zod to every bundle that imports index.ts.
  const schema = z.object({
    format: z.literal(MODEL_FORMAT),
    id: z.string(),
    dimensions: z.number(),
    heads: z.number(),
    epsilon: z.number(),
    tokenizer: z.string(),
    positions: z.string(),
    embeddings: z.array(z.string()),
    layers: z.array(z.string()),
    head: z.boolean(),
    exitLayer: z.number(),
  });
  return schema.parse(parseJson(bytes));
}

export async function readManifest(readFile: ModelFileReader): Promise<Manifest> {
  return parseManifest(await readFile(MANIFEST_FILE));
}

export function describeModel({ id, layers, dimensions }: Manifest, name: string): CustomModel {
  return { id, name, layers: layers.length, dimensions };
}
