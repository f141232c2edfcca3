import { useState } from 'react';
import type { Project, Supervision } from '../../../project/project.ts';
import { usePipelineQuery, useSession } from '../../session/hooks.ts';
import { getTermSupervision } from '../../session/supervision.ts';
import { getIdentityKey, type QueryResult } from '../../ui/use-debounced-query.ts';
import type { PipelineApi } from '../../workers/pipeline-protocol.ts';

/**
 * Runs `call` on a snapshot of the project, which is taken on mount and by each `refresh`. Edits in between do not run it
 * again. There is no data if the snapshot's types are invalid.
 */
export function useSnapshotQuery<T>(
  queryName: string,
  call: (pipeline: PipelineApi, supervision: Supervision, project: Project) => Promise<T>,
): QueryResult<T> & { refresh: () => void } {
  const { projectStore } = useSession();
  // The wrapper gives each snapshot its own identity, since a provisional result can change while the project does not.
  const [snapshot, setSnapshot] = useState({ project: projectStore.project });
  const result = usePipelineQuery([queryName, getIdentityKey(snapshot)], async (pipeline) => {
    const supervision = getTermSupervision(snapshot.project);
    return supervision && call(pipeline, supervision, snapshot.project);
  });
  return { ...result, refresh: () => setSnapshot({ project: projectStore.project }) };
}
