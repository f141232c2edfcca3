import protobuf from 'protobufjs/minimal.js';
import { getByteView } from './safetensors.ts';

type ConstantValues = Float32Array | Int8Array | Uint8Array | BigInt64Array;
export type Attributes = Record<string, { int: number } | { float: number }>;

// Enum values and field numbers are those of onnx.proto.
const DATA_TYPES = { float: 1, uint8: 2, int8: 3, int64: 7 };
const ATTRIBUTE_TYPES = { float: 1, int: 2 };
const IR_VERSION = 9;
const OPSET_VERSION = 20;
/** The domain of ONNX Runtime's contrib operators. */
const CONTRIB_DOMAIN = 'com.microsoft';
const CONTRIB_OPSET_VERSION = 1;
const CONTRIB_PREFIX = 'ms.';

/** An integer, a float, a string or an encoded message. */
type FieldValue = number | { float: number } | string | Uint8Array;
type Field = [fieldNumber: number, value: FieldValue];

function encodeMessage(...fields: Field[]): Uint8Array {
  const writer = protobuf.Writer.create();
  // A tag is the field number shifted by three bits, plus the wire type.
  for (const [fieldNumber, value] of fields) {
    if (typeof value === 'number') writer.uint32(fieldNumber << 3).int64(value);
    else if (typeof value === 'string') writer.uint32((fieldNumber << 3) | 2).string(value);
    else if (value instanceof Uint8Array) writer.uint32((fieldNumber << 3) | 2).bytes(value);
    else writer.uint32((fieldNumber << 3) | 5).float(value.float);
  }
  return writer.finish();
}

function createRepeatedField(fieldNumber: number, values: readonly FieldValue[]): Field[] {
  return values.map((value) => [fieldNumber, value]);
}

function getDataType(values: ConstantValues): number {
  if (values instanceof Float32Array) return DATA_TYPES.float;
  if (values instanceof Uint8Array) return DATA_TYPES.uint8;
  return values instanceof Int8Array ? DATA_TYPES.int8 : DATA_TYPES.int64;
}

/** Encodes the `ValueInfoProto` of a float tensor of any shape. */
function encodeValueInfo(name: string): Uint8Array {
  return encodeMessage([1, name], [2, encodeMessage([1, encodeMessage([1, DATA_TYPES.float])])]);
}

/** Builds an ONNX model whose inputs and single output, named `output`, are float tensors of any shape. */
export class OnnxBuilder {
  private readonly nodes: Uint8Array[] = [];
  private readonly initializers: Uint8Array[] = [];
  private readonly inputNames: string[] = [];

  addInput(name: string): string {
    this.inputNames.push(name);
    return name;
  }

  /** Returns the name of the new initializer. */
  addConstant(values: ConstantValues, shape: number[] = [values.length]): string {
    const name = `c${this.initializers.length}`;
    this.initializers.push(
      encodeMessage(
        ...createRepeatedField(1, shape),
        [2, getDataType(values)],
        [8, name],
        [9, getByteView(values)],
      ),
    );
    return name;
  }

  /** Returns the name of the new node's output. A contrib `operator` has the prefix `ms.`. */
  addNode(operator: string, inputs: string[], attributes: Attributes = {}): string {
    return this.addMultiOutputNode(operator, inputs, attributes, 1)[0];
  }

  /** Returns the names of the new node's `outputCount` outputs. */
  addMultiOutputNode(
    operator: string,
    inputs: string[],
    attributes: Attributes,
    outputCount: number,
  ): string[] {
    const outputs = Array.from({ length: outputCount }, (_, i) => `n${this.nodes.length}_${i}`);
    this.appendNode(operator, inputs, outputs, attributes);
    return outputs;
  }

  /** Returns the encoded model, with the tensor `outputName` as its output. */
  buildModel(outputName: string): Uint8Array {
    this.appendNode('Identity', [outputName], ['output'], {});
    const graph = encodeMessage(
      ...createRepeatedField(1, this.nodes),
      [2, 'encoder'],
      ...createRepeatedField(5, this.initializers),
      ...createRepeatedField(11, this.inputNames.map(encodeValueInfo)),
      [12, encodeValueInfo('output')],
    );
    return encodeMessage(
      [1, IR_VERSION],
      [7, graph],
      [8, encodeMessage([2, OPSET_VERSION])],
      [8, encodeMessage([1, CONTRIB_DOMAIN], [2, CONTRIB_OPSET_VERSION])],
    );
  }

  private appendNode(operator: string, inputs: string[], outputs: string[], attributes: Attributes): void {
    const encodedAttributes = Object.entries(attributes).map(([name, value]) =>
      'int' in value
        ? encodeMessage([1, name], [3, value.int], [20, ATTRIBUTE_TYPES.int])
        : encodeMessage([1, name], [2, value], [20, ATTRIBUTE_TYPES.float]),
    );
    const isContrib = operator.startsWith(CONTRIB_PREFIX);
    this.nodes.push(
      encodeMessage(
        ...createRepeatedField(1, inputs),
        ...createRepeatedField(2, outputs),
        [3, outputs[0]],
        [4, isContrib ? operator.slice(CONTRIB_PREFIX.length) : operator],
        ...createRepeatedField(5, encodedAttributes),
        [7, isContrib ? CONTRIB_DOMAIN : ''],
      ),
    );
  }
}
