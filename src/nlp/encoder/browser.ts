// The encoder in a browser worker. Importing this module loads LiteRT.

export { createBrowserRuntime } from './browser-runtime.ts';
export { GraphEncoder } from './graph-encoder.ts';
