import type { Project, Suggestion, Supervision } from '../project/project.ts';
import type { VariantGroup } from '../project/variants.ts';
import type { Context, Doc } from '../text/document.ts';
import type { Encoder } from './encoder/encoder.ts';
import type { VectorStore } from './encoder/vector-store.ts';
import type { RankerName } from './expansion/ranker.ts';
import type { Progress } from './task.ts';
import type { TrainingReport } from './typing/training-report.ts';
import type { PretrainedWeights } from './weights/pretrained-weights.ts';

export interface Model {
  encoder: Encoder;
  weights: PretrainedWeights;
}

/** What the pipeline has derived from its corpus so far. */
export interface PipelineStatus {
  /** The groups of variants among the terms that are embedded. */
  variantGroups: VariantGroup[];
  /** Whether everything that training reads is encoded. */
  isPrepared: boolean;
}

export interface PipelineOptions {
  documents: readonly Doc[];
  /** With a promise, the corpus is indexed while the model loads. */
  model: Model | Promise<Model>;
  /** Keeps vectors between pipelines. Without it they are cached in memory only. */
  store?: VectorStore | Promise<VectorStore>;
  /** Overrides `CONFIG.pipeline.sampleWords`. */
  sampleWords?: number;
  onStatus?: (status: PipelineStatus) => void;
}

/** Progress and intermediate results of one call. */
export type PipelineEvent =
  | ({ kind: 'progress'; label: string } & Progress)
  /** The seeds of the call's supervision that never occur in the corpus. */
  | { kind: 'absentSeeds'; seeds: string[] }
  /** The first round of `startReview`. */
  | { kind: 'round'; round: Round }
  /** The active tagger is now the one for the call's supervision. */
  | { kind: 'trained'; report: TrainingReport };

/** The last parameter of every pipeline method. An aborted call keeps what it has encoded, and a later call reuses it. */
export interface PipelineTask {
  signal?: AbortSignal;
  onEvent?: (event: PipelineEvent) => void;
}

/** With a tagger, these determine which mentions are shown and exported. */
export type PredictionSettings = Supervision & Pick<Project, 'threshold'>;

export interface TermUsage {
  text: string;
  /** Occurrences in the corpus. */
  count: number;
  /** Snippets of the first occurrences. */
  contexts: Context[];
}

export type Completion = Omit<TermUsage, 'contexts'>;

export interface RankingOptions {
  /** Rank the terms that are embedded so far, instead of waiting until the corpus is encoded. */
  allowProvisional?: boolean;
  /** Terms to leave out, with their variants. */
  excludedTerms?: readonly string[];
}

export interface RoundOptions extends RankingOptions {
  /** Suggestions across all types. */
  count: number;
}

export interface Round {
  /** By type, and then by descending score. `spellings` holds the term and then its variants. */
  rows: (Suggestion & { spellings: TermUsage[] })[];
  /** Whether the ranking used only the first sentences of the sample. */
  isProvisional: boolean;
  candidateCount: number;
}

export interface ExpansionOptions {
  /** Terms for each type. */
  count: number;
  ranker: RankerName;
}
