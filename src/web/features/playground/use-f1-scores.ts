import { experimental_streamedQuery as streamedQuery, useQuery } from '@tanstack/react-query';
import type { EntityType } from '../../../project/project.ts';
import { getZeroShotTypeIds } from '../../../project/term-lists.ts';
import { getIdentityKey } from '../../ui/use-debounced-query.ts';
import { hasGoldLabels, type PlaygroundCorpus } from './playground-corpus.ts';
import { usePlaygroundStore, type PlaygroundDraft, type PlaygroundStore } from './playground-store.ts';

/** Longer than the text preview's debounce, so that the preview is computed first. */
const DEBOUNCE_MS = 300;

/** F1 by type id. It is NaN for a type without gold mentions, and absent for one that is not scored yet. */
export interface F1Scores {
  seeded: Map<string, number>;
  /** Each with the seeds of that type hidden, and those of all other types in use. */
  zeroShot: Map<string, number>;
}

const NO_SCORES: F1Scores = { seeded: new Map(), zeroShot: new Map() };

/** Yields all scores so far after each evaluation: one with all seeds, then one for each seen type in `ablatedTypeIds`. */
async function* generateF1Scores(
  playgroundStore: PlaygroundStore,
  corpus: PlaygroundCorpus,
  types: EntityType[],
  ablatedTypeIds: readonly string[],
  signal: AbortSignal,
): AsyncGenerator<F1Scores> {
  await new Promise((resolve) => setTimeout(resolve, DEBOUNCE_MS));
  const zeroShotIds = getZeroShotTypeIds({ ...corpus.settings, types });
  const scores = structuredClone(NO_SCORES);
  for (const ablatedId of [undefined, ...ablatedTypeIds.filter((id) => !zeroShotIds.has(id))]) {
    if (signal.aborted) return;
    const report = await playgroundStore.evaluateDraft(corpus, {
      types,
      hiddenSeedTypeIds: ablatedId ? [ablatedId] : [],
    });
    if (!report) return;
    for (const { id, name } of types.filter((type) => !ablatedId || type.id === ablatedId)) {
      const { f1, goldCount } = report.types.get(name.trim())!;
      scores[ablatedId || zeroShotIds.has(id) ? 'zeroShot' : 'seeded'].set(id, goldCount > 0 ? f1 : NaN);
    }
    yield structuredClone(scores);
  }
}

/**
 * Returns the scores that are computed so far. Each zero-shot score needs a training run, so for the user's project only
 * the types whose seeds are hidden get one.
 */
export function useF1Scores(
  corpus: PlaygroundCorpus,
  { types, hiddenSeedTypeIds }: PlaygroundDraft,
): F1Scores {
  const playgroundStore = usePlaygroundStore();
  const ablatedTypeIds = corpus.goldSpans ? types.map(({ id }) => id) : hiddenSeedTypeIds;
  const typesKey = getIdentityKey(types);
  const { data } = useQuery<F1Scores>({
    queryKey: ['f1Scores', typesKey, getIdentityKey(corpus), ablatedTypeIds],
    queryFn: streamedQuery({
      streamFn: ({ signal }) => generateF1Scores(playgroundStore, corpus, types, ablatedTypeIds, signal),
      reducer: (_, scores) => scores,
      initialValue: NO_SCORES,
    }),
    enabled: hasGoldLabels(corpus),
    // The previous scores stay valid if only `ablatedTypeIds` has changed.
    placeholderData: (previousData, previousQuery) =>
      previousQuery?.queryKey[1] === typesKey ? previousData : undefined,
  });
  return data ?? NO_SCORES;
}
