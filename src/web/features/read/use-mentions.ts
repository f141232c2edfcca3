import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { filterByThreshold, type Mention, type Range } from '../../../text/document.ts';
import { usePipelineState, useProject } from '../../session/hooks.ts';
import { getIdentityKey } from '../../ui/use-debounced-query.ts';
import { getBlockKey } from './prediction-loader.ts';
import { useReadStore } from './read-store.ts';
import { getVisibleMentions } from './visible-mentions.ts';

interface BlockMentions {
  /** The mentions at the project's threshold, with corrections. */
  mentions: Mention[];
  /** The mentions at the project's threshold, without corrections. */
  predictions: Mention[];
  /** Whether the active tagger's predictions have yet to arrive. */
  isPending: boolean;
}

/** Returns the mentions that overlap `block`. After retraining, the block keeps its previous ones until new ones arrive. */
export function useMentions(documentIndex: number, block: Range): BlockMentions {
  const { predictionLoader } = useReadStore();
  const project = useProject((state) => state.project);
  const training = usePipelineState((state) => state.training);
  const blockKey = getBlockKey(documentIndex, block);
  const { data, isPlaceholderData } = useQuery({
    queryKey: ['predictions', blockKey, getIdentityKey(training)],
    // Null, because the library rejects undefined as data.
    queryFn: async ({ signal }) =>
      (await predictionLoader.fetchPredictions(documentIndex, block, signal)) ?? null,
    initialData: () => predictionLoader.getCachedPredictions(documentIndex, block),
    // The inspector stays mounted when its block changes, and must not show the previous block's mentions.
    placeholderData: (previousData, previousQuery) =>
      previousQuery?.queryKey[1] === blockKey ? previousData : undefined,
  });
  const { start, end } = block;
  const mentions = useMemo(
    () => getVisibleMentions(project, documentIndex, data ?? [], { start, end }),
    [project, documentIndex, data, start, end],
  );
  return {
    mentions,
    predictions: filterByThreshold(data ?? [], project.threshold),
    isPending: !data || isPlaceholderData,
  };
}
