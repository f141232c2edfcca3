import type { Range } from '../../text/document.ts';

/** Selects documents or mentions. An empty or absent field does not filter. */
export interface SearchFilter {
  /** Text to search for in each document's text and id. */
  query: string;
  /** The name of the mentions' type. */
  label: string;
  /** The spellings of one term. They are compared case-insensitively. */
  terms: readonly string[];
  /** The inclusive bounds of the mentions' score. */
  scoreRange?: readonly [min: number, max: number];
  /** If true, the hits are the lowest-scoring mentions, one for each term, instead of documents. */
  isUncertaintyQueue: boolean;
}

export interface SearchHit {
  /** The document's index in the project. */
  index: number;
  /** The first range of the document that matches the filter. Absent if the filter selects no range. */
  match?: Range;
  /** The range to display. If it is absent, the whole document is displayed. */
  passage?: Range;
}

export interface SearchPage {
  hits: SearchHit[];
  /** The number of hits on all pages. */
  total: number;
}

export interface MentionCounts {
  /** By type name, the number of mentions in the text that is tagged so far. */
  counts: Map<string, number>;
  taggedDocumentCount: number;
}
