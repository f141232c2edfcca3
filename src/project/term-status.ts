import type { Supervision } from './project.ts';
import { getTermKey } from '../text/term.ts';

/** A term's current status after all decisions. */
export interface TermStatus {
  source: 'seed' | 'accepted' | 'rejected';
  typeId: string;
  round?: number;
  document?: string;
}

/** Returns the statuses by term key. A term accepted for one type stays accepted when it is rejected for another. */
export function getTermStatuses({ types, decisions }: Supervision): Map<string, TermStatus> {
  const statuses = new Map<string, TermStatus>();
  for (const { term, typeId, answer, round, document } of decisions) {
    const previousStatus = statuses.get(getTermKey(term));
    if (answer === 'accept' || previousStatus?.source !== 'accepted' || previousStatus.typeId === typeId)
      statuses.set(getTermKey(term), {
        source: answer === 'accept' ? 'accepted' : 'rejected',
        typeId,
        round,
        document,
      });
  }
  for (const { id, seeds } of types)
    for (const seed of seeds) statuses.set(getTermKey(seed), { source: 'seed', typeId: id });
  return statuses;
}
