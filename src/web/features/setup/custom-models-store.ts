import { createStore, useStore } from 'zustand';
import { compareText } from '../../../lib/collections.ts';
import { getErrorMessage } from '../../../lib/errors.ts';
import {
  formatModelChoice,
  getDefaultLayer,
  parseCustomModelChoice,
  type CustomModel,
  type ModelChoice,
} from '../../../project/model.ts';
import type { Session } from '../../session/session.ts';
import {
  listModels,
  removeIncompleteModels,
  removeModel,
  type StoredModel,
} from '../../storage/opfs-models.ts';
import { createRequiredContext } from '../../ui/required-context.ts';
import { convertModelInWorker } from '../../workers/model-client.ts';

export interface CustomModelsState {
  /** The models in this browser, which all projects share, sorted by name. Undefined until `refreshModels` resolves. */
  models?: StoredModel[];
  /** The running conversion. `fraction` is its progress from 0 to 1, once that is known. */
  conversion?: { name: string; fraction?: number };
  /** Why the last conversion or removal failed. */
  error?: string;
}

function describeConversionError(error: unknown): string {
  const { name } = error as Error;
  if (name === 'QuotaExceededError')
    return 'This browser has no room for it. Free some disk space, or remove a model.';
  if (name === 'SecurityError') return 'This window may not store files. Use one that is not private.';
  return getErrorMessage(error);
}

/** The models that the user has supplied, and the selection of the project's model. */
export class CustomModelsStore {
  readonly store = createStore<CustomModelsState>(() => ({}));
  private readonly session: Session;
  private conversionController = new AbortController();

  constructor(session: Session) {
    this.session = session;
  }

  async refreshModels(): Promise<void> {
    // A private window may have no origin private file system.
    const models = await listModels().catch(() => []);
    this.store.setState({ models: models.sort((a, b) => compareText(a.name, b.name)) });
    removeIncompleteModels().catch(() => undefined);
  }

  selectModel(model: ModelChoice): void {
    this.session.projectStore.edit((project) => (project.model === model ? project : { ...project, model }));
  }

  /** Without `layer`, the next foreground task chooses one from the seeds. */
  selectCustomModel({ id, name, layers }: CustomModel, layer?: number): void {
    this.selectModel(
      formatModelChoice({
        id,
        name,
        layer: layer ?? getDefaultLayer(layers),
        reason: layer ? 'user' : 'pending',
      }),
    );
  }

  /** Selects `model`, and chooses its layer from the seeds immediately. */
  chooseLayerNow(model: CustomModel): void {
    this.selectCustomModel(model);
    // Every task first resolves a pending layer, so an empty one suffices.
    void this.session.scheduler.run({ call: () => undefined });
  }

  /** Converts the checkpoint in `files`, which come from a directory input, and selects it as the project's model. */
  async addModel(files: readonly File[]): Promise<void> {
    if (files.length === 0) return;
    const { projectStore } = this.session;
    const projectId = projectStore.id;
    this.conversionController.abort();
    const { signal } = (this.conversionController = new AbortController());
    const [name] = files[0].webkitRelativePath.split('/');
    const filesByPath = new Map(files.map((file) => [file.webkitRelativePath.slice(name.length + 1), file]));
    const reportProgress = (fraction: number): void => {
      if (!signal.aborted) this.store.setState({ conversion: { name, fraction } });
    };
    this.store.setState({ conversion: { name }, error: undefined });
    try {
      const model = await convertModelInWorker(name, filesByPath, reportProgress, signal);
      await this.refreshModels();
      // A project that already refers to this model keeps its layer.
      if (
        projectStore.id === projectId &&
        parseCustomModelChoice(projectStore.project.model)?.id !== model.id
      )
        this.selectCustomModel(model);
    } catch (error) {
      if (!signal.aborted)
        this.store.setState({
          error: `The model "${name}" cannot be used. ${describeConversionError(error)}`,
        });
      await this.refreshModels();
    } finally {
      if (!signal.aborted) this.store.setState({ conversion: undefined });
    }
  }

  cancelConversion(): void {
    this.conversionController.abort();
    this.store.setState({ conversion: undefined });
  }

  /** Projects keep their reference to the model, and work again once it is added again. */
  async removeModel({ id, name }: CustomModel): Promise<void> {
    try {
      await removeModel(id);
      this.store.setState({ error: undefined });
    } catch (error) {
      this.store.setState({ error: `The model "${name}" could not be removed: ${getErrorMessage(error)}` });
    }
    await this.refreshModels();
  }
}

export const [CustomModelsContext, useCustomModelsStore] =
  createRequiredContext<CustomModelsStore>('CustomModelsContext');

export function useCustomModels<T>(selector: (state: CustomModelsState) => T): T {
  return useStore(useCustomModelsStore().store, selector);
}
