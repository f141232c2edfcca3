import type { ReactElement } from 'react';

interface Props {
  title: string;
  description: string;
  /** Training loss per epoch, starting at epoch 0. */
  training: readonly number[];
  /** Validation loss per epoch, starting at epoch 0. Empty if there is no validation set. */
  heldOut: readonly number[];
}

const [WIDTH, HEIGHT, PLOT_LEFT, PLOT_TOP, PLOT_BOTTOM] = [440, 190, 44, 10, 166];

export function LossChart({ title, description, training, heldOut }: Props): ReactElement {
  const maxEpoch = Math.max(training.length, heldOut.length) - 1;
  const maxLoss = Math.max(...training, ...heldOut) || 1;
  const scaleX = (epoch: number): number => PLOT_LEFT + ((WIDTH - PLOT_LEFT - 12) * epoch) / maxEpoch;
  const scaleY = (loss: number): number => PLOT_BOTTOM - ((PLOT_BOTTOM - PLOT_TOP) * loss) / maxLoss;
  const formatPoints = (losses: readonly number[]): string =>
    losses.map((loss, epoch) => `${scaleX(epoch)},${scaleY(loss)}`).join(' ');
  const lastEpoch = training.length - 1;
  const summary = `Loss ${training[0].toFixed(3)} → ${training[lastEpoch].toFixed(3)} by epoch ${lastEpoch}`;
  return (
    <figure className="card chart">
      <h2>{title}</h2>
      <p className="muted">{description}</p>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={`${title}: ${summary}`}>
        {[0, maxLoss / 2, maxLoss].map((loss) => (
          <g key={loss}>
            <line className="grid" x1={PLOT_LEFT} x2={scaleX(maxEpoch)} y1={scaleY(loss)} y2={scaleY(loss)} />
            <text x={PLOT_LEFT - 6} y={scaleY(loss) + 4} textAnchor="end">
              {loss.toPrecision(loss ? 2 : 1)}
            </text>
          </g>
        ))}
        <text x={PLOT_LEFT} y={HEIGHT - 6}>
          epoch 0
        </text>
        <text x={scaleX(maxEpoch)} y={HEIGHT - 6} textAnchor="end">
          {maxEpoch}
        </text>
        <polyline className="held-out" points={formatPoints(heldOut)} />
        <polyline points={formatPoints(training)} />
        <circle cx={scaleX(lastEpoch)} cy={scaleY(training[lastEpoch])} r={3.5} />
      </svg>
      <figcaption>
        {summary}.
        {heldOut.length > 0 && (
          <span className="muted"> Dashed: held-out terms, which chose where to stop.</span>
        )}
      </figcaption>
    </figure>
  );
}
