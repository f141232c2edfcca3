import type { Decision } from '../../../project/project.ts';
import { getTermKey } from '../../../text/term.ts';

export interface RoundSummary {
  /** Undefined for the decisions that were made outside rounds. */
  number?: number;
  /** One for each term, sorted by term key: its last acceptance, or else its last rejection. */
  decisions: Decision[];
  acceptedCount: number;
}

const isAcceptance = ({ answer }: Decision): boolean => answer === 'accept';

/** Groups `decisions` by round, in ascending order. The decisions that were made outside rounds come last. */
export function summarizeRounds(decisions: readonly Decision[]): RoundSummary[] {
  return [...Map.groupBy(decisions, ({ round }) => round)]
    .sort(([a = Infinity], [b = Infinity]) => a - b)
    .map(([number, roundDecisions]) => {
      const finalDecisions = [...Map.groupBy(roundDecisions, ({ term }) => getTermKey(term))]
        .sort(([a], [b]) => a.localeCompare(b))
        .map(([, termDecisions]) => termDecisions.findLast(isAcceptance) ?? termDecisions.at(-1)!);
      return { number, decisions: finalDecisions, acceptedCount: finalDecisions.filter(isAcceptance).length };
    });
}
