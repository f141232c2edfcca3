import type { LabeledSentence } from '../../bench/data.ts';
import { topK } from '../../src/lib/collections.ts';
import { countFrequencies } from '../../src/lib/sparse.ts';
import { enumeratePhrases } from '../../src/nlp/corpus/phrases.ts';
import { getPhraseKey } from '../../src/text/lexeme.ts';

const MIN_LABEL_COVERAGE = 0.3;

export interface LabeledTerm {
  key: string;
  label: string;
  /** All occurrences, including unlabeled ones. */
  count: number;
}

/**
 * Returns each term with its most frequent label, if at least the fraction `MIN_LABEL_COVERAGE` of its
 * occurrences have that label.
 */
export function collectLabeledTerms(sentences: readonly LabeledSentence[]): LabeledTerm[] {
  const occurrenceCounts = new Map<string, number>();
  for (const { words } of sentences)
    countFrequencies(
      enumeratePhrases(words).map((phrase) => getPhraseKey(words, phrase)),
      occurrenceCounts,
    );
  const mentions = sentences.flatMap(({ words, spans }) =>
    spans.map((span) => ({ key: getPhraseKey(words, span), label: span.label })),
  );
  return [...Map.groupBy(mentions, ({ key }) => key)].flatMap(([key, termMentions]) => {
    const labelCounts = countFrequencies(termMentions.map(({ label }) => label));
    const [[label, labelCount]] = topK([...labelCounts], 1, ([, count]) => count);
    const count = Math.max(termMentions.length, occurrenceCounts.get(key) ?? 0);
    return labelCount >= MIN_LABEL_COVERAGE * count ? [{ key, label, count }] : [];
  });
}

export function indexLabelsByKey(terms: readonly LabeledTerm[]): Map<string, string> {
  return new Map(terms.map(({ key, label }) => [key, label]));
}

/**
 * Reduces each span to its last word, to simulate an annotation scheme that marks "tube" instead of
 * "collection tube".
 */
export function reduceToHeadWords(sentences: readonly LabeledSentence[]): LabeledSentence[] {
  return sentences.map(({ words, spans }) => ({
    words,
    spans: spans.map((span) => ({ ...span, start: span.end - 1 })),
  }));
}

export function removeMultiwordSpans(sentences: readonly LabeledSentence[]): LabeledSentence[] {
  return sentences.map(({ words, spans }) => ({
    words,
    spans: spans.filter(({ start, end }) => end === start + 1),
  }));
}
