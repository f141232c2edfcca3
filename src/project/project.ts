import { DEFAULT_THRESHOLD, type Doc, type Range } from '../text/document.ts';
import type { ModelChoice } from './model.ts';
import type { CheckedSentence } from './spot-check.ts';
import type { VariantGroup } from './variants.ts';

export interface EntityType {
  /** Does not change when the type is renamed. */
  id: string;
  name: string;
  /** Free text that supplements the name. May be empty. */
  description: string;
  seeds: string[];
  /** Regular expressions whose matches are mentions. */
  patterns?: string[];
  /** The type's color, in degrees. If absent, `assignHues` derives it from the order of the types. */
  hue?: number;
}

export type Answer = 'accept' | 'reject';

export interface Decision {
  term: string;
  typeId: string;
  answer: Answer;
  /** The 1-based number of the round in which the decision was made. */
  round?: number;
  /** The key of the document in which the decision was made. */
  document?: string;
}

/** The user's label for one span of one document: a mention of the type (`accept`), or not a mention (`reject`). */
export interface Correction extends Range {
  /** The document's key, from `getDocumentKey`. */
  document: string;
  /** The text of the span. */
  text: string;
  typeId: string;
  answer: Answer;
}

/** The user's types and all feedback on them. `decisions` are in chronological order. */
export interface Supervision {
  types: EntityType[];
  decisions: Decision[];
  /** The variant groups that the user merged or split. */
  groups?: VariantGroup[];
  corrections?: Correction[];
  /** The keys of the test documents. Their corrections list all their mentions, and are excluded from training. */
  testDocumentKeys?: string[];
}

/** A term that automatic expansion assigned to a type. */
export interface UnreviewedTerm {
  term: string;
  typeId: string;
}

/** All persistent state: the corpus, the supervision and the settings. Everything else is derived from it. */
export interface Project extends Supervision {
  groups: VariantGroup[];
  corrections: Correction[];
  testDocumentKeys: string[];
  unreviewed: UnreviewedTerm[];
  /** Terms excluded from discovery. */
  ignored: string[];
  /** Terms excluded from later rounds. */
  skipped?: string[];
  documents: Doc[];
  model: ModelChoice;
  /** The number of completed rounds. */
  rounds: number;
  /** The minimum score of a displayed or exported mention. */
  threshold: number;
  spotCheck?: CheckedSentence[];
}

export const EMPTY_PROJECT: Project = {
  documents: [],
  types: [],
  decisions: [],
  groups: [],
  corrections: [],
  testDocumentKeys: [],
  unreviewed: [],
  ignored: [],
  model: 'accurate',
  rounds: 0,
  threshold: DEFAULT_THRESHOLD,
};

export interface Expansion extends UnreviewedTerm {
  /** The other terms that a decision on `term` applies to. */
  variants: string[];
  score: number;
  /** The number of occurrences of `term` and `variants` in the corpus. */
  count: number;
}

/** A candidate term for the user to review, with its evidence. */
export interface Suggestion extends Expansion {
  /** The type's terms that are most similar to `term`. */
  nearest: string[];
  /** Context words that `term` has in common with the type's terms. */
  sharedWords: string[];
  /** The id of the second-best type, if there is another type. */
  runnerUpId?: string;
}
