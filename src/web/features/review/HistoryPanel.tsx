import { useEffect, useMemo, useRef, useState, type ReactElement } from 'react';
import type { Decision } from '../../../project/project.ts';
import { useProject, useTypeDisplays } from '../../session/hooks.ts';
import { Chip } from '../../ui/Chip.tsx';
import { formatPercent } from '../../ui/format-number.ts';
import { getTypeColorStyle } from '../../ui/type-color.ts';
import { TypeTag } from '../../ui/TypeTag.tsx';
import { useShortcuts } from '../../ui/use-shortcuts.ts';
import { summarizeRounds, type RoundSummary } from './round-history.ts';
import { TermPanel } from './TermPanel.tsx';

const MAX_CHARTED_ROUNDS = 24;
const MAX_BAR_HEIGHT_PX = 72;
/** After two consecutive rounds below this rate, further rounds are expected to find few terms. */
const LOW_ACCEPTANCE_RATE = 0.25;

const computeAcceptanceRate = ({ acceptedCount, decisions }: RoundSummary): number =>
  acceptedCount / decisions.length;

function AcceptanceRateChart({ rounds }: { rounds: RoundSummary[] }): ReactElement {
  const isRateLow =
    rounds.length > 1 &&
    rounds.slice(-2).every((round) => computeAcceptanceRate(round) < LOW_ACCEPTANCE_RATE);
  return (
    <figure>
      <figcaption className="caption">Share accepted, by round</figcaption>
      <ol className="rate-chart">
        {rounds.slice(-MAX_CHARTED_ROUNDS).map((round) => (
          <li key={round.number}>
            <span>{formatPercent(computeAcceptanceRate(round))}</span>
            <div style={{ height: MAX_BAR_HEIGHT_PX * computeAcceptanceRate(round) }} />
            <span className="muted">
              <span className="visually-hidden">in round </span>
              {round.number}
            </span>
          </li>
        ))}
      </ol>
      {isRateLow && (
        <p className="muted">
          Few suggestions are right now, so your lists may be nearly whole. Go on to Read.
        </p>
      )}
    </figure>
  );
}

interface RoundDecisionsProps {
  round: RoundSummary;
  selectedDecision: Decision | undefined;
  onSelect: (decision: Decision) => void;
}

/** Lists the accepted terms of `round` by type, and then its rejected terms. */
function RoundDecisions({ round, selectedDecision, onSelect }: RoundDecisionsProps): ReactElement {
  const types = useTypeDisplays();
  const decisionsByTypeId = Map.groupBy(round.decisions, ({ answer, typeId }) =>
    answer === 'accept' ? typeId : undefined,
  );
  return (
    <div className="round-summary">
      <h2>
        {round.number ? `Round ${round.number}` : 'Outside rounds'}{' '}
        <span className="muted">
          {round.acceptedCount} accepted, {round.decisions.length - round.acceptedCount} rejected
        </span>
      </h2>
      <dl className="description-list">
        {[...types, undefined].map((type) => {
          const decisions = decisionsByTypeId.get(type?.id);
          return (
            decisions && (
              <div key={type?.id ?? ''} style={type && getTypeColorStyle(type)}>
                <dt>{type ? <TypeTag type={type} /> : 'rejected'}</dt>
                <dd className="chips">
                  {decisions.map((decision) => (
                    <Chip
                      key={decision.term}
                      text={decision.term}
                      className={type ? 'accepted' : 'rejected'}
                      isPicked={
                        decision.term === selectedDecision?.term && decision.round === selectedDecision.round
                      }
                      onPick={() => onSelect(decision)}
                    />
                  ))}
                </dd>
              </div>
            )
          );
        })}
      </dl>
    </div>
  );
}

export function HistoryPanel(): ReactElement {
  const decisions = useProject(({ project }) => project.decisions);
  const rounds = useMemo(() => summarizeRounds(decisions), [decisions]);
  const numberedRounds = rounds.filter(({ number }) => number);
  const [selectedDecision, setSelectedDecision] = useState<Decision>();
  const listRef = useRef<HTMLDivElement>(null);

  function moveSelection(offset: number): void {
    const chips = [...(listRef.current?.querySelectorAll<HTMLElement>('.pick') ?? [])];
    chips[chips.findIndex((chip) => chip.ariaPressed === 'true') + offset]?.click();
  }
  useShortcuts({
    arrowright: () => moveSelection(1),
    arrowdown: () => moveSelection(1),
    arrowleft: () => moveSelection(-1),
    arrowup: () => moveSelection(-1),
  });
  useEffect(() => {
    listRef.current?.querySelector<HTMLElement>('[aria-pressed=true]')?.focus();
  }, [selectedDecision]);

  return (
    <>
      <section className="card" aria-label="History">
        <h1>History</h1>
        {rounds.length === 0 && (
          <p className="empty">
            Nothing is decided yet. Accept or reject terms under Round, and they will be listed here.
          </p>
        )}
        {numberedRounds.length > 0 && <AcceptanceRateChart rounds={numberedRounds} />}
        <div ref={listRef} className="stack">
          {[...numberedRounds.toReversed(), ...rounds.slice(numberedRounds.length)].map((round) => (
            <RoundDecisions
              key={round.number ?? 0}
              round={round}
              selectedDecision={selectedDecision}
              onSelect={setSelectedDecision}
            />
          ))}
        </div>
      </section>
      <TermPanel
        selection={selectedDecision ? [{ term: selectedDecision.term }] : []}
        placeholder="Click a term, or press →, to see its contexts and change the decision."
      />
    </>
  );
}
