import { expose, transfer } from 'comlink';
import { createBrowserRuntime, GraphEncoder } from '../../nlp/encoder/browser.ts';
import {
  MANIFEST_FILE,
  type Backend,
  type EncoderInfo,
  type EncoderMethod,
  type ModelFileReader,
} from '../../nlp/encoder/index.ts';
import { formatMissingModelError, type CustomModelSelection } from '../../project/model.ts';
import type { Words } from '../../text/words.ts';
import { readModelFile } from '../storage/opfs-models.ts';

/** The URL of a built-in model's directory, or a custom model that is stored in OPFS. */
export type ModelSource = string | Omit<CustomModelSelection, 'reason'>;

let encoder: GraphEncoder;

async function fetchModelFile(directoryUrl: string, name: string): Promise<Uint8Array> {
  const url = new URL(name, directoryUrl);
  // Only the manifest needs revalidation: all other files have a content hash in their names.
  const cache = name === MANIFEST_FILE ? 'no-cache' : 'force-cache';
  const response = await fetch(url, { cache }).catch(() => undefined);
  // With `response.arrayBuffer()`, the response's chunks would stay in the tab's memory in addition to the buffer.
  if (response?.ok) return new Uint8Array(await (await response.blob()).arrayBuffer());
  const detail = response ? `the server answered ${response.status}` : 'the server did not answer';
  throw new Error(
    `The model file ${url.pathname} could not be loaded: ${detail}. Retry once it serves Seedbed again, or reload the page for a new version.`,
  );
}

function createFileReader(source: ModelSource): ModelFileReader {
  if (typeof source === 'string') return (name) => fetchModelFile(source, name);
  // Any tab can delete a custom model at any time.
  return (name) =>
    readModelFile(source.id, name).catch((cause: unknown) => {
      throw new Error(formatMissingModelError(source), { cause });
    });
}

const api = {
  async load(source: ModelSource, backend: Backend): Promise<EncoderInfo> {
    const exitLayer = typeof source === 'string' ? undefined : source.layer;
    encoder = await GraphEncoder.load(createFileReader(source), createBrowserRuntime(backend), exitLayer);
    return encoder.info;
  },
  async encode(method: EncoderMethod, inputs: readonly Words[]): Promise<Int8Array[]> {
    const results = await encoder[method](inputs);
    return transfer(
      results,
      results.map(({ buffer }) => buffer),
    );
  },
  encodeLayers: (...args: Parameters<GraphEncoder['encodeLayers']>): Promise<void> =>
    encoder.encodeLayers(...args),
};

export type EncoderApi = typeof api;
expose(api);
