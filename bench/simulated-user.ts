import type { Pipeline } from '../src/nlp/pipeline.ts';
import type { Decision, Supervision } from '../src/project/project.ts';
import { getTermKey } from '../src/text/term.ts';

/**
 * Reviews one round of `roundSize` suggestions, and returns the supervision with the new decisions. A
 * suggestion is accepted for its gold type if that is one of `types`, and rejected otherwise. `goldLabels`
 * maps term keys to type ids.
 *
 * Each time `shouldMakeError` returns true, a correct suggestion is rejected, and an incorrect one is
 * accepted for the suggested type.
 */
export async function simulateReviewRound(
  pipeline: Pipeline,
  { types, decisions }: Supervision,
  goldLabels: ReadonlyMap<string, string>,
  roundSize: number,
  shouldMakeError = (): boolean => false,
): Promise<Supervision> {
  const { rows } = await pipeline.suggest({ types, decisions }, { count: roundSize });
  const newDecisions = rows.map(({ term, typeId }): Decision => {
    const goldTypeId = types.find(({ id }) => id === goldLabels.get(getTermKey(term)))?.id;
    const acceptance: Decision = { term, typeId, answer: 'accept' };
    const rejection: Decision = { term, typeId, answer: 'reject' };
    if (shouldMakeError()) return goldTypeId === typeId ? rejection : acceptance;
    return goldTypeId ? { ...acceptance, typeId: goldTypeId } : rejection;
  });
  return { types, decisions: [...decisions, ...newDecisions] };
}
