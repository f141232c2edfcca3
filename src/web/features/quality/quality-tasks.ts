import type { QualityReport } from '../../../nlp/pipeline.ts';
import { SPOT_CHECK_SENTENCE_COUNT } from '../../../project/spot-check.ts';
import type { Session } from '../../session/session.ts';

/** Scores the current supervision against the test documents. Returns undefined if the task fails or is cancelled. */
export function evaluateTestDocuments({ scheduler }: Session): Promise<QualityReport | undefined> {
  return scheduler.run({ call: (pipeline, settings) => pipeline.evaluate(settings, undefined) });
}

/** Replaces the project's spot check with a new random sample of sentences. */
export async function drawSpotCheck({ scheduler, projectStore }: Session): Promise<void> {
  await scheduler.run({
    call: (pipeline, settings) => pipeline.drawSpotCheck(settings, SPOT_CHECK_SENTENCE_COUNT),
    onResult: (spotCheck) => projectStore.edit((project) => ({ ...project, spotCheck })),
  });
}
