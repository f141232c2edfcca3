import { createStore, useStore } from 'zustand';
import { createJSONStorage, persist, type PersistStorage } from 'zustand/middleware';
import { getErrorMessage } from '../../../lib/errors.ts';
import { getBackendName } from '../../../nlp/encoder/index.ts';
import { MODEL_NAMES, type ModelName } from '../../../project/model.ts';
import type { Doc } from '../../../text/document.ts';
import type { Session } from '../../session/session.ts';
import { createRequiredContext } from '../../ui/required-context.ts';
import { getModelUrl, startMeasureWorker, type MeasureClient } from '../../workers/model-client.ts';

/** `quick` times the fast model on the first backend that works. `full` times every model on every backend. */
export type Measurement = 'quick' | 'full';

const MAX_SAMPLED_DOCUMENTS = 200;
const TARGET_SAMPLE_CHARACTERS = 30_000;
const MIN_CHARACTERS_PER_DOCUMENT = 1000;
/** For one model on one backend. */
const DURATION_SECONDS: Record<Measurement, number> = { quick: 0.5, full: 2 };

/** Words per second, or the error message if the model failed on the backend. */
export type Speed = number | string;

/** It is stored in localStorage with these field names. */
export interface BackendSpeeds {
  name: string;
  speeds: Partial<Record<ModelName, Speed>>;
}

export interface DeviceState {
  /** In the order in which the encoder tries them. */
  backends: BackendSpeeds[];
  /** Undefined when none is running. */
  measurement?: Measurement;
}

/** Used until `loadStoredSpeeds`, and afterwards if the browser blocks localStorage. */
const NO_STORAGE: PersistStorage<Pick<DeviceState, 'backends'>> = {
  getItem: () => null,
  setItem: () => undefined,
  removeItem: () => undefined,
};

/** Returns the start of evenly spaced `documents`, because the number of tokens per word varies across a corpus. */
function sampleTexts(documents: readonly Doc[]): string[] {
  const stride = Math.ceil(documents.length / MAX_SAMPLED_DOCUMENTS);
  const sampledDocuments = documents.filter((_, i) => i % stride === 0);
  const maxLength = Math.max(MIN_CHARACTERS_PER_DOCUMENT, TARGET_SAMPLE_CHARACTERS / sampledDocuments.length);
  return sampledDocuments.map(({ text }) => text.slice(0, maxLength));
}

/** The throughput of the built-in models on this device. */
export class DeviceStore {
  readonly store = createStore<DeviceState>()(
    persist((): DeviceState => ({ backends: [] }), {
      name: 'seedbed-device',
      storage: NO_STORAGE,
      skipHydration: true,
      partialize: ({ backends }) => ({ backends }),
    }),
  );
  private readonly session: Session;
  /** The worker of the running measurement. */
  private client?: MeasureClient;

  constructor(session: Session) {
    this.session = session;
  }

  /** Loads the speeds from localStorage, and stores later changes there. */
  loadStoredSpeeds(): void {
    // `createJSONStorage` reads `localStorage` immediately, and returns undefined if that throws.
    this.store.persist.setOptions({ storage: createJSONStorage(() => localStorage) ?? NO_STORAGE });
    void this.store.persist.rehydrate();
  }

  /** Replaces any running measurement. Each speed is published as soon as it is measured. */
  async measureSpeeds(measurement: Measurement): Promise<void> {
    this.client?.close();
    const client = (this.client = startMeasureWorker());
    this.store.setState({ measurement });
    const texts = sampleTexts(this.session.projectStore.project.documents);
    const models: readonly ModelName[] = measurement === 'quick' ? ['fast'] : MODEL_NAMES;
    const availableBackends = await client.call((api) => api.listBackends()).catch(() => []);
    const backends = availableBackends.map((backend): BackendSpeeds => ({
      name: getBackendName(backend),
      speeds: {},
    }));
    for (const [i, backend] of availableBackends.entries()) {
      for (const model of models) {
        const speed = await client
          .call((api) =>
            api.measureSpeed(getModelUrl(model), backend, texts, texts, DURATION_SECONDS[measurement]),
          )
          .catch(getErrorMessage);
        if (this.client !== client) return;
        backends[i].speeds[model] = speed;
        this.store.setState({ backends: structuredClone(backends) });
      }
      if (measurement === 'quick' && typeof backends[i].speeds.fast === 'number') break;
    }
    if (this.client === client) this.stopMeasuring();
  }

  /** Starts a quick measurement, unless a speed is known or a measurement is running. */
  measureIfUnknown(): void {
    const { backends, measurement } = this.store.getState();
    const hasSpeed = backends.some(({ speeds }) =>
      Object.values(speeds).some((speed) => typeof speed === 'number'),
    );
    if (!hasSpeed && !measurement) void this.measureSpeeds('quick');
  }

  /** It sets no state if no measurement is running, so it can be called on every progress update. */
  stopMeasuring(): void {
    if (!this.client) return;
    this.client.close();
    this.client = undefined;
    this.store.setState({ measurement: undefined });
  }
}

export const [DeviceContext, useDeviceStore] = createRequiredContext<DeviceStore>('DeviceContext');

export function useDevice<T>(selector: (state: DeviceState) => T): T {
  return useStore(useDeviceStore().store, selector);
}
