// The encoder under Node. Importing this module loads ONNX Runtime's native library.

export { GraphEncoder } from './graph-encoder.ts';
export { createNodeRuntime } from './node-runtime.ts';
