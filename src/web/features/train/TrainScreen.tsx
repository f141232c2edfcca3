import type { ReactElement } from 'react';
import { useCurrentTraining, useIsWorking, usePipelineState, useSession } from '../../session/hooks.ts';
import { formatCount } from '../../ui/format-number.ts';
import { LossChart } from '../../ui/LossChart.tsx';
import { PendingPlaceholder } from '../../ui/PendingPlaceholder.tsx';
import { UnreviewedTerms } from './UnreviewedTerms.tsx';

export function TrainScreen(): ReactElement {
  const { workflow } = useSession();
  // A stale training stays on screen during retraining, which preserves the selection in each term picker.
  const training = usePipelineState((state) => state.training);
  const isStale = !useCurrentTraining();
  const isWorking = useIsWorking();
  if (!training) return <PendingPlaceholder isRunning={isWorking} subject="The head’s loss" />;
  const { typingLoss, detectionLoss, exampleCount } = training.report;
  return (
    <div className="page narrow">
      <div className="row space-between">
        <div>
          <h1>{isStale ? 'The head is out of date' : 'The head is trained'}</h1>
          <p className="muted">
            {detectionLoss
              ? `It learned from ${formatCount(exampleCount, 'mention')} of seeds, decided terms, corrections and unreviewed terms. It trains again when they change.`
              : 'No type has seeds, so every type is predicted from its name alone.'}
          </p>
        </div>
        <button className="primary" onClick={() => workflow.navigate('read')}>
          Read the documents
        </button>
      </div>
      <div className="charts">
        {typingLoss && (
          <LossChart
            title="Which type"
            description="Each mention’s own type against every other."
            {...typingLoss}
          />
        )}
        {detectionLoss && (
          <LossChart
            title="Mention or not"
            description="Each type against “none of these”."
            {...detectionLoss}
          />
        )}
      </div>
      <UnreviewedTerms training={training} isStale={isStale} />
    </div>
  );
}
