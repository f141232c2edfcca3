import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { decodeHalfFloats } from './half-floats.ts';

// File layout: the byte length of the header as a little-endian uint64, the JSON header, then the tensor data.
const LENGTH_PREFIX_BYTES = 8;
const HEADER_ALIGNMENT = 8;
const MAX_HEADER_BYTES = 100_000_000;
const BYTES_PER_ELEMENT: Record<string, number> = { F32: 4, F16: 2, BF16: 2, I8: 1 };
const GIT_LFS_SIGNATURE = 'version https://git-lfs';
/** Enough for the length prefix and for `GIT_LFS_SIGNATURE`. */
const PROBE_BYTES = 32;

export type TensorValues = Float32Array | Int8Array;

/** Random access to a file's bytes. A `Uint8Array` satisfies it, as does a reader that loads each range on demand. */
export interface ByteSource {
  length: number;
  subarray: (start: number, end: number) => Uint8Array;
}

interface HeaderEntry {
  dtype: string;
  shape: number[];
  /** Byte range, relative to the end of the header. */
  data_offsets: [start: number, end: number];
}

export interface Tensors {
  has: (name: string) => boolean;
  getShape: (name: string) => number[];
  /** Reads an I8 tensor as an `Int8Array`, and any other as a `Float32Array`. */
  readValues: (name: string) => TensorValues;
  /** Reads the elements [`start`, `end`) of the flattened tensor. `end` is clamped to its length. */
  readFloats: (name: string, start?: number, end?: number) => Float32Array;
}

export function parseJson(bytes: Uint8Array): unknown {
  return JSON.parse(new TextDecoder().decode(bytes));
}

function readHeader(
  bytes: ByteSource,
  fileName: string,
): { entries: [string, HeaderEntry][]; dataOffset: number } {
  const prefix = bytes.subarray(0, Math.min(bytes.length, PROBE_BYTES));
  if (new TextDecoder().decode(prefix).startsWith(GIT_LFS_SIGNATURE))
    throw new Error(`${fileName} only points to the weights. Run "git lfs pull" in its folder.`);
  // Built per call: a module-level schema would add zod to every bundle that imports index.ts.
  const sizeSchema = z.int().nonnegative();
  const entrySchema = z.object({
    dtype: z.string(),
    shape: z.array(sizeSchema),
    data_offsets: z.tuple([sizeSchema, sizeSchema]),
  });
  try {
    const headerLength = new DataView(prefix.buffer, prefix.byteOffset, LENGTH_PREFIX_BYTES).getUint32(
      0,
      true,
    );
    const dataOffset = LENGTH_PREFIX_BYTES + headerLength;
    const maxDataOffset = Math.min(bytes.length, MAX_HEADER_BYTES);
    if (dataOffset > maxDataOffset)
      throw new RangeError(`The header ends at byte ${dataOffset}, but the maximum is ${maxDataOffset}.`);
    const entries = Object.entries(parseJson(bytes.subarray(LENGTH_PREFIX_BYTES, dataOffset)) as object)
      .filter(([name]) => name !== '__metadata__')
      .map(([name, entry]): [string, HeaderEntry] => [name, entrySchema.parse(entry)]);
    return { entries, dataOffset };
  } catch (cause) {
    throw new Error(`${fileName} is cut short, or is not a safetensors file.`, { cause });
  }
}

/**
 * Parses the header of a safetensors file. `fileName` is only for error messages. Aligned F32 and I8 tensors are returned
 * as views into `bytes`, so callers must not mutate them.
 */
export function readTensors(
  bytes: ByteSource,
  fileName: string,
  normalizeName = (name: string): string => name,
): Tensors {
  const { entries, dataOffset } = readHeader(bytes, fileName);
  if (entries.some(([, entry]) => dataOffset + entry.data_offsets[1] > bytes.length))
    throw new Error(`${fileName} is cut short.`);
  const entriesByName = new Map(entries.map(([name, entry]) => [normalizeName(name), entry]));

  function getEntry(name: string): HeaderEntry {
    const entry = entriesByName.get(name);
    if (!entry) throw new Error(`${fileName} has no tensor "${name}".`);
    return entry;
  }

  /** Returns a typed array constructor's arguments for the elements [`start`, `end`). Unaligned data is copied. */
  function readElements(
    name: string,
    start = 0,
    end = Infinity,
  ): [buffer: ArrayBuffer, byteOffset: number, length: number] {
    const {
      dtype,
      data_offsets: [startByte, endByte],
    } = getEntry(name);
    const elementSize = BYTES_PER_ELEMENT[dtype];
    const getFileOffset = (index: number): number =>
      dataOffset + Math.min(startByte + index * elementSize, endByte);
    const view = bytes.subarray(getFileOffset(start), getFileOffset(end));
    const { buffer, byteOffset } = view.byteOffset % elementSize ? new Uint8Array(view) : view;
    return [buffer as ArrayBuffer, byteOffset, view.length / elementSize];
  }

  function readFloats(name: string, start?: number, end?: number): Float32Array {
    const { dtype } = getEntry(name);
    if (dtype === 'F32') return new Float32Array(...readElements(name, start, end));
    if (dtype === 'F16' || dtype === 'BF16')
      return decodeHalfFloats(new Uint16Array(...readElements(name, start, end)), dtype);
    throw new Error(`"${name}" is stored as ${dtype}. Use a checkpoint in F32, F16 or BF16.`);
  }

  return {
    has: (name) => entriesByName.has(name),
    getShape: (name) => getEntry(name).shape,
    readValues: (name) =>
      getEntry(name).dtype === 'I8' ? new Int8Array(...readElements(name)) : readFloats(name),
    readFloats,
  };
}

/** Returns a view of the tensors of all `shards`. The error for an unknown name refers to the first shard. */
export function mergeTensors(shards: readonly Tensors[]): Tensors {
  const findShard = (name: string): Tensors => shards.find((shard) => shard.has(name)) ?? shards[0];
  return {
    has: (name) => findShard(name).has(name),
    getShape: (name) => findShard(name).getShape(name),
    readValues: (name) => findShard(name).readValues(name),
    readFloats: (name, start, end) => findShard(name).readFloats(name, start, end),
  };
}

/** Returns the bytes of a typed array, without copying them. */
export function getByteView({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** Returns a safetensors file of one-dimensional tensors, in the key order of `tensors`. */
export function serializeTensors(tensors: Record<string, TensorValues>): Uint8Array {
  let byteOffset = 0;
  const entries = Object.entries(tensors).map(([name, values]): [string, HeaderEntry] => [
    name,
    {
      dtype: values instanceof Int8Array ? 'I8' : 'F32',
      shape: [values.length],
      data_offsets: [byteOffset, (byteOffset += values.byteLength)],
    },
  ]);
  const json = JSON.stringify(Object.fromEntries(entries));
  const header = utf8ToBytes(json.padEnd(HEADER_ALIGNMENT * Math.ceil(json.length / HEADER_ALIGNMENT)));
  const lengthPrefix = BigUint64Array.of(BigInt(header.length));
  return concatBytes(...[lengthPrefix, header, ...Object.values(tensors)].map(getByteView));
}
