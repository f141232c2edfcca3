import { Builder } from 'flatbuffers';
import { getByteView } from './safetensors.ts';

// Enum values and field indexes are those of LiteRT's schema.fbs.
const SCHEMA_VERSION = 3;
const TENSOR_TYPES = { float32: 0, int32: 2, int8: 9 };
/** Each operator's `BuiltinOperator` code, followed by its `BuiltinOptions` type if it has options. */
const OPERATOR_CODES = {
  add: [0, 11],
  fullyConnected: [9, 8],
  mul: [18, 21],
  reshape: [22],
  transpose: [39],
  mean: [40, 27],
  sub: [41, 28],
  div: [42, 29],
  exp: [47],
  rsqrt: [76],
  reduceMax: [82, 27],
  batchMatMul: [126, 101],
  gelu: [150, 116],
};
/** Version 12 of `fullyConnected` is the first with per-channel scales. The default is version 1. */
const OPERATOR_VERSIONS: Partial<Record<Operator, number>> = { fullyConnected: 12 };
/** In bytes. */
const BUFFER_ALIGNMENT = 16;

export type Operator = keyof typeof OPERATOR_CODES;
type ConstantValues = Float32Array | Int32Array | Int8Array;

export interface TensorRef {
  index: number;
  shape: number[];
}

/** A table's fields by field index. A bare number is the offset of an object that has already been written. */
type TableFields = Record<number, number | { int: number } | { byte: number } | undefined>;

function getTensorType(values?: ConstantValues): number {
  if (values instanceof Int8Array) return TENSOR_TYPES.int8;
  return values instanceof Int32Array ? TENSOR_TYPES.int32 : TENSOR_TYPES.float32;
}

/** Builds a LiteRT model with static shapes and one output. Each `write` method returns a FlatBuffers offset. */
export class TfliteBuilder {
  private readonly flatBuffer: Builder;
  private readonly bufferOffsets: number[];
  private readonly tensorOffsets: number[] = [];
  private readonly nodeOffsets: number[] = [];
  private readonly inputIndexes: number[] = [];
  private readonly usedOperators: Operator[] = [];

  /** The buffer doubles whenever it is full, so a large model needs an accurate `initialBytes` to avoid wasting memory. */
  constructor(initialBytes?: number) {
    this.flatBuffer = new Builder(initialBytes);
    // Buffer 0 is the empty sentinel for tensors without data.
    this.bufferOffsets = [this.writeTable({})];
  }

  addInput(shape: number[]): TensorRef {
    const tensor = this.addTensor(shape);
    this.inputIndexes.push(tensor.index);
    return tensor;
  }

  /** An `Int8Array` of `values` requires `scales`, with one scale per row. */
  addConstant(values: ConstantValues, shape = [values.length], scales?: Float32Array): TensorRef {
    return this.addTensor(shape, values, scales);
  }

  /** Returns the new node's output. `enabledOptions` are the field indexes of the boolean options to set. */
  addNode(
    operator: Operator,
    inputs: TensorRef[],
    outputShape = inputs[0].shape,
    enabledOptions: number[] = [],
  ): TensorRef {
    if (!this.usedOperators.includes(operator)) this.usedOperators.push(operator);
    const optionsType = OPERATOR_CODES[operator].at(1);
    const output = this.addTensor(outputShape);
    this.nodeOffsets.push(
      this.writeTable({
        0: { int: this.usedOperators.indexOf(operator) },
        1: this.writeInt32Vector(inputs.map(({ index }) => index)),
        2: this.writeInt32Vector([output.index]),
        3: { byte: optionsType ?? 0 },
        4:
          optionsType &&
          this.writeTable(Object.fromEntries(enabledOptions.map((fieldIndex) => [fieldIndex, { byte: 1 }]))),
      }),
    );
    return output;
  }

  /** Returns the encoded model, with `output` as its output. */
  buildModel(output: TensorRef): Uint8Array {
    const operatorCodeOffsets = this.usedOperators.map((operator) => {
      const [code] = OPERATOR_CODES[operator];
      return this.writeTable({
        0: { byte: Math.min(127, code) },
        2: { int: OPERATOR_VERSIONS[operator] ?? 1 },
        3: { int: code },
      });
    });
    const subgraphOffset = this.writeTable({
      0: this.writeOffsetVector(this.tensorOffsets),
      1: this.writeInt32Vector(this.inputIndexes),
      2: this.writeInt32Vector([output.index]),
      3: this.writeOffsetVector(this.nodeOffsets),
    });
    const modelOffset = this.writeTable({
      0: { int: SCHEMA_VERSION },
      1: this.writeOffsetVector(operatorCodeOffsets),
      2: this.writeOffsetVector([subgraphOffset]),
      4: this.writeOffsetVector(this.bufferOffsets),
    });
    this.flatBuffer.finish(modelOffset, 'TFL3');
    return this.flatBuffer.asUint8Array();
  }

  private addTensor(shape: number[], values?: ConstantValues, scales?: Float32Array): TensorRef {
    const index = this.tensorOffsets.length;
    if (values) this.bufferOffsets.push(this.writeTable({ 0: this.writeScalarVector(getByteView(values)) }));
    this.tensorOffsets.push(
      this.writeTable({
        0: this.writeInt32Vector(shape),
        1: { byte: getTensorType(values) },
        2: { int: values ? this.bufferOffsets.length - 1 : 0 },
        3: this.flatBuffer.createString(`t${index}`),
        4:
          scales &&
          this.writeTable({
            2: this.writeScalarVector(scales),
            3: this.writeScalarVector(new BigInt64Array(scales.length)),
          }),
      }),
    );
    return { index, shape };
  }

  private writeTable(fields: TableFields): number {
    const { flatBuffer } = this;
    const entries = Object.entries(fields);
    flatBuffer.startObject(Number(entries.at(-1)?.[0] ?? 0) + 1);
    for (const [fieldIndex, value] of entries) {
      if (value === undefined) continue;
      if (typeof value === 'number') flatBuffer.addFieldOffset(Number(fieldIndex), value, 0);
      else if ('int' in value) flatBuffer.addFieldInt32(Number(fieldIndex), value.int, 0);
      else flatBuffer.addFieldInt8(Number(fieldIndex), value.byte, 0);
    }
    return flatBuffer.endObject();
  }

  private writeOffsetVector(offsets: readonly number[]): number {
    this.flatBuffer.startVector(4, offsets.length, 4);
    for (const offset of offsets.toReversed()) this.flatBuffer.addOffset(offset);
    return this.flatBuffer.endVector();
  }

  private writeInt32Vector(values: number[]): number {
    return this.writeScalarVector(Int32Array.from(values));
  }

  /** FlatBuffers bulk-copies only byte vectors, so this writes one and then overwrites its length with `values.length`. */
  private writeScalarVector(values: ConstantValues | Uint8Array | BigInt64Array): number {
    const { flatBuffer } = this;
    flatBuffer.prep(BUFFER_ALIGNMENT, values.byteLength);
    const offset = flatBuffer.createByteVector(getByteView(values));
    flatBuffer.dataBuffer().writeInt32(flatBuffer.dataBuffer().capacity() - offset, values.length);
    return offset;
  }
}
