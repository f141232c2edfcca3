import { useMemo, useState } from 'react';
import { range } from '../../../lib/collections.ts';
import type { SearchFilter, SearchPage } from '../../../nlp/pipeline.ts';
import {
  usePipelineQuery,
  usePipelineState,
  useProject,
  useSession,
  useVariantIndex,
} from '../../session/hooks.ts';
import { getPredictionSettings } from '../../session/supervision.ts';
import { CONFIDENCE_RANGES, useRead } from './read-store.ts';

export const PAGE_SIZE = 20;
const TYPING_DEBOUNCE_MS = 120;
const EMPTY_PAGE: SearchPage = { hits: [], total: 0 };

/**
 * Returns the current page of hits. `taggedDocumentCount` is the number of documents that filters on mentions can match.
 * New predictions repeat the search only on the first page and without a selection, so that no hit disappears while the
 * user corrects it.
 */
export function useSearchPage(taggedDocumentCount: number): SearchPage & { isPending: boolean } {
  const { projectStore } = useSession();
  const { query, typeId, term, confidence, isUncertaintyQueue, offset, openedHit, selection } = useRead(
    (state) => state,
  );
  const documentCount = useProject(({ project }) => project.documents.length);
  const threshold = useProject(({ project }) => project.threshold);
  const label = useProject(({ project }) => project.types.find(({ id }) => id === typeId)?.name.trim() ?? '');
  const training = usePipelineState((state) => state.training);
  const variantIndex = useVariantIndex();
  // A string, so that the memo below compares the spellings by value.
  const joinedSpellings = term.trim() ? variantIndex.getGroup(term).join('\n') : '';
  const hasMentionFilter =
    isUncertaintyQueue || label !== '' || joinedSpellings !== '' || confidence !== 'any';
  const needsSearch = !openedHit && (hasMentionFilter || query.trim() !== '');

  const [predictionVersion, setPredictionVersion] = useState({ taggedDocumentCount, threshold, training });
  const isVersionStale =
    predictionVersion.taggedDocumentCount !== taggedDocumentCount ||
    predictionVersion.threshold !== threshold ||
    predictionVersion.training !== training;
  if (isVersionStale && hasMentionFilter && !selection && offset === 0)
    setPredictionVersion({ taggedDocumentCount, threshold, training });

  const { filter, searchId } = useMemo(() => {
    const filter: SearchFilter = {
      query,
      label,
      terms: joinedSpellings ? joinedSpellings.split('\n') : [],
      scoreRange: CONFIDENCE_RANGES[confidence],
      isUncertaintyQueue,
    };
    return { filter, predictionVersion, searchId: crypto.randomUUID() };
  }, [query, label, joinedSpellings, confidence, isUncertaintyQueue, predictionVersion]);
  // The key omits the settings, because `searchId` identifies one result list, which corrections must not change.
  const { data: searchPage = EMPTY_PAGE, isPending } = usePipelineQuery(
    ['search', searchId, offset],
    needsSearch
      ? async (pipeline) => {
          const settings = getPredictionSettings(projectStore.project);
          return settings && pipeline.search(settings, { filter, searchId, offset, count: PAGE_SIZE });
        }
      : undefined,
    query || term ? TYPING_DEBOUNCE_MS : 0,
  );
  const unfilteredPage = useMemo((): SearchPage => {
    if (openedHit) return { hits: [openedHit], total: 1 };
    const hitCount = Math.min(PAGE_SIZE, documentCount - offset);
    return { hits: range(hitCount).map((i) => ({ index: offset + i })), total: documentCount };
  }, [openedHit, documentCount, offset]);
  return { ...(needsSearch ? searchPage : unfilteredPage), isPending };
}
