import type { Backend } from '../../nlp/encoder/index.ts';
import { parseCustomModelChoice, type ModelChoice } from '../../project/model.ts';
import { listBackends } from '../../nlp/encoder/index.ts';
import { loadWeights, type Model } from '../../nlp/pipeline.ts';
import { openRemoteEncoder } from './remote-encoder.ts';

/** Built-in models are fetched relative to `appUrl`, the base URL of the page. */
export async function loadModel(
  model: ModelChoice,
  appUrl: string,
  onBackend: (backend: Backend) => void,
): Promise<Model> {
  const encoderPromise = openRemoteEncoder(
    parseCustomModelChoice(model) ?? new URL(`models/${model}/`, appUrl).href,
    await listBackends(),
    onBackend,
  );
  const [encoder, weights] = await Promise.all([encoderPromise, loadWeights(model)]);
  return { encoder, weights };
}
