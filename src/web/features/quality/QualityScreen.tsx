import type { ReactElement } from 'react';
import type { Range } from '../../../text/document.ts';
import { useIsWorking, usePipelineState } from '../../session/hooks.ts';
import { PendingPlaceholder } from '../../ui/PendingPlaceholder.tsx';
import { SpotCheck } from './SpotCheck.tsx';
import { TestScores } from './TestScores.tsx';

interface Props {
  /** Called when the user clicks an example in the confusion matrix. */
  onOpenRange: (documentIndex: number, range: Range) => void;
}

export function QualityScreen({ onOpenRange }: Props): ReactElement {
  const isTrained = usePipelineState(({ training }) => training !== undefined);
  const isWorking = useIsWorking();
  if (!isTrained) return <PendingPlaceholder isRunning={isWorking} subject="The scores and the spot check" />;
  return (
    <div className="page quality">
      <TestScores onOpenRange={onOpenRange} />
      <SpotCheck />
    </div>
  );
}
