import { useMemo, useState, type ReactElement } from 'react';
import { sumBy } from '../../../lib/collections.ts';
import type { Scores } from '../../../nlp/pipeline.ts';
import { findDocumentByKey, type Range } from '../../../text/document.ts';
import { useProject, useSession, useTypeDisplays } from '../../session/hooks.ts';
import { formatCount, formatPercent } from '../../ui/format-number.ts';
import { TypeTag } from '../../ui/TypeTag.tsx';
import { getIdentityKey, useDebouncedQuery } from '../../ui/use-debounced-query.ts';
import { ConfusionMatrix } from './ConfusionMatrix.tsx';
import { evaluateTestDocuments } from './quality-tasks.ts';

/** With fewer gold mentions, a type's scores are dominated by sampling noise. */
const MIN_RELIABLE_GOLD_COUNT = 20;

const renderScoreCells = ({ precision, recall, f1 }: Scores): ReactElement[] =>
  [precision, recall, f1].map((score, i) => <td key={i}>{formatPercent(score)}</td>);

interface Props {
  onOpenRange: (documentIndex: number, range: Range) => void;
}

export function TestScores({ onOpenRange }: Props): ReactElement {
  const session = useSession();
  const { documents, types, decisions, groups, corrections, testDocumentKeys, threshold } = useProject(
    (state) => state.project,
  );
  const typeDisplays = useTypeDisplays();
  const testDocumentCount = useMemo(
    () => testDocumentKeys.filter((key) => findDocumentByKey(documents, key)).length,
    [testDocumentKeys, documents],
  );
  const [retryCount, setRetryCount] = useState(0);
  const supervisionKey = [types, decisions, groups, corrections, testDocumentKeys].map(getIdentityKey);
  const { data: report, isPending } = useDebouncedQuery(
    ['testScores', supervisionKey, threshold, retryCount],
    testDocumentCount > 0 ? () => evaluateTestDocuments(session) : undefined,
  );
  if (testDocumentCount === 0) {
    return (
      <section className="card" aria-label="Test documents">
        <h1>Scores on test documents</h1>
        <p className="muted">
          There are none yet. Correct a document until every mention in it is right, and tick Complete. Or add
          labelled documents under Set up, and use them as a test set. Their labels are kept out of training.
        </p>
        <div className="row">
          <button onClick={() => session.workflow.navigate('read')}>Correct documents</button>
        </div>
      </section>
    );
  }
  const rows = typeDisplays.flatMap((type) =>
    report?.types.has(type.name) ? [{ type, ...report.types.get(type.name)! }] : [],
  );
  return (
    <section className="card" aria-label="Test documents" aria-busy={isPending}>
      <h1>Scores on {formatCount(testDocumentCount, 'test document')}</h1>
      <p className="muted">
        At threshold {threshold.toFixed(2)}, from a head that has not learned from their labels. A mention is
        right if both its edges and its type are.
      </p>
      {!report ? (
        <div className="empty stack">
          <p>{isPending ? 'Marking the test documents…' : 'The measurement was stopped.'}</p>
          {!isPending && <button onClick={() => setRetryCount(retryCount + 1)}>Measure again</button>}
        </div>
      ) : (
        <div className="test-scores">
          <div className="stack">
            <table className="numeric-table" aria-label="Scores">
              <thead>
                <tr>
                  {['Type', 'Labelled', 'Precision', 'Recall', 'F1'].map((title) => (
                    <th key={title} scope="col">
                      {title}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {rows.map((row) => (
                  <tr
                    key={row.type.id}
                    className={row.goldCount < MIN_RELIABLE_GOLD_COUNT ? 'muted' : undefined}
                  >
                    <th scope="row">
                      <TypeTag type={row.type} />
                    </th>
                    <td>{row.goldCount.toLocaleString('en')}</td>
                    {row.goldCount > 0 ? renderScoreCells(row) : <td colSpan={3}>no labels</td>}
                  </tr>
                ))}
              </tbody>
              <tfoot>
                <tr>
                  <th scope="row">All labelled types</th>
                  <td>{sumBy(rows, ({ goldCount }) => goldCount).toLocaleString('en')}</td>
                  {renderScoreCells(report.overall)}
                </tr>
              </tfoot>
            </table>
            {rows.some(({ goldCount }) => goldCount < MIN_RELIABLE_GOLD_COUNT) && (
              <p className="muted hint">
                Scores from fewer than {MIN_RELIABLE_GOLD_COUNT} labelled mentions are grey, and mean little.
              </p>
            )}
          </div>
          <ConfusionMatrix cells={report.confusion} types={typeDisplays} onOpenRange={onOpenRange} />
        </div>
      )}
    </section>
  );
}
