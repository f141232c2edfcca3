import { useState, type CSSProperties, type ReactElement } from 'react';
import type { ConfusionCell } from '../../../nlp/pipeline.ts';
import type { Range } from '../../../text/document.ts';
import type { TypeDisplay } from '../../session/type-displays.ts';
import { ContextLine } from '../../ui/ContextLine.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { formatCount } from '../../ui/format-number.ts';
import { getTypeColorStyle } from '../../ui/type-color.ts';

function describeCell({ gold, predicted, count }: ConfusionCell): string {
  const outcome = !predicted
    ? `${gold}, missed`
    : !gold
      ? `not labelled, marked as ${predicted}`
      : `${gold}, marked as ${predicted}`;
  return `${formatCount(count, 'mention')}: ${outcome}`;
}

interface Props {
  cells: ConfusionCell[];
  types: TypeDisplay[];
  onOpenRange: (documentIndex: number, range: Range) => void;
}

export function ConfusionMatrix({ cells, types, onOpenRange }: Props): ReactElement {
  const [selectedCell, setSelectedCell] = useState<ConfusionCell>();
  // The empty label means no mention.
  const labels = [
    ...types
      .map(({ name }) => name)
      .filter((name) => cells.some(({ gold, predicted }) => gold === name || predicted === name)),
    '',
  ];
  const maxCount = Math.max(...cells.map(({ count }) => count));
  return (
    <div className="confusion" role="group" aria-label="Confusion" tabIndex={0}>
      <table aria-label="Confusion matrix">
        <thead>
          <tr>
            <th scope="col" className="caption">
              Rows: labels
              <br />
              Columns: predictions
              <br />
              Click a count for examples
            </th>
            {labels.map((label) => (
              <th key={label} scope="col">
                <span>{label || 'missed'}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {labels.map((gold) => (
            <tr key={gold}>
              <th scope="row">{gold || 'not labelled'}</th>
              {labels.map((predicted) => {
                const cell = cells.find(
                  (candidate) => candidate.gold === gold && candidate.predicted === predicted,
                );
                return (
                  <td key={predicted}>
                    {cell && (
                      <button
                        className={gold === predicted ? 'correct' : 'wrong'}
                        style={
                          { '--intensity': `${8 + 32 * Math.sqrt(cell.count / maxCount)}%` } as CSSProperties
                        }
                        aria-label={describeCell(cell)}
                        onClick={() => setSelectedCell(cell)}
                      >
                        {cell.count}
                      </button>
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      {selectedCell && (
        <Dialog title={describeCell(selectedCell)} onClose={() => setSelectedCell(undefined)}>
          <p className="muted">
            {selectedCell.count > selectedCell.examples.length &&
              `The first ${selectedCell.examples.length}. `}
            Click one to open its document.
          </p>
          <ul
            className="results examples"
            style={getTypeColorStyle(
              types.find(({ name }) => name === (selectedCell.gold || selectedCell.predicted)) ?? types[0],
            )}
          >
            {selectedCell.examples.map(({ index, start, end, context }, i) => (
              <li key={i}>
                <button onClick={() => onOpenRange(index, { start, end })}>
                  <ContextLine {...context} />
                </button>
              </li>
            ))}
          </ul>
        </Dialog>
      )}
    </div>
  );
}
