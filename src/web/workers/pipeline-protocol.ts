import type { Backend } from '../../nlp/encoder/index.ts';
import type { PipelineEvent, PipelineStatus, PipelineTask } from '../../nlp/pipeline.ts';
import type { ModelChoice } from '../../project/model.ts';
import type { Doc } from '../../text/document.ts';
import type { PipelineWithFiles } from './pipeline-with-files.ts';

export type PipelineMethod = Exclude<keyof PipelineWithFiles, 'preparation'>;

/** `Args` without a trailing `PipelineTask`. */
type WithoutTask<Args extends unknown[]> =
  Required<Args> extends [...infer Rest, infer Last] ? (PipelineTask extends Last ? Rest : Args) : Args;

/** The methods of the pipeline, with their task already bound. */
export type PipelineApi = {
  [Method in PipelineMethod]: (
    ...args: WithoutTask<Parameters<PipelineWithFiles[Method]>>
  ) => ReturnType<PipelineWithFiles[Method]>;
};

export interface PipelineClient {
  /** A call rejects if `task` is aborted before it returns, or if the pipeline fails or is closed. */
  bind: (task: PipelineTask) => PipelineApi;
  close: () => void;
}

export interface PipelineSetup {
  documents: Doc[];
  model: ModelChoice;
  /** The directory of the origin's private file system that stores the vectors. Without one, nothing is stored. */
  vectorDirectory?: string;
  onStatus?: (status: PipelineStatus) => void;
  onBackend?: (backend: Backend) => void;
}

/** From the worker to the page. */
export type WorkerMessage =
  | { kind: 'event'; callId: number; event: PipelineEvent }
  | { kind: 'status'; status: PipelineStatus }
  | { kind: 'backend'; backend: Backend };
