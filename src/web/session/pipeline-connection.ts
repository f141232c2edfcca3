import { createStore } from 'zustand';
import { getBackendName } from '../../nlp/encoder/index.ts';
import type { PipelineEvent, PipelineStatus, PipelineTask, TrainingReport } from '../../nlp/pipeline.ts';
import type { Supervision } from '../../project/project.ts';
import type {
  PipelineApi,
  PipelineClient,
  PipelineMethod,
  PipelineSetup,
} from '../workers/pipeline-protocol.ts';
import type { ProjectStore } from './project-store.ts';
import { isSameSupervision } from './supervision.ts';

export interface Training {
  report: TrainingReport;
  /** What the active tagger was trained on. */
  supervision: Supervision;
}

/** What the open pipeline has reported. None of it is stored. */
export interface PipelineState extends PipelineStatus {
  backendName?: string;
  /** Every seed, current or removed, that was found never to occur in the corpus. */
  absentSeeds: string[];
  /** A new object for each new active tagger. */
  training?: Training;
}

const INITIAL_STATE: PipelineState = {
  isPrepared: false,
  variantGroups: [],
  absentSeeds: [],
  training: undefined,
};

/** The pipeline for the open project's documents and model. It is started by the first call. */
export class PipelineConnection {
  readonly store = createStore(() => INITIAL_STATE);
  private readonly projectStore: ProjectStore;
  private readonly startPipeline: (setup: PipelineSetup) => PipelineClient;
  private client?: PipelineClient;

  constructor(projectStore: ProjectStore, startPipeline: (setup: PipelineSetup) => PipelineClient) {
    this.projectStore = projectStore;
    this.startPipeline = startPipeline;
  }

  /** The pipeline starts when a method of the result is used, so a task that makes no call loads no model. */
  bind(task: PipelineTask): PipelineApi {
    return new Proxy({} as PipelineApi, {
      get: (_, method: PipelineMethod) => this.getClient().bind(task)[method],
    });
  }

  /** Records what `event`, from a call made with `supervision`, says of the pipeline's state. */
  handleEvent(event: PipelineEvent, supervision: Supervision): void {
    if (event.kind === 'absentSeeds')
      this.store.setState(({ absentSeeds }) => ({
        absentSeeds: [...new Set([...absentSeeds, ...event.seeds])],
      }));
    if (event.kind === 'trained' && !this.isTrainedOn(supervision))
      this.store.setState({ training: { report: event.report, supervision } });
  }

  isTrainedOn(supervision: Supervision): boolean {
    return isSameSupervision(this.store.getState().training?.supervision, supervision);
  }

  /** Terminates the pipeline, and forgets what it has reported. */
  close(): void {
    this.client?.close();
    this.client = undefined;
    this.store.setState(INITIAL_STATE);
  }

  private getClient(): PipelineClient {
    const { documents, model } = this.projectStore.project;
    return (this.client ??= this.startPipeline({
      documents,
      model,
      vectorDirectory: this.projectStore.id,
      onStatus: (status) => this.store.setState(status),
      onBackend: (backend) => this.store.setState({ backendName: getBackendName(backend) }),
    }));
  }
}
