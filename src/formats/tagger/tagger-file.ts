// A tagger file is a header of one JSON line, followed by the header's vectors as 32-bit floats. The vectors
// are not quantized, so a tagger that is read gives exactly the results of the tagger that was written.
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { createBatches } from '../../lib/collections.ts';
import { getByteView, parseJson } from '../../nlp/encoder/safetensors.ts';
import type { PortableTagger } from '../../nlp/typing/portable-tagger.ts';
import { decodeTagger, encodeTagger } from './tagger-mapping.ts';
import { createTaggerSchema, type VectorTable } from './tagger-schema.ts';

/**
 * The format version. Increment it when a file would be parsed differently or would give different results.
 */
export const TAGGER_FORMAT = 1;

const FILE_KIND = 'seedbed tagger';
const LINE_FEED = 10;
const BYTES_PER_FLOAT = Float32Array.BYTES_PER_ELEMENT;
const CHUNK_BYTES = 2 ** 22;

const envelopeSchema = z.looseObject({
  kind: z.literal(FILE_KIND),
  format: z.number(),
  dimensions: z.number(),
});

/** Yields the bytes of the file in chunks. */
export function* writeTagger(tagger: PortableTagger): Generator<Uint8Array> {
  const offsets = new Map<Float32Array, number>();
  let floatCount = 0;
  const table: VectorTable = {
    getOffset: (vector) =>
      offsets.getOrInsertComputed(vector, () => (floatCount += vector.length) - vector.length),
    getVector: () => undefined,
  };
  const fields = createTaggerSchema(table, tagger.dimensions).encode(encodeTagger(tagger)) as object;
  const header = utf8ToBytes(JSON.stringify({ kind: FILE_KIND, format: TAGGER_FORMAT, ...fields }));
  yield header;
  // Spaces before the line feed align the vectors to 4 bytes, so that they can be read without a copy.
  yield utf8ToBytes('\n'.padStart(BYTES_PER_FLOAT - (header.length % BYTES_PER_FLOAT)));
  for (const vectors of createBatches(offsets.keys(), CHUNK_BYTES, ({ byteLength }) => byteLength))
    yield concatBytes(...vectors.map(getByteView));
}

function readEnvelope(header: Uint8Array, fileName: string): z.infer<typeof envelopeSchema> {
  try {
    return envelopeSchema.parse(parseJson(header));
  } catch (cause) {
    throw new Error(
      `${fileName} is not a tagger, or is cut short. Export one from the page, or make one with "seedbed train".`,
      { cause },
    );
  }
}

/** References to the same vector resolve to one view, so that `writeTagger` does not duplicate it. */
function createReadingTable(floats: Float32Array): VectorTable {
  const views = new Map<number, Float32Array>();
  return {
    getOffset: () => 0,
    getVector(offset, length) {
      if (offset + length > floats.length) return undefined;
      if (views.get(offset)?.length !== length) views.set(offset, floats.subarray(offset, offset + length));
      return views.get(offset);
    },
  };
}

/**
 * Parses and validates a tagger file. The result's vectors are views into `bytes`, provided that `bytes` is
 * aligned to 4 bytes. `fileName` appears in error messages.
 */
export function readTagger(bytes: Uint8Array, fileName: string): PortableTagger {
  const headerLength = bytes.indexOf(LINE_FEED) + 1;
  const envelope = readEnvelope(bytes.subarray(0, headerLength), fileName);
  if (envelope.format !== TAGGER_FORMAT) {
    throw new Error(
      `${fileName} has format ${envelope.format}, and this version of Seedbed reads format ${TAGGER_FORMAT}. Use the version that wrote it, or train it again.`,
    );
  }
  const body = bytes.subarray(headerLength);
  const { buffer, byteOffset } = body.byteOffset % BYTES_PER_FLOAT ? new Uint8Array(body) : body;
  const floats = new Float32Array(buffer, byteOffset, Math.floor(body.length / BYTES_PER_FLOAT));
  const table = createReadingTable(floats);
  const result = createTaggerSchema(table, envelope.dimensions).safeParse(envelope);
  if (result.success) return decodeTagger(result.data);
  const [{ path, message }] = result.error.issues;
  throw new Error(`${fileName} is damaged, at "${path.join('.')}": ${message}. Export or copy it again.`);
}
