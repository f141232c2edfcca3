import { forEachWithYield, runWithPriority } from '../lib/scheduling.ts';
import { applyCorrections } from '../project/corrections.ts';
import {
  filterByThreshold,
  MIN_SCORE,
  overlaps,
  type Doc,
  type Mention,
  type Range,
} from '../text/document.ts';
import type { MentionCounts } from './inventory/search-types.ts';
import type { PredictionSettings } from './pipeline-types.ts';
import type { TaskContext } from './task.ts';
import { predictMentionsInRange } from './typing/range-predictions.ts';
import type { TrainedTagger } from './typing/tagger.ts';

/** The mentions of a corpus under one tagger, which may have tagged only a part of it so far. */
export class CorpusMentions {
  private readonly tagger: TrainedTagger;
  private readonly documents: readonly Doc[];

  constructor(tagger: TrainedTagger, documents: readonly Doc[]) {
    this.tagger = tagger;
    this.documents = documents;
  }

  /** Returns the predictions from `MIN_SCORE` up that overlap `range`. An untagged range is tagged with priority. */
  async predictRange(documentIndex: number, range: Range): Promise<Mention[]> {
    const { taggedLength, mentions } = this.tagger.taggings[documentIndex];
    if (taggedLength >= range.end) return mentions.filter((mention) => overlaps(mention, range));
    return runWithPriority(() => predictMentionsInRange(this.tagger, this.documents[documentIndex], range));
  }

  /** Returns the predictions from `MIN_SCORE` up for a whole document. */
  async predictDocument(documentIndex: number, task: TaskContext): Promise<Mention[]> {
    const { taggedLength, mentions, text } = this.tagger.taggings[documentIndex];
    if (taggedLength >= text.length) return mentions;
    return (await this.tagger.findMentions([this.documents[documentIndex]], MIN_SCORE, task))[0];
  }

  /** Returns the visible mentions in the part of a document that is tagged so far. */
  getVisible(settings: PredictionSettings, documentIndex: number): Mention[] {
    const predicted = filterByThreshold(this.tagger.taggings[documentIndex].mentions, settings.threshold);
    return applyCorrections(settings, this.documents[documentIndex], predicted);
  }

  /** Returns the visible mentions that overlap `range`, and tags the range if necessary. */
  async getVisibleInRange(
    settings: PredictionSettings,
    documentIndex: number,
    range: Range,
  ): Promise<Mention[]> {
    const predicted = filterByThreshold(await this.predictRange(documentIndex, range), settings.threshold);
    return applyCorrections(settings, this.documents[documentIndex], predicted, range);
  }

  /** Counts the visible mentions of the documents that are tagged so far. */
  async countVisible(settings: PredictionSettings): Promise<MentionCounts> {
    const counts = new Map<string, number>();
    let taggedDocumentCount = 0;
    await forEachWithYield(this.tagger.taggings, ({ taggedLength, text }, documentIndex) => {
      if (taggedLength >= text.length) taggedDocumentCount++;
      for (const { label } of this.getVisible(settings, documentIndex))
        counts.set(label, (counts.get(label) ?? 0) + 1);
    });
    return { counts, taggedDocumentCount };
  }
}
