import type { Context, Range } from '../../text/document.ts';

export interface Scores {
  precision: number;
  recall: number;
  f1: number;
}

export interface TypeQuality extends Scores {
  /** The number of gold mentions of the type. */
  goldCount: number;
}

/**
 * The ranges with the label `gold` in the annotations and `predicted` in the predictions. "" means no
 * mention.
 */
export interface ConfusionCell {
  gold: string;
  predicted: string;
  count: number;
  /** The first few ranges. `index` is the document's index in the project. */
  examples: (Range & { index: number; context: Context })[];
}

/** Exact-match scores: a mention is correct if its boundaries and its type both are. */
export interface QualityReport {
  overall: Scores;
  /** By type name. */
  types: Map<string, TypeQuality>;
  confusion: ConfusionCell[];
}
