import { createStore, useStore } from 'zustand';
import type { SearchFilter, SearchHit } from '../../../nlp/pipeline.ts';
import { isTestDocument } from '../../../project/corrections.ts';
import { markTestDocument, unmarkTestDocument } from '../../../project/mention-edits.ts';
import type { Project } from '../../../project/project.ts';
import { getDocumentKey, type Mention, type Range } from '../../../text/document.ts';
import { getTextBlocks } from '../../../text/text-blocks.ts';
import type { Session } from '../../session/session.ts';
import { createRequiredContext } from '../../ui/required-context.ts';
import { PredictionLoader } from './prediction-loader.ts';
import { getVisibleMentions } from './visible-mentions.ts';

export const CONFIDENCE_RANGES = {
  any: undefined,
  low: [0, 0.4],
  medium: [0.4, 0.7],
  high: [0.7, 1],
} as const satisfies Record<string, SearchFilter['scoreRange']>;

export type Confidence = keyof typeof CONFIDENCE_RANGES;

/** The selected range of a document, which need not be a mention. */
export interface TextSelection extends Range {
  /** An index into the hits of the current page. */
  cardIndex: number;
  documentIndex: number;
  /** The block or passage that contains `start`. */
  block: Range;
  /** The name of the type that accepting the selection assigns, if it is not a mention yet. */
  label?: string;
}

/** Determines which hits are listed. An empty string does not filter. */
export interface ListOptions {
  query: string;
  typeId: string;
  term: string;
  confidence: Confidence;
  isUncertaintyQueue: boolean;
  /** The index of the page's first hit in the whole list. */
  offset: number;
}

export interface ReadState extends ListOptions {
  /** A single hit that is displayed instead of the list. */
  openedHit?: SearchHit;
  selection?: TextSelection;
  /** The types whose mentions are not highlighted. */
  hiddenTypeIds: readonly string[];
  showsImportedSpans: boolean;
}

export const EMPTY_FILTER = {
  query: '',
  typeId: '',
  term: '',
  confidence: 'any',
} satisfies Partial<ListOptions>;

/** The Read screen's filters, page and selection. */
export class ReadStore {
  readonly store = createStore<ReadState>(() => ({
    ...EMPTY_FILTER,
    isUncertaintyQueue: false,
    offset: 0,
    hiddenTypeIds: [],
    showsImportedSpans: true,
  }));
  readonly predictionLoader: PredictionLoader;
  private readonly session: Session;

  constructor(session: Session) {
    this.session = session;
    this.predictionLoader = new PredictionLoader(session);
  }

  get project(): Project {
    return this.session.projectStore.project;
  }

  reset(): void {
    this.store.setState(this.store.getInitialState(), true);
  }

  /** Displays the list with `changes` applied, from its first page unless `changes` has an `offset`. */
  showList(changes: Partial<ListOptions>): void {
    this.store.setState({ offset: 0, openedHit: undefined, selection: undefined, ...changes });
  }

  /** Navigates to Read from any screen, and displays one document at `range`. */
  openRange(documentIndex: number, range: Range): void {
    this.store.setState({ openedHit: { index: documentIndex, match: range }, selection: undefined });
    this.session.workflow.navigate('read');
  }

  /** Returns the ranges that the card of `hit` renders: its passage, or else all blocks of its document. */
  getBlocks({ index, passage }: SearchHit): Range[] {
    return passage ? [passage] : getTextBlocks(this.project.documents[index]);
  }

  createSelection(hit: SearchHit, cardIndex: number, { start, end }: Range, label?: string): TextSelection {
    const blocks = this.getBlocks(hit);
    const block = blocks.findLast((candidate) => candidate.start <= start) ?? blocks[0];
    return { cardIndex, documentIndex: hit.index, block, start, end, label };
  }

  setSelection(selection: TextSelection | undefined): void {
    this.store.setState({ selection });
  }

  selectRange(hit: SearchHit, cardIndex: number, range: Range, label?: string): void {
    this.setSelection(this.createSelection(hit, cardIndex, range, label));
  }

  setTypeVisible(typeId: string, isVisible: boolean): void {
    this.store.setState(({ hiddenTypeIds }) => ({
      hiddenTypeIds: isVisible ? hiddenTypeIds.filter((id) => id !== typeId) : [...hiddenTypeIds, typeId],
    }));
  }

  setImportedSpansVisible(showsImportedSpans: boolean): void {
    this.store.setState({ showsImportedSpans });
  }

  /** Returns the visible mentions that overlap `block`, or undefined if no tagger is trained or the pipeline fails. */
  async fetchMentions(documentIndex: number, block: Range): Promise<Mention[] | undefined> {
    const predictions = await this.predictionLoader.fetchPredictions(documentIndex, block);
    return predictions && getVisibleMentions(this.project, documentIndex, predictions, block);
  }

  /** Marks or unmarks a test document. Marking unhides all types, and records the visible mentions as its gold labels. */
  async toggleTestDocument(documentIndex: number): Promise<void> {
    const { projectStore, scheduler } = this.session;
    const { documents } = this.project;
    const document = documents[documentIndex];
    if (isTestDocument(this.project, getDocumentKey(document)))
      return projectStore.edit((project) => unmarkTestDocument(project, document));
    this.store.setState({ hiddenTypeIds: [] });
    const saveGoldMentions = (mentions: Mention[]): void =>
      projectStore.edit((project) => markTestDocument(project, document, mentions));
    const blocks = getTextBlocks(document);
    if (blocks.length > 1) {
      await scheduler.run({
        call: (pipeline) => pipeline.predictDocument(documentIndex),
        onResult: (predictions) =>
          predictions && saveGoldMentions(getVisibleMentions(this.project, documentIndex, predictions)),
      });
    } else {
      const mentions = await this.fetchMentions(documentIndex, blocks[0]);
      if (mentions && this.project.documents === documents) saveGoldMentions(mentions);
    }
  }
}

export const [ReadContext, useReadStore] = createRequiredContext<ReadStore>('ReadContext');

export function useRead<T>(selector: (state: ReadState) => T): T {
  return useStore(useReadStore().store, selector);
}
