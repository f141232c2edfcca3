import { useState, type ReactElement } from 'react';
import {
  computeSpotCheckResult,
  SPOT_CHECK_SENTENCE_COUNT,
  type ProportionEstimate,
} from '../../../project/spot-check.ts';
import { findDocumentByKey } from '../../../text/document.ts';
import { useIsWorking, useProject, useSession } from '../../session/hooks.ts';
import { formatPercent } from '../../ui/format-number.ts';
import { drawSpotCheck } from './quality-tasks.ts';
import { SentenceCheck } from './SentenceCheck.tsx';

interface ErrorRateProps {
  /** The adjective that follows the percentage. */
  errorKind: string;
  /** A plural noun phrase for what `estimate.total` counts. */
  population: string;
  estimate?: ProportionEstimate;
}

function ErrorRate({ errorKind, population, estimate }: ErrorRateProps): ReactElement {
  if (!estimate) return <p className="muted">No {population} in the checked sentences yet.</p>;
  const { count, total, low, high } = estimate;
  return (
    <p>
      <strong>
        {formatPercent(count / total)} {errorKind}
      </strong>{' '}
      ± {Math.round(50 * (high - low))} points
      <br />
      <span className="muted">
        {count} of {total} {population}. In all documents: {formatPercent(low)} to {formatPercent(high)}, with
        95% confidence.
      </span>
    </p>
  );
}

export function SpotCheck(): ReactElement {
  const session = useSession();
  const { documents, spotCheck = [] } = useProject((state) => state.project);
  const isWorking = useIsWorking();
  const documentTexts = spotCheck.map(({ document }) => findDocumentByKey(documents, document)?.text);
  // A spot check is unusable once any of its documents has been removed.
  const hasSpotCheck = spotCheck.length > 0 && !documentTexts.includes(undefined);
  /** The index of a checked sentence that the user has navigated back to. */
  const [revisitedIndex, setRevisitedIndex] = useState<number>();
  const firstUncheckedIndex = spotCheck.findIndex(({ checked }) => !checked);
  const sentenceIndex = revisitedIndex ?? (firstUncheckedIndex < 0 ? spotCheck.length : firstUncheckedIndex);
  const { wrong, missed } = computeSpotCheckResult(spotCheck);

  async function startSpotCheck(): Promise<void> {
    await drawSpotCheck(session);
    setRevisitedIndex(undefined);
  }

  return (
    <section className="card" aria-label="Spot check">
      <div className="row space-between wrap">
        <h1>Spot check</h1>
        <button
          className={hasSpotCheck ? undefined : 'primary'}
          disabled={isWorking}
          onClick={() => void startSpotCheck()}
        >
          {hasSpotCheck ? 'Draw new sentences' : 'Start a spot check'}
        </button>
      </div>
      <p className="muted">
        Judge the highlights in {SPOT_CHECK_SENTENCE_COUNT} random sentences, to estimate how many mentions
        are wrong and how many are missed. It needs no labels, and measures the highlights as they were when
        the sentences were drawn.
      </p>
      {hasSpotCheck && sentenceIndex < spotCheck.length && (
        <SentenceCheck
          sentences={spotCheck}
          sentenceIndex={sentenceIndex}
          text={documentTexts[sentenceIndex]!}
          onNavigate={(index) => setRevisitedIndex(spotCheck[index]?.checked ? index : undefined)}
        />
      )}
      {hasSpotCheck && sentenceIndex >= spotCheck.length && (
        <div className="row">
          <strong>All {spotCheck.length} sentences are checked.</strong>
          <button className="borderless" onClick={() => setRevisitedIndex(0)}>
            Look at them again
          </button>
        </div>
      )}
      {hasSpotCheck && firstUncheckedIndex !== 0 && (
        <div className="estimates" role="status">
          <ErrorRate errorKind="wrong" population="marked mentions" estimate={wrong} />
          <ErrorRate errorKind="missed" population="true mentions" estimate={missed} />
        </div>
      )}
    </section>
  );
}
