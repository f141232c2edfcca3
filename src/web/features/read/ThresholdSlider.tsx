import type { ReactElement } from 'react';
import { MIN_SCORE } from '../../../text/document.ts';
import { useProject, useSession } from '../../session/hooks.ts';

export function ThresholdSlider(): ReactElement {
  const { projectStore } = useSession();
  const threshold = useProject(({ project }) => project.threshold);
  return (
    <div className="threshold">
      <h2>
        <label htmlFor="threshold">Threshold</label> <span className="muted">{threshold.toFixed(2)}</span>
      </h2>
      <input
        id="threshold"
        type="range"
        min={MIN_SCORE}
        max={0.95}
        step={0.05}
        value={threshold}
        onChange={({ target }) =>
          projectStore.edit((project) => ({ ...project, threshold: target.valueAsNumber }), 'threshold')
        }
      />
      <p className="row space-between muted">
        <span>Miss fewer</span>
        <span>Fewer mistakes</span>
      </p>
    </div>
  );
}
