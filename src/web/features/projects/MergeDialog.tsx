import { useState, type ReactElement } from 'react';
import type { MergeChange } from '../../../project/merge.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { formatCount } from '../../ui/format-number.ts';
import { Messages } from '../../ui/Messages.tsx';
import { ConflictRow } from './ConflictRow.tsx';
import { describeAdditions, describeUnmatchedCorrections } from './describe-merge.ts';
import { useProjectFilesStore, type PendingMerge } from './project-files-store.ts';

const PAGE_SIZE = 50;

export function MergeDialog({ merge }: { merge: PendingMerge }): ReactElement {
  const projectFiles = useProjectFilesStore();
  const { base, conflicts } = merge.plan;
  // The conflicts for which the incoming side is selected.
  const [acceptedSet, setAcceptedSet] = useState<ReadonlySet<MergeChange>>(new Set());
  const [visibleCount, setVisibleCount] = useState(PAGE_SIZE);
  const typeNamesById = new Map(base.types.map(({ id, name }) => [id, name]));
  function resolveConflict(conflict: MergeChange, isAccepted: boolean): void {
    const updatedSet = new Set(acceptedSet);
    if (isAccepted) updatedSet.add(conflict);
    else updatedSet.delete(conflict);
    setAcceptedSet(updatedSet);
  }
  const acceptedConflicts = conflicts.filter((conflict) => acceptedSet.has(conflict));
  return (
    <Dialog
      title={`Merge ${merge.file.name}`}
      className="merge-dialog"
      onClose={() => projectFiles.cancelMerge()}
    >
      <p>
        {describeAdditions(merge.plan, merge.project)} {conflicts.length === 0 && 'There are no conflicts.'}
      </p>
      <Messages severity="notice" messages={describeUnmatchedCorrections(merge.plan)} />
      {conflicts.length > 0 && (
        <>
          <div className="row space-between">
            <h3>{formatCount(conflicts.length, 'conflict')}</h3>
            <span className="row">
              <button onClick={() => setAcceptedSet(new Set())}>Keep all mine</button>
              <button onClick={() => setAcceptedSet(new Set(conflicts))}>Take all theirs</button>
            </span>
          </div>
          <div className="conflicts">
            <table aria-label="Conflicts">
              <thead>
                <tr>
                  <th>About</th>
                  <th>Mine</th>
                  <th>Theirs</th>
                </tr>
              </thead>
              <tbody>
                {conflicts.slice(0, visibleCount).map((conflict, i) => (
                  <ConflictRow
                    key={i}
                    conflict={conflict}
                    typeNamesById={typeNamesById}
                    isAccepted={acceptedSet.has(conflict)}
                    onChange={(isAccepted) => resolveConflict(conflict, isAccepted)}
                  />
                ))}
              </tbody>
            </table>
            {visibleCount < conflicts.length && (
              <button onClick={() => setVisibleCount(visibleCount + PAGE_SIZE)}>Show more</button>
            )}
          </div>
        </>
      )}
      <div className="row">
        <button className="primary" onClick={() => projectFiles.confirmMerge(merge, acceptedConflicts)}>
          Merge
        </button>
        <button onClick={() => projectFiles.cancelMerge()}>Cancel</button>
        <span className="muted">
          {conflicts.length > 0 &&
            `Theirs in ${acceptedConflicts.length.toLocaleString('en')} of ${formatCount(conflicts.length, 'conflict')}. `}
          Undo takes back the whole merge.
        </span>
      </div>
    </Dialog>
  );
}
