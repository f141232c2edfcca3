import { useState, type ReactElement } from 'react';
import { useProject, useSession } from '../../session/hooks.ts';
import { formatCount } from '../../ui/format-number.ts';
import { ClusterRow } from './ClusterRow.tsx';
import { useSnapshotQuery } from './use-snapshot-query.ts';

const MAX_VISIBLE_CLUSTERS = 12;

/** Lists clusters of untyped terms. Discovery runs again only once the user has handled every cluster. */
export function DiscoveryPanel(): ReactElement {
  const { projectStore } = useSession();
  const ignoredCount = useProject(({ project }) => project.ignored.length);
  const { data, isPending, refresh } = useSnapshotQuery('discover', (pipeline, supervision, { ignored }) =>
    pipeline.discover(supervision, { allowProvisional: true, excludedTerms: ignored }),
  );
  // Compared by identity, so that they hide nothing of a later result.
  const [handledClusters, setHandledClusters] = useState<string[][]>([]);
  const clusters = isPending ? [] : (data ?? []).filter((cluster) => !handledClusters.includes(cluster));

  function removeCluster(cluster: string[]): void {
    if (clusters.length > 1) setHandledClusters([...handledClusters, cluster]);
    else refresh();
  }

  function clearIgnoredTerms(): void {
    projectStore.edit((project) => ({ ...project, ignored: [] }));
    refresh();
  }

  return (
    <section className="card wide" aria-label="Discovery" aria-busy={isPending}>
      <h1>Discover types</h1>
      <p className="muted">
        Frequent terms that are alike, and that none of your types has. They become the new type’s seeds.
      </p>
      <div>
        {clusters.slice(0, MAX_VISIBLE_CLUSTERS).map((cluster) => (
          <ClusterRow key={cluster[0]} cluster={cluster} onDone={() => removeCluster(cluster)} />
        ))}
      </div>
      {isPending && <p className="muted">Looking for clusters…</p>}
      {!isPending && clusters.length === 0 && (
        <p className="muted">No frequent terms form a cluster. More documents may show some.</p>
      )}
      {ignoredCount > 0 && (
        <button onClick={clearIgnoredTerms}>Show {formatCount(ignoredCount, 'ignored term')} again</button>
      )}
    </section>
  );
}
