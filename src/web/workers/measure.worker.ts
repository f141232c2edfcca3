import { expose } from 'comlink';
import { listBackends, measureSpeed, SELF_TEST_INPUTS, type Backend } from '../../nlp/encoder/index.ts';
import { segmentText } from '../../text/segment.ts';
import type { Words } from '../../text/words.ts';
import { openRemoteEncoder } from './remote-encoder.ts';

/** Falls back to the self-test's sentences if `texts` contain none. */
function extractSentences(texts: readonly string[]): Words[] {
  const sentences = texts.flatMap(segmentText).map(({ words }) => words);
  return sentences.length > 0 ? sentences : SELF_TEST_INPUTS.encodeWords;
}

const api = {
  listBackends,
  /** Returns the throughput of `backend` in words per second. Rejects if `backend` fails, without a fallback. */
  async measureSpeed(
    modelUrl: string,
    backend: Backend,
    warmUpTexts: string[],
    timedTexts: string[],
    durationSeconds?: number,
  ): Promise<number> {
    const encoder = await openRemoteEncoder(modelUrl, [backend]);
    return measureSpeed(
      encoder,
      extractSentences(warmUpTexts),
      extractSentences(timedTexts),
      durationSeconds,
    ).finally(encoder.close);
  },
};

export type MeasureApi = typeof api;
expose(api);
