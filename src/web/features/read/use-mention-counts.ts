import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useStore } from 'zustand';
import type { MentionCounts } from '../../../nlp/pipeline.ts';
import { usePipelineState, useProject, useSession } from '../../session/hooks.ts';
import { getPredictionSettings } from '../../session/supervision.ts';
import { getIdentityKey } from '../../ui/use-debounced-query.ts';

const DEBOUNCE_MS = 100;
/** The time from one result to the next request while the corpus is being tagged. It includes `DEBOUNCE_MS`. */
const RECOUNT_INTERVAL_MS = 1000;

/** Returns the mention counts of the documents that are tagged so far, and polls them while tagging continues. */
export function useMentionCounts(): MentionCounts | undefined {
  const { scheduler, background } = useSession();
  const project = useProject((state) => state.project);
  const training = usePipelineState((state) => state.training);
  const isTagging = useStore(background.store, ({ task }) => task?.method === 'precomputeMentions');
  const { data } = useQuery({
    // With `isTagging` in the key, a final count follows the end of tagging.
    queryKey: ['mentionCounts', getIdentityKey(project), getIdentityKey(training), isTagging],
    queryFn: async ({ signal }) => {
      await new Promise((resolve) => setTimeout(resolve, DEBOUNCE_MS));
      signal.throwIfAborted();
      const settings = getPredictionSettings(project);
      // Null, because the library rejects undefined as data.
      return (settings && (await scheduler.query((pipeline) => pipeline.countMentions(settings)))) ?? null;
    },
    enabled: training !== undefined,
    placeholderData: keepPreviousData,
    refetchInterval: isTagging && RECOUNT_INTERVAL_MS - DEBOUNCE_MS,
    refetchIntervalInBackground: true,
  });
  return data ?? undefined;
}
