import { getMarkedMentions, isTestDocument } from '../../project/corrections.ts';
import type { Project, Supervision } from '../../project/project.ts';
import { excludeTestDecisions } from '../../project/supervision-filters.ts';
import { getDocumentKey, type Doc, type Span } from '../../text/document.ts';
import type { TaskContext } from '../task.ts';
import { trainTagger } from '../typing/tagger-cache.ts';
import type { Trainer } from '../typing/trainer.ts';
import { buildQualityReport } from './quality-report.ts';
import type { QualityReport } from './report-types.ts';

/**
 * Trains a tagger without the decisions made in test documents, and scores it against `goldSpans`, which has an entry for
 * each of `documents`. Without `goldSpans`, it is scored against the marked mentions of the test documents.
 */
export async function evaluateTagger(
  trainer: Trainer,
  documents: readonly Doc[],
  settings: Supervision & Pick<Project, 'threshold'>,
  goldSpans: readonly Span[][] | undefined,
  task: TaskContext,
): Promise<QualityReport> {
  const labeled = documents.flatMap((document, index) => {
    if (goldSpans) return [{ ...document, index, gold: goldSpans[index] }];
    const key = getDocumentKey(document);
    return isTestDocument(settings, key)
      ? [{ ...document, index, gold: getMarkedMentions(settings, key) }]
      : [];
  });
  const tagger = await trainTagger(trainer, documents, excludeTestDecisions(settings), task);
  const predicted = await tagger.findMentions(labeled, settings.threshold, task);
  return buildQualityReport(
    labeled.map((document, i) => ({ ...document, predicted: predicted[i] })),
    settings.types.map(({ name }) => name.trim()),
  );
}
