import { useEffect, type ReactElement, type ReactNode } from 'react';
import type { CorpusSize } from '../../../project/limits.ts';
import { getDefaultLayer, isModelName, MODEL_NAMES, type ModelName } from '../../../project/model.ts';
import { useIsWorking, useProject } from '../../session/hooks.ts';
import { formatDuration } from '../../ui/format-duration.ts';
import { useCustomModelsStore } from './custom-models-store.ts';
import { CustomModelInput, CustomModelOptions } from './CustomModels.tsx';
import { useDevice, useDeviceStore, type BackendSpeeds } from './device-store.ts';
import { DevicePanel } from './DevicePanel.tsx';
import { MODEL_TITLES } from './model-titles.ts';
import { estimateTime, type ModelShape } from './time-estimate.ts';
import { useCorpusSize } from './use-corpus-summary.ts';

const MODEL_DESCRIPTIONS: Record<ModelName, string> = {
  accurate: 'RoBERTa. Better types, above all for those with only a name.',
  fast: 'MiniLM. About a third of the wait.',
};

/**
 * Uses the first of `backends` that has a measured speed and on which `model` has not failed. Returns undefined if
 * there is none.
 */
function describeEstimatedTime(
  size: CorpusSize,
  model: ModelName | ModelShape,
  backends: readonly BackendSpeeds[],
): string | undefined {
  for (const { speeds } of backends) {
    const measuredSpeeds = Object.entries(speeds).filter(([, speed]) => typeof speed === 'number');
    if (measuredSpeeds.length === 0 || (isModelName(model) && typeof speeds[model] === 'string')) continue;
    const { preparationSeconds, backgroundSeconds } = estimateTime(
      size,
      model,
      Object.fromEntries(measuredSpeeds),
    );
    return `About ${formatDuration(preparationSeconds)} on this device${backgroundSeconds >= 1 ? `, then ${formatDuration(backgroundSeconds)} in the background` : ''}.`;
  }
  return undefined;
}

export function ModelPanel(): ReactElement {
  const device = useDeviceStore();
  const customModels = useCustomModelsStore();
  const selectedModel = useProject(({ project }) => project.model);
  const size = useCorpusSize();
  const { backends, measurement } = useDevice((state) => state);
  const hasText = size !== undefined && size.wordCount > 0;
  const isWorking = useIsWorking();
  useEffect(() => {
    if (hasText && !isWorking) device.measureIfUnknown();
  }, [device, hasText, isWorking]);
  const renderEstimate = (model: ModelName | ModelShape): ReactNode =>
    hasText && (
      <span className="estimate">
        {describeEstimatedTime(size, model, backends) ?? (measurement && 'Timing this device…')}
      </span>
    );
  return (
    <section className="card">
      <h2>Model</h2>
      <div className="choices" role="radiogroup" aria-label="Model">
        {MODEL_NAMES.map((model) => (
          <label key={model} className="choice">
            <input
              type="radio"
              name="model"
              checked={model === selectedModel}
              onChange={() => customModels.selectModel(model)}
            />
            <strong>{MODEL_TITLES[model]}</strong>
            <span>
              <span className="muted">{MODEL_DESCRIPTIONS[model]}</span>
              {renderEstimate(model)}
            </span>
          </label>
        ))}
        <CustomModelOptions
          renderEstimate={({ dimensions, layers }, layer = getDefaultLayer(layers)) =>
            renderEstimate({ dimensions, layer })
          }
        />
      </div>
      <CustomModelInput />
      <DevicePanel />
    </section>
  );
}
