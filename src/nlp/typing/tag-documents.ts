import { sumBy } from '../../lib/collections.ts';
import { shouldYield, yieldToEventLoop } from '../../lib/scheduling.ts';
import { alignSpanToWords } from '../../text/align-span.ts';
import type { Doc, Mention } from '../../text/document.ts';
import { iterateSegments, segmentText, type Segment } from '../../text/segment.ts';
import type { Words } from '../../text/words.ts';
import { CONFIG } from '../config.ts';
import type { SentenceFeaturizer } from '../spans/sentence-featurizer.ts';
import { createSubtask, type TaskContext } from '../task.ts';
import type { MentionDetector } from './mention-detector.ts';
import type { TypeClassifier } from './type-classifier.ts';

const { batchCharacters } = CONFIG.typing.detector;

/** The progress of tagging one text. */
export interface TaggingState {
  text: string;
  /** The mentions of the sentences that start before `taggedLength`. */
  mentions: Mention[];
  /** The length of the tagged prefix of `text`, in characters. */
  taggedLength: number;
}

type PendingSentence = Segment & { tagging: TaggingState };

/** A distinct sentence, with its mentions once it is tagged. Their ranges count words. */
type TaggedSentence = { words: Words; mentions?: Mention[] };

/**
 * Tags each distinct sentence of `batch` once, and appends the mentions to the state of each sentence's text.
 */
async function tagBatch(
  featurizer: SentenceFeaturizer,
  detector: MentionDetector,
  batch: readonly PendingSentence[],
  threshold: number,
  task: TaskContext,
): Promise<void> {
  const distinctSentences = new Map<string, TaggedSentence>();
  const sentences = batch.map(({ words }) =>
    distinctSentences.getOrInsertComputed(words.join('\n'), (): TaggedSentence => ({ words })),
  );
  try {
    await featurizer.visit(
      [...distinctSentences.values()],
      (sentence, features) => (sentence.mentions = detector.detectMentions(features, threshold)),
      { task, step: 'tag' },
    );
  } finally {
    // The results from before a cancellation are recorded too.
    for (const [i, { starts, ends, tagging }] of batch.entries()) {
      const { mentions } = sentences[i];
      if (!mentions) break;
      // A concurrent call may have tagged this sentence already.
      if (starts[0] < tagging.taggedLength) continue;
      for (const mention of mentions)
        tagging.mentions.push({ ...mention, start: starts[mention.start], end: ends[mention.end - 1] });
      tagging.taggedLength = ends[ends.length - 1];
    }
  }
}

/**
 * Tags the remaining text of each of `taggings`, and updates them in place. Progress is measured in
 * characters.
 */
export async function tagRemainingText(
  featurizer: SentenceFeaturizer,
  detector: MentionDetector,
  taggings: readonly TaggingState[],
  threshold: number,
  task: TaskContext,
): Promise<void> {
  const totalLength = sumBy(taggings, ({ text }) => text.length);
  const batch: PendingSentence[] = [];
  // The texts that are finished once the current batch is tagged.
  const segmentedTaggings: TaggingState[] = [];
  // Character offsets in the concatenation of all texts.
  let textOffset = 0;
  let batchOffset = 0;
  async function flushBatch(endOffset: number): Promise<void> {
    const subtask = createSubtask(task, batchOffset / totalLength, endOffset / totalLength);
    await tagBatch(featurizer, detector, batch.splice(0), threshold, subtask);
    for (const tagging of segmentedTaggings.splice(0)) tagging.taggedLength = tagging.text.length;
  }
  for (const tagging of taggings) {
    const { text } = tagging;
    if (tagging.taggedLength < text.length) {
      for (const sentence of iterateSegments(text)) {
        const [start] = sentence.starts;
        if (batch.length > 0 && textOffset + start - batchOffset > batchCharacters)
          await flushBatch(textOffset + start);
        else if (shouldYield()) await yieldToEventLoop(task.signal);
        if (start < tagging.taggedLength) continue;
        if (batch.push({ ...sentence, tagging }) === 1) batchOffset = textOffset + start;
      }
      segmentedTaggings.push(tagging);
    }
    textOffset += text.length;
  }
  await flushBatch(totalLength);
}

/**
 * Returns a typed mention for each span of each of `documents`, in input order. The spans' labels are
 * ignored.
 */
export async function classifySpans(
  featurizer: SentenceFeaturizer,
  classifier: TypeClassifier,
  documents: readonly Doc[],
  task: TaskContext,
): Promise<Mention[][]> {
  const results = documents.map((): Mention[] => []);
  const wordSpans = documents.flatMap(({ text, spans }, documentIndex) => {
    const segments = spans.length > 0 ? segmentText(text) : [];
    return spans.map(({ start, end }, spanIndex) => ({
      ...alignSpanToWords(text, segments, { start, end }),
      textRange: { start, end },
      documentIndex,
      spanIndex,
    }));
  });
  await featurizer.visit(
    wordSpans,
    (span, sentence) => {
      results[span.documentIndex][span.spanIndex] = {
        ...classifier.classifySpan(sentence, span),
        ...span.textRange,
      };
    },
    { task, step: 'tag' },
  );
  return results;
}
