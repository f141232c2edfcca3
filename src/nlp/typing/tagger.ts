import { DEFAULT_THRESHOLD, MIN_SCORE, type Doc, type Mention } from '../../text/document.ts';
import type { SentenceFeaturizer } from '../spans/sentence-featurizer.ts';
import type { TermEmbeddingIndex } from '../spans/term-embedding-index.ts';
import type { TaskContext } from '../task.ts';
import type { MentionDetector } from './mention-detector.ts';
import { tagRemainingText, classifySpans, type TaggingState } from './tag-documents.ts';
import type { TrainingReport } from './training-report.ts';

const createTaggingState = ({ text }: Doc): TaggingState => ({ text, mentions: [], taggedLength: 0 });

/**
 * Detects and types mentions in any documents. A document's result does not depend on the other documents.
 */
export class Tagger {
  private readonly featurizer: SentenceFeaturizer;
  readonly detector: MentionDetector;

  constructor(featurizer: SentenceFeaturizer, detector: MentionDetector) {
    this.featurizer = featurizer;
    this.detector = detector;
  }

  findMentions(
    documents: readonly Doc[],
    threshold = DEFAULT_THRESHOLD,
    task: TaskContext = {},
  ): Promise<Mention[][]> {
    return this.finishTagging(documents.map(createTaggingState), threshold, task);
  }

  classifySpans(documents: readonly Doc[], task: TaskContext = {}): Promise<Mention[][]> {
    return classifySpans(this.featurizer, this.detector.classifier, documents, task);
  }

  protected async finishTagging(
    taggings: readonly TaggingState[],
    threshold: number,
    task: TaskContext,
  ): Promise<Mention[][]> {
    await tagRemainingText(this.featurizer, this.detector, taggings, threshold, task);
    return taggings.map(({ mentions }) => mentions);
  }
}

/** A tagger with the corpus that it was trained on. */
export class TrainedTagger extends Tagger {
  readonly report: TrainingReport;
  readonly termIndex: TermEmbeddingIndex;
  /** The progress and the mentions of each document of the corpus, at the threshold `MIN_SCORE`. */
  readonly taggings: TaggingState[];

  constructor(
    report: TrainingReport,
    termIndex: TermEmbeddingIndex,
    detector: MentionDetector,
    documents: readonly Doc[],
  ) {
    super(termIndex, detector);
    this.report = report;
    this.termIndex = termIndex;
    this.taggings = documents.map(createTaggingState);
  }

  /** Returns the mentions of the whole corpus, at the threshold `MIN_SCORE`. It resumes a cancelled call. */
  tagCorpus(task: TaskContext): Promise<readonly Mention[][]> {
    return this.finishTagging(this.taggings, MIN_SCORE, task);
  }
}
