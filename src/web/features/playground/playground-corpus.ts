import type { PipelineEvent, PredictionSettings } from '../../../nlp/pipeline.ts';
import type { ModelName } from '../../../project/model.ts';
import { EMPTY_PROJECT } from '../../../project/project.ts';
import type { Span } from '../../../text/document.ts';
import { fetchSampleFiles, fetchSampleGoldSpans } from '../../session/sample.ts';
import type { Session, SessionServices } from '../../session/session.ts';
import { getPredictionSettings } from '../../session/supervision.ts';
import { importFilesInWorker } from '../../workers/import-client.ts';
import type { PipelineApi } from '../../workers/pipeline-protocol.ts';

const SAMPLE_TEXT = `Since the update to 4.7.1, Thunderbird freezes on my ThinkPad under Fedora when I drag the slider.
The Kotlin service that writes YAML and Parquet files to MariaDB was fine until we upgraded Spring Boot.
Anna in Lisbon sees the same on Tuesday mornings, in Safari on an iPad.`;
/** In characters. It limits the excerpt of the project's first non-empty document. */
const MAX_INITIAL_TEXT_LENGTH = 500;
const PROJECT_STOPPED_MESSAGE = 'The work on your documents has stopped.';

/** A prepared pipeline, with the settings and the text that the playground starts from. */
export interface PlaygroundCorpus {
  settings: PredictionSettings;
  initialText: string;
  /** The spans of each document, labeled with type ids. Without them, scores come from the test documents. */
  goldSpans?: Span[][];
  /** Makes one pipeline call. It rejects if the pipeline fails. */
  query: <T>(call: (pipeline: PipelineApi) => Promise<T>) => Promise<T>;
}

export interface LoadProgress {
  label: string;
  /** From 0 to 1. Undefined until the current step has progressed. */
  fraction?: number;
}

export function hasGoldLabels({ goldSpans, settings: { testDocumentKeys = [] } }: PlaygroundCorpus): boolean {
  return goldSpans !== undefined || testDocumentKeys.length > 0;
}

/** Prepares the sample on a separate pipeline, which stores nothing and is closed when `signal` is aborted. */
export async function loadSampleCorpus(
  startPipeline: SessionServices['startPipeline'],
  model: ModelName,
  signal: AbortSignal,
  onProgress: (progress: LoadProgress) => void,
): Promise<PlaygroundCorpus> {
  const [files, goldSpans] = await Promise.all([fetchSampleFiles(), fetchSampleGoldSpans()]);
  const { documents, types } = await importFilesInWorker(
    files.map((file) => ({ file, name: file.name })),
    {},
    signal,
    () => undefined,
  );
  signal.throwIfAborted();
  const client = startPipeline({ documents, model });
  signal.addEventListener('abort', () => client.close());
  const onEvent = (event: PipelineEvent): void => {
    if (event.kind === 'progress')
      onProgress({ label: event.label, fraction: event.done / event.total || undefined });
  };
  await client.bind({ signal, onEvent }).prepare();
  const { decisions, groups, corrections, testDocumentKeys, threshold } = EMPTY_PROJECT;
  return {
    settings: { types, decisions, groups, corrections, testDocumentKeys, threshold },
    initialText: SAMPLE_TEXT,
    goldSpans,
    query: (call) => call(client.bind({ signal })),
  };
}

/** Prepares the open project's pipeline as a foreground task. It rejects if the task fails or is cancelled. */
export async function loadProjectCorpus({ scheduler, projectStore }: Session): Promise<PlaygroundCorpus> {
  const isPrepared = await scheduler.run({ call: (pipeline) => pipeline.prepare().then(() => true) });
  const settings = getPredictionSettings(projectStore.project);
  if (!isPrepared || !settings) throw new Error(PROJECT_STOPPED_MESSAGE);
  const { text } = projectStore.project.documents.find((document) => document.text.trim())!;
  return {
    settings,
    initialText:
      text.length > MAX_INITIAL_TEXT_LENGTH
        ? text.slice(0, MAX_INITIAL_TEXT_LENGTH).replace(/\s+\S*$/, '')
        : text,
    async query(call) {
      const result = await scheduler.query(call);
      if (result === undefined) throw new Error(PROJECT_STOPPED_MESSAGE);
      return result;
    },
  };
}
