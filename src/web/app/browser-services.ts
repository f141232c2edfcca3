import { formatMissingModelError } from '../../project/model.ts';
import type { SessionServices } from '../session/session.ts';
import { LockedProject } from '../storage/locked-project.ts';
import { listModels } from '../storage/opfs-models.ts';
import { evictVectors } from '../storage/opfs-vector-store.ts';
import { listProjects } from '../storage/project-list.ts';
import { getTabProjectId, setTabProjectId } from '../storage/tab-project.ts';
import { chooseLayerInWorker } from '../workers/model-client.ts';
import { startPipelineWorker } from '../workers/pipeline-client.ts';
import { saveFile } from './save-file.ts';

export const BROWSER_SERVICES: SessionServices = {
  storage: {
    listProjects,
    lockProject: (metadata, signal, onWait) => LockedProject.open(metadata, signal, onWait),
    deleteVectors: evictVectors,
    getTabProjectId,
    setTabProjectId,
    requestPersistence: async () => (await navigator.storage?.persist?.().catch(() => false)) ?? false,
  },
  startPipeline: startPipelineWorker,
  async chooseLayer(selection, { documents, types }, onProgress, signal) {
    const model = (await listModels().catch(() => [])).find(({ id }) => id === selection.id);
    if (!model) throw new Error(formatMissingModelError(selection));
    return chooseLayerInWorker(model, documents, types, onProgress, signal);
  },
  saveFile,
};
