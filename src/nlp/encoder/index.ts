// The encoder's public API. The page's main thread, its workers and the command line's start-up all import it, so the
// modules behind it must do no work at import time: a bundler can then drop every export that is unused. The runtimes
// are in node.ts and browser.ts, and conversion is in convert.ts.

export { readCheckpointConfig } from './checkpoint.ts';
export {
  selectCheckpointPaths,
  CONFIG_FILE,
  isWeightsFile,
  type CheckpointFiles,
} from './checkpoint-files.ts';
export { listBackends } from './list-backends.ts';
export {
  getBackendName,
  type Backend,
  type Encoder,
  type EncoderInfo,
  type EncoderMethod,
} from './encoder.ts';
export {
  describeModel,
  MANIFEST_FILE,
  MODEL_FORMAT,
  readManifest,
  type ModelFileReader,
} from './manifest.ts';
export { measureSpeed } from './measure-speed.ts';
export type { ByteSource } from './safetensors.ts';
export { matchesReference, SELF_TEST_INPUTS } from './self-test.ts';
export { NO_STORE, type VectorStore } from './vector-store.ts';
