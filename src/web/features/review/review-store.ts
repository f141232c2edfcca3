import { LRUCache } from 'lru-cache';
import { createStore, useStore } from 'zustand';
import type { Round, RoundOptions } from '../../../nlp/pipeline.ts';
import type { Project, Supervision } from '../../../project/project.ts';
import { findDecision, skipTerms } from '../../../project/review-edits.ts';
import type { Session } from '../../session/session.ts';
import { getTermSupervision, isSameTermSupervision } from '../../session/supervision.ts';
import { createRequiredContext } from '../../ui/required-context.ts';
import { countFixedRows, sortByType } from './round-order.ts';

export const ROUND_SIZES = [20, 100, 500];
const MAX_CACHED_ROUNDS = 20;

export type RoundRow = Round['rows'][number];

export interface OpenRound extends Round {
  /** What the round was last ranked with. */
  supervision: Supervision;
  /** From 1. */
  number: number;
}

export interface ReviewState {
  round?: OpenRound;
  /** An index into `round.rows`. */
  selectedIndex: number;
  /** Whether re-ranking is suspended, as it is while the rows are sorted, filtered or checked. */
  isOrderLocked: boolean;
  /** Whether a whole new round is being ranked. */
  isRanking: boolean;
  roundSize: number;
}

const NO_ROUND = { round: undefined, selectedIndex: 0, isOrderLocked: false, isRanking: false };

const getTypeIds = ({ types }: Supervision): string[] => types.map(({ id }) => id);

/** Returns the decision on `row`, or else whether it is skipped. */
function getRowOutcome(project: Project, row: RoundRow): object | boolean {
  return findDecision(project, row) ?? project.skipped?.includes(row.term) ?? false;
}

/** The open round of suggestions. After each decision, the rows below the user's position are ranked again. */
export class ReviewStore {
  readonly store = createStore<ReviewState>(() => ({ ...NO_ROUND, roundSize: ROUND_SIZES[0] }));
  private readonly session: Session;
  /** The rounds that the user has left, by number, for an undo or a redo that returns to one. */
  private readonly cachedRounds = new LRUCache<number, Pick<ReviewState, 'round' | 'selectedIndex'>>({
    max: MAX_CACHED_ROUNDS,
  });
  private hoveredIndex = -1;
  private isReranking = false;

  constructor(session: Session) {
    this.session = session;
  }

  private get project(): Project {
    return this.session.projectStore.project;
  }

  /** Shows a first round as early as possible, and encodes the corpus while the user reviews it. */
  start(): void {
    const { round } = this.store.getState();
    if (round && round.supervision.types !== this.project.types) void this.refreshRound();
    let supervision: Supervision;
    void this.session.scheduler.run({
      call: (pipeline, { types, decisions, groups }) => {
        supervision = { types, decisions, groups };
        return pipeline.startReview(
          supervision,
          this.store.getState().round ? undefined : this.getRoundOptions(),
        );
      },
      onEvent: (event) => {
        if (event.kind !== 'round') return;
        // The user may have edited the types in Set up while the model loaded.
        if (supervision.types !== this.project.types) return void this.refreshRound();
        this.showRound(event.round, supervision);
        void this.rerank();
      },
      onResult: () => this.rerank(),
    });
  }

  /** Finishes the round. Terms without a decision are not suggested again until `clearSkippedTerms`. */
  finishRound(): void {
    const { round, isRanking } = this.store.getState();
    if (!round || isRanking) return;
    this.cacheRound();
    const undecided = round.rows.filter((row) => !findDecision(this.project, row)).map(({ term }) => term);
    this.store.setState({ isRanking: true });
    this.session.projectStore.edit((project) => ({
      ...skipTerms(project, undecided),
      rounds: project.rounds + 1,
    }));
    void this.refreshRound();
  }

  clearSkippedTerms(): void {
    this.session.projectStore.edit((project) => ({ ...project, skipped: [] }));
    void this.refreshRound();
  }

  /** Replaces the unreviewed terms with up to `count` for each type that has terms. */
  async expandAutomatically(count: number): Promise<void> {
    const { scheduler, projectStore } = this.session;
    await scheduler.run({
      waitsForPreparation: true,
      call: (pipeline, { types, decisions, groups }) =>
        pipeline.expand({ types, decisions, groups }, { count, ranker: 'nese' }),
      onResult: (expansions) =>
        projectStore.edit((project) => ({
          ...project,
          unreviewed: expansions.map(({ term, typeId }) => ({ term, typeId })),
        })),
    });
  }

  setRoundSize(roundSize: number): void {
    this.store.setState({ roundSize });
    void this.refreshRound();
  }

  setOrderLocked(isOrderLocked: boolean): void {
    this.store.setState({ isOrderLocked });
    void this.rerank();
  }

  selectRow(selectedIndex: number): void {
    this.store.setState({ selectedIndex });
  }

  /** `index` is -1 when the pointer is over no row. */
  setHoveredRow(index: number): void {
    this.hoveredIndex = index;
  }

  handleProjectChange(): void {
    const { round, isRanking } = this.store.getState();
    const number = this.project.rounds + 1;
    if (round && !isRanking && round.number !== number) {
      this.cacheRound();
      const cached = this.cachedRounds.get(number);
      if (cached) this.store.setState(cached);
      else void this.refreshRound();
    }
    void this.rerank();
  }

  /** Selects the first row that the undo or redo changed. */
  handleUndoOrRedo(before: Project, after: Project): void {
    const { round } = this.store.getState();
    if (!round || before.rounds !== after.rounds) return;
    const index = round.rows.findIndex((row) => getRowOutcome(before, row) !== getRowOutcome(after, row));
    if (index >= 0) this.selectRow(index);
  }

  handlePipelineReset(): void {
    this.cachedRounds.clear();
    this.store.setState(NO_ROUND);
  }

  /** Returns the options for the rows that follow `fixedRows`. */
  private getRoundOptions(fixedRows: readonly RoundRow[] = []): RoundOptions {
    return {
      count: Math.max(0, this.store.getState().roundSize - fixedRows.length),
      excludedTerms: [...(this.project.skipped ?? []), ...fixedRows.map(({ term }) => term)],
      allowProvisional: true,
    };
  }

  private suggest(supervision: Supervision, fixedRows?: readonly RoundRow[]): Promise<Round | undefined> {
    return this.session.scheduler.query((pipeline) =>
      pipeline.suggest(supervision, this.getRoundOptions(fixedRows)),
    );
  }

  private showRound(round: Round, supervision: Supervision): void {
    const rows = sortByType(round.rows, getTypeIds(supervision));
    this.store.setState({
      round: { ...round, rows, supervision, number: this.project.rounds + 1 },
      selectedIndex: 0,
    });
  }

  private cacheRound(): void {
    const { round, selectedIndex } = this.store.getState();
    if (round) this.cachedRounds.set(round.number, { round, selectedIndex });
  }

  private async refreshRound(): Promise<void> {
    this.store.setState({ isRanking: true });
    const supervision = getTermSupervision(this.project);
    const round = supervision && (await this.suggest(supervision));
    if (round) this.showRound(round, supervision);
    this.store.setState({ isRanking: false });
    void this.rerank();
  }

  /** Re-ranks until the round reflects the latest decisions and all encoded text. One re-ranking runs at a time. */
  private async rerank(): Promise<void> {
    if (this.isReranking) return;
    this.isReranking = true;
    for (;;) {
      const { round, isRanking, isOrderLocked } = this.store.getState();
      const supervision = getTermSupervision(this.project);
      if (!round || !supervision || isRanking || isOrderLocked || this.session.workflow.screen !== 'review')
        break;
      const hasNewEmbeddings = round.isProvisional && this.session.connection.store.getState().isPrepared;
      if (isSameTermSupervision(round.supervision, supervision) && !hasNewEmbeddings) break;
      await this.rerankRemainingRows(round, supervision);
    }
    this.isReranking = false;
  }

  /** The result is dropped if the round was replaced, or the user moved past the fixed rows, in the meantime. */
  private async rerankRemainingRows(round: OpenRound, supervision: Supervision): Promise<void> {
    const fixedRows = round.rows.slice(0, this.getFixedRowCount(round));
    const ranked = await this.suggest(supervision, fixedRows);
    if (!ranked || this.store.getState().round !== round || this.getFixedRowCount(round) > fixedRows.length)
      return;
    const rows = [
      ...fixedRows,
      ...sortByType(ranked.rows, getTypeIds(supervision), fixedRows.at(-1)?.typeId),
    ];
    this.store.setState({ round: { ...round, ...ranked, rows, supervision } });
  }

  private getFixedRowCount({ rows }: OpenRound): number {
    const { isOrderLocked, selectedIndex } = this.store.getState();
    if (isOrderLocked) return rows.length;
    const isDecided = rows.map((row) => getRowOutcome(this.project, row) !== false);
    return countFixedRows(isDecided, selectedIndex, this.hoveredIndex);
  }
}

export const [ReviewContext, useReviewStore] = createRequiredContext<ReviewStore>('ReviewContext');

export function useReview<T>(selector: (state: ReviewState) => T): T {
  return useStore(useReviewStore().store, selector);
}
