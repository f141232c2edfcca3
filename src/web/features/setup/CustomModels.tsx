import { useEffect, type ReactElement, type ReactNode } from 'react';
import { range } from '../../../lib/collections.ts';
import {
  describeLayer,
  formatMissingModelError,
  parseCustomModelChoice,
  type CustomModelSelection,
} from '../../../project/model.ts';
import { useIsWorking, useProject } from '../../session/hooks.ts';
import type { StoredModel } from '../../storage/opfs-models.ts';
import { Messages } from '../../ui/Messages.tsx';
import { useCustomModels, useCustomModelsStore } from './custom-models-store.ts';
import './custom-models.css';

/** Spread into an input, because React's types lack the `webkitdirectory` attribute. */
const DIRECTORY_INPUT_PROPS = { webkitdirectory: '' };

function LayerPicker({
  model,
  selection,
}: {
  model: StoredModel;
  selection: CustomModelSelection;
}): ReactElement {
  const customModels = useCustomModelsStore();
  const isWorking = useIsWorking();
  const hasDocumentsAndTypes = useProject(
    ({ project }) => project.documents.length > 0 && project.types.length > 0,
  );
  const isSetByUser = selection.reason === 'user';
  return (
    <div className="layer-picker">
      <div className="row">
        <label className="row">
          Layer
          <select
            className="field"
            value={isSetByUser ? selection.layer : ''}
            onChange={({ target }) =>
              customModels.selectCustomModel(model, Number(target.value) || undefined)
            }
          >
            <option value="">From the seeds</option>
            {range(model.layers - 1).map((i) => (
              <option key={i}>{i + 1}</option>
            ))}
          </select>
        </label>
        {!isSetByUser && (
          <button
            disabled={isWorking || !hasDocumentsAndTypes}
            onClick={() => customModels.chooseLayerNow(model)}
          >
            {selection.reason === 'pending' ? 'Choose now' : 'Choose again'}
          </button>
        )}
      </div>
      <p className="muted" role="status">
        {describeLayer(selection, model.layers)}
      </p>
    </div>
  );
}

/**
 * A radio button for each custom model. `renderEstimate` renders the time estimate for `model` with the output
 * `layer`.
 */
export function CustomModelOptions({
  renderEstimate,
}: {
  renderEstimate: (model: StoredModel, layer?: number) => ReactNode;
}): ReactElement {
  const customModels = useCustomModelsStore();
  const models = useCustomModels((state) => state.models);
  const projectSelection = parseCustomModelChoice(useProject(({ project }) => project.model));
  useEffect(() => void customModels.refreshModels(), [customModels]);

  function confirmRemoval(model: StoredModel): void {
    if (confirm(`Remove "${model.name}" from this browser? Projects that use it will ask for it again.`))
      void customModels.removeModel(model);
  }

  return (
    <>
      {models?.map((model) => {
        const selection = projectSelection?.id === model.id ? projectSelection : undefined;
        return (
          <div key={model.id} className="custom-model">
            <label className="choice">
              <input
                type="radio"
                name="model"
                checked={selection !== undefined}
                onChange={() => customModels.selectCustomModel(model)}
              />
              <span>
                <strong>{model.name}</strong>{' '}
                <span className="muted">Your own, {Math.ceil(model.bytes / 2 ** 20)}&nbsp;MB.</span>
                {renderEstimate(model, selection?.layer)}
              </span>
            </label>
            <button
              className="borderless"
              aria-label={`Remove ${model.name}`}
              onClick={() => confirmRemoval(model)}
            >
              Remove
            </button>
            {selection && <LayerPicker model={model} selection={selection} />}
          </div>
        );
      })}
    </>
  );
}

export function CustomModelInput(): ReactElement {
  const customModels = useCustomModelsStore();
  const models = useCustomModels((state) => state.models);
  const conversion = useCustomModels((state) => state.conversion);
  const error = useCustomModels((state) => state.error);
  const projectSelection = parseCustomModelChoice(useProject(({ project }) => project.model));
  const missingModelNotices =
    projectSelection && models?.every(({ id }) => id !== projectSelection.id)
      ? [formatMissingModelError(projectSelection)]
      : [];
  return (
    <>
      <Messages severity="notice" messages={missingModelNotices} />
      <div className="row model-conversion">
        <label className="file-picker button">
          <input
            type="file"
            className="visually-hidden"
            {...DIRECTORY_INPUT_PROPS}
            onChange={({ target }) => {
              void customModels.addModel([...(target.files ?? [])]);
              // Reset the input, so that selecting the same directory again fires another change event.
              target.value = '';
            }}
          />
          Add your own model…
        </label>
        {conversion ? (
          <>
            <progress aria-label={`Converting ${conversion.name}`} value={conversion.fraction} />
            <button onClick={() => customModels.cancelConversion()}>Stop converting</button>
          </>
        ) : (
          <span className="muted">
            A Hugging Face folder: BERT, RoBERTa or XLM-R, in safetensors. It stays on this device.
          </span>
        )}
      </div>
      <Messages severity="error" messages={error ? [error] : []} />
    </>
  );
}
