import { createStore, useStore } from 'zustand';
import { getErrorMessage } from '../../../lib/errors.ts';
import type { PredictionSettings, QualityReport, TextPreview } from '../../../nlp/pipeline.ts';
import {
  EMPTY_HISTORY,
  pushHistory,
  redoEdit,
  undoEdit,
  type History,
  type Timeline,
} from '../../../project/history.ts';
import type { ModelName } from '../../../project/model.ts';
import { EMPTY_PROJECT, type EntityType } from '../../../project/project.ts';
import { removeTypeExamples } from '../../../project/supervision-filters.ts';
import { validateTypes } from '../../../project/validation.ts';
import type { ProjectEdit } from '../../session/project-store.ts';
import type { Session, SessionServices } from '../../session/session.ts';
import { createRequiredContext } from '../../ui/required-context.ts';
import {
  loadProjectCorpus,
  loadSampleCorpus,
  type LoadProgress,
  type PlaygroundCorpus,
} from './playground-corpus.ts';

/** The sample with one of the built-in models, or the open project. */
export type CorpusSource = ModelName | 'project';

/** The playground's editable copy of the corpus's types. It is never written to the project. */
export interface PlaygroundDraft {
  types: EntityType[];
  /** The types that are predicted zero-shot, with their seeds and other examples hidden. */
  hiddenSeedTypeIds: string[];
}

export interface PlaygroundState {
  source: CorpusSource;
  /** Undefined while the playground is closed or loading. */
  corpus?: PlaygroundCorpus;
  progress?: LoadProgress;
  errorMessage?: string;
  text: string;
  draft: PlaygroundDraft;
  /** The undo history of `draft`, which is separate from the project's. */
  history: History<PlaygroundDraft>;
}

const createDraft = (types: EntityType[]): PlaygroundDraft => ({ types, hiddenSeedTypeIds: [] });

/** Returns the settings of the corpus with the draft's types, and without the examples that the draft hides. */
export function applyDraft(
  { settings }: PlaygroundCorpus,
  { types, hiddenSeedTypeIds }: PlaygroundDraft,
): PredictionSettings {
  return { ...settings, ...removeTypeExamples({ ...settings, types }, hiddenSeedTypeIds) };
}

/** The Playground screen's corpus, text and draft of types. */
export class PlaygroundStore {
  readonly store = createStore<PlaygroundState>(() => ({
    source: 'fast',
    text: '',
    draft: createDraft([]),
    history: EMPTY_HISTORY,
  }));
  private readonly session: Session;
  private readonly startPipeline: SessionServices['startPipeline'];
  /** Aborted when the corpus is closed or replaced. */
  private corpusController = new AbortController();

  constructor(session: Session, startPipeline: SessionServices['startPipeline']) {
    this.session = session;
    this.startPipeline = startPipeline;
  }

  /** True while there is neither a corpus nor an error, which includes while the playground is closed. */
  get isLoading(): boolean {
    const { corpus, errorMessage } = this.store.getState();
    return !corpus && !errorMessage;
  }

  private get timeline(): Timeline<PlaygroundDraft> {
    const { draft, history } = this.store.getState();
    return { project: draft, history };
  }

  /** Loads the corpus of `source`. The draft and the text are preserved if both it and the previous source are the sample. */
  async open(source: CorpusSource): Promise<void> {
    const previous = this.store.getState();
    const preservesDraft =
      previous.draft.types.length > 0 && source !== 'project' && previous.source !== 'project';
    this.close();
    this.corpusController = new AbortController();
    this.store.setState({ source, ...(!preservesDraft && { draft: createDraft([]) }) });
    const corpus = await this.runGuarded((signal) =>
      source === 'project'
        ? loadProjectCorpus(this.session)
        : loadSampleCorpus(this.startPipeline, source, signal, (progress) =>
            this.store.setState({ progress }),
          ),
    );
    if (!corpus) return;
    this.store.setState({
      corpus,
      ...(!preservesDraft && {
        text: corpus.initialText,
        draft: createDraft(corpus.settings.types),
        history: EMPTY_HISTORY,
      }),
    });
  }

  /** Discards the corpus, and terminates the sample's pipeline. */
  close(): void {
    this.corpusController.abort();
    this.store.setState({ corpus: undefined, progress: undefined, errorMessage: undefined });
  }

  setText(text: string): void {
    this.store.setState({ text });
  }

  setSeedsHidden(typeId: string, isHidden: boolean): void {
    const typeIds = this.store.getState().draft.hiddenSeedTypeIds;
    this.editDraft({
      hiddenSeedTypeIds: isHidden ? [...typeIds, typeId] : typeIds.filter((id) => id !== typeId),
    });
  }

  /** Applies `change` to the draft's types only if the resulting types are valid. Returns the validation errors. */
  editTypes(change: ProjectEdit): string[] {
    const { types } = change({ ...EMPTY_PROJECT, types: this.store.getState().draft.types });
    const errors = validateTypes(types);
    if (errors.length === 0) this.editDraft({ types });
    return errors;
  }

  /** Restores the corpus's types, as one undo step, and its initial text. */
  resetDraft(): void {
    const { corpus } = this.store.getState();
    if (!corpus) return;
    this.editDraft(createDraft(corpus.settings.types));
    this.setText(corpus.initialText);
  }

  undo(): void {
    this.commitTimeline(undoEdit(this.timeline));
  }

  redo(): void {
    this.commitTimeline(redoEdit(this.timeline));
  }

  /** Tags `text`. Returns undefined if the pipeline fails or `corpus` is closed. */
  previewText(
    corpus: PlaygroundCorpus,
    settings: PredictionSettings,
    text: string,
  ): Promise<TextPreview | undefined> {
    return this.runGuarded(() => corpus.query((pipeline) => pipeline.previewText(settings, text)));
  }

  /** Scores `draft` against the gold labels of `corpus`. Returns undefined if the pipeline fails or `corpus` is closed. */
  evaluateDraft(corpus: PlaygroundCorpus, draft: PlaygroundDraft): Promise<QualityReport | undefined> {
    const settings = applyDraft(corpus, draft);
    // Gold spans are labeled with type ids, so they still apply to a renamed type.
    const typeNames = new Map(settings.types.map(({ id, name }) => [id, name.trim()]));
    const goldSpans = corpus.goldSpans?.map((spans) =>
      spans.map((span) => ({ ...span, label: typeNames.get(span.label) ?? '' })),
    );
    return this.runGuarded(() => corpus.query((pipeline) => pipeline.evaluate(settings, goldSpans)));
  }

  private editDraft(changes: Partial<PlaygroundDraft>): void {
    this.commitTimeline(pushHistory(this.timeline, { ...this.store.getState().draft, ...changes }));
  }

  private commitTimeline(timeline: Timeline<PlaygroundDraft> | undefined): void {
    if (timeline) this.store.setState({ draft: timeline.project, history: timeline.history });
  }

  /** Records a rejection of `action` in `errorMessage`. Once the corpus is closed, its result or rejection is ignored. */
  private async runGuarded<T>(action: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
    const { signal } = this.corpusController;
    try {
      const result = await action(signal);
      return signal.aborted ? undefined : result;
    } catch (error) {
      if (!signal.aborted) this.store.setState({ errorMessage: getErrorMessage(error) });
      return undefined;
    }
  }
}

export const [PlaygroundContext, usePlaygroundStore] =
  createRequiredContext<PlaygroundStore>('PlaygroundContext');

export function usePlayground<T>(selector: (state: PlaygroundState) => T): T {
  return useStore(usePlaygroundStore().store, selector);
}
