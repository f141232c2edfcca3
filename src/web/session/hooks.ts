// React bindings of the session.
import { useCallback, useMemo } from 'react';
import { useStore } from 'zustand';
import type { Completion, TermUsage } from '../../nlp/pipeline.ts';
import { buildCuratedLists, type CuratedList } from '../../project/curated-lists.ts';
import { getTermStatuses, type TermStatus } from '../../project/term-status.ts';
import { validateCorpus } from '../../project/validation.ts';
import { createVariantIndex, type VariantIndex } from '../../project/variants.ts';
import { createRequiredContext } from '../ui/required-context.ts';
import { getIdentityKey, useDebouncedQuery, type QueryResult } from '../ui/use-debounced-query.ts';
import type { PipelineApi } from '../workers/pipeline-protocol.ts';
import type { PipelineState, Training } from './pipeline-connection.ts';
import type { ProjectState } from './project-store.ts';
import type { Session } from './session.ts';
import { isSameSupervision } from './supervision.ts';
import type { Activity } from './task-scheduler.ts';
import { getTypeDisplays, type TypeDisplay } from './type-displays.ts';

export const [SessionContext, useSession] = createRequiredContext<Session>('SessionContext');

export function useProject<T>(selector: (state: ProjectState) => T): T {
  return useStore(useSession().projectStore.store, selector);
}

export function usePipelineState<T>(selector: (state: PipelineState) => T): T {
  return useStore(useSession().connection.store, selector);
}

export function useActivity(): Activity {
  return useStore(useSession().scheduler.store, ({ activity }) => activity);
}

/** Unlike `useActivity`, it does not re-render on progress. */
export function useIsWorking(): boolean {
  return useStore(useSession().scheduler.store, ({ activity }) => activity.kind === 'working');
}

/** Returns the latest training, or undefined if the supervision has changed since. */
export function useCurrentTraining(): Training | undefined {
  const training = usePipelineState((state) => state.training);
  return useProject(({ project }) => isSameSupervision(training?.supervision, project))
    ? training
    : undefined;
}

export function useVariantIndex(): VariantIndex {
  const userGroups = useProject(({ project }) => project.groups);
  const corpusGroups = usePipelineState(({ variantGroups }) => variantGroups);
  return useMemo(() => createVariantIndex(corpusGroups, userGroups), [corpusGroups, userGroups]);
}

export function useCuratedLists(): CuratedList[] {
  const project = useProject((state) => state.project);
  const corpusGroups = usePipelineState(({ variantGroups }) => variantGroups);
  return useMemo(() => buildCuratedLists(project, corpusGroups), [project, corpusGroups]);
}

export function useTypeDisplays(): TypeDisplay[] {
  return useProject(({ project }) => getTypeDisplays(project));
}

export function useTermStatuses(): Map<string, TermStatus> {
  const types = useProject(({ project }) => project.types);
  const decisions = useProject(({ project }) => project.decisions);
  return useMemo(() => getTermStatuses({ types, decisions }), [types, decisions]);
}

/** Returns undefined, and starts no pipeline, while the project has no text. */
function queryCorpus<T>(
  { projectStore, scheduler }: Session,
  call: (pipeline: PipelineApi) => Promise<T>,
  signal?: AbortSignal,
): Promise<T | undefined> {
  const hasText = validateCorpus(projectStore.project.documents).length === 0;
  return hasText ? scheduler.query(call, { signal }) : Promise.resolve(undefined);
}

/** `useDebouncedQuery` for one pipeline call. It also refetches when the documents change. */
export function usePipelineQuery<T>(
  queryKey: readonly unknown[],
  call: ((pipeline: PipelineApi) => Promise<T | undefined>) | undefined,
  delayMs?: number,
): QueryResult<T> {
  const session = useSession();
  const documents = useProject(({ project }) => project.documents);
  return useDebouncedQuery(
    [...queryKey, getIdentityKey(documents)],
    call && ((signal) => queryCorpus(session, call, signal)),
    delayMs,
  );
}

/** An empty `term` disables the query. */
export function useTermUsage(term: string, delayMs?: number): QueryResult<TermUsage> {
  return usePipelineQuery(
    ['termUsage', term],
    term ? (pipeline) => pipeline.getTermUsage(term) : undefined,
    delayMs,
  );
}

/** Returns a stable function that finds the `count` most frequent phrases with a word that starts with `prefix`. */
export function useFindCompletions(): (prefix: string, count: number) => Promise<Completion[] | undefined> {
  const session = useSession();
  return useCallback(
    (prefix, count) => queryCorpus(session, (pipeline) => pipeline.findCompletions(prefix, count)),
    [session],
  );
}
