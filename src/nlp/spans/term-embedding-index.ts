import { sumBy } from '../../lib/collections.ts';
import { allocateContiguousVectors } from '../../lib/matrix.ts';
import { createSeededRandom, toShuffled } from '../../lib/random.ts';
import { forEachWithYield, yieldToEventLoop } from '../../lib/scheduling.ts';
import type { ListedTerm, TermList } from '../../project/term-lists.ts';
import type { VariantGroup } from '../../project/variants.ts';
import type { Range } from '../../text/document.ts';
import { getPhraseKey } from '../../text/lexeme.ts';
import { splitWords } from '../../text/segment.ts';
import { getTermKey } from '../../text/term.ts';
import type { WordSpan } from '../../text/words.ts';
import { CONFIG } from '../config.ts';
import { countPrefixSentences, type CorpusTerm, type Occurrence } from '../corpus/corpus-index.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { enumeratePhrases } from '../corpus/phrases.ts';
import type { VectorCache } from '../encoder/vector-cache.ts';
import { createSubtask, type TaskContext } from '../task.ts';
import type { PretrainedWeights } from '../weights/pretrained-weights.ts';
import { indexByKey, type TermFeatures, type TermSet } from './features.ts';
import { fitScaler, getSpanDimensions, type Scaler } from './mention-features.ts';
import { SentenceFeaturizer } from './sentence-featurizer.ts';
import { passesQualityFilter, TermAccumulator } from './term-accumulator.ts';
import { groupVariants } from './variant-groups.ts';

const { maxContextCount, provisionalContextCount, maxPinnedBytes } = CONFIG.spans.termIndex;
const { sampleWords: scalerSampleWords } = CONFIG.spans.scaler;

/** The embeddings and statistics of a corpus's terms, computed from its first `sentenceCount` sentences. */
export class TermEmbeddingIndex extends SentenceFeaturizer {
  readonly corpus: Corpus;
  readonly weights: PretrainedWeights;
  private readonly sentenceCount: number;
  /** The mined phrases that pass the quality filter and are not fragments, in descending order of `dedupedCount`. */
  candidates: TermFeatures[] = [];
  /** The groups of variants among the mined phrases. */
  groups: VariantGroup[] = [];
  /** The `candidates`, and every other mined phrase that occurs more than once. */
  byKey = new Map<string, TermFeatures>();
  private readonly onDemandFeatures = new Map<CorpusTerm, TermFeatures>();

  private constructor(
    corpus: Corpus,
    cache: VectorCache,
    weights: PretrainedWeights,
    scaler: Scaler,
    sentenceCount: number,
  ) {
    super(cache, scaler, weights.boundaryWeights);
    this.corpus = corpus;
    this.weights = weights;
    this.sentenceCount = sentenceCount;
  }

  /**
   * Encodes the first `sentenceCount` sentences of `corpus`, fits the scaler, and embeds the phrases that
   * occur there.
   */
  static async fit(
    corpus: Corpus,
    cache: VectorCache,
    weights: PretrainedWeights,
    sentenceCount: number,
    task: TaskContext,
  ): Promise<TermEmbeddingIndex> {
    // Random reads from the vector store are slow, so the vectors of a small sample are pinned in memory.
    const shouldPin =
      sumBy(corpus.sample, ({ words }) => words.length) * cache.encoder.info.dimensions < maxPinnedBytes;
    const scalerSentenceCount = Math.min(
      sentenceCount,
      countPrefixSentences(corpus.sentences, scalerSampleWords),
    );
    const scalerSample = corpus.sentences.slice(0, scalerSentenceCount).map(({ words }) => words);
    const scalerFraction = scalerSentenceCount / sentenceCount;
    const packed = await cache.get('encodeWords', scalerSample, {
      task: createSubtask(task, 0, scalerFraction),
      step: 'terms',
      encodingStep: 'encode',
      shouldPin,
    });
    const encoded = scalerSample.map((words, i) => ({ words, packed: packed[i] }));
    const scaler = fitScaler(encoded, cache.encoder.info.dimensions);
    const index = new TermEmbeddingIndex(corpus, cache, weights, scaler, sentenceCount);
    const phrases = corpus.phrases.filter(({ occurrences }) => occurrences[0].sentence < sentenceCount);
    const buffers = allocateContiguousVectors(phrases.length, index.dimensions);
    const accumulators = phrases.map((term, i) => new TermAccumulator(term, true, buffers[i]));
    // Mentions are grouped by sentence, so that they are accumulated while later sentences are being encoded.
    const sentences = corpus.sentences
      .slice(0, sentenceCount)
      .map(({ words }) => ({ words, mentions: [] as [Range, TermAccumulator][] }));
    phrases.forEach(({ occurrences }, i) => {
      for (const occurrence of occurrences.slice(0, maxContextCount))
        sentences[occurrence.sentence]?.mentions.push([occurrence, accumulators[i]]);
    });
    await index.visit(
      sentences,
      ({ mentions }, sentence) =>
        mentions.forEach(([range, accumulator]) => accumulator.addMention(sentence, range)),
      { task: createSubtask(task, scalerFraction, 1), step: 'terms', encodingStep: 'encode', shouldPin },
    );
    const terms: TermFeatures[] = [];
    await forEachWithYield(accumulators, (accumulator) => terms.push(...accumulator.finalize()), task.signal);
    index.byKey = indexByKey(terms);
    await forEachWithYield(
      terms,
      (term) =>
        passesQualityFilter(term.phraseQuality, term.dedupedCount) &&
        !index.isFragment(term) &&
        index.candidates.push(term),
      task.signal,
    );
    await yieldToEventLoop(task.signal);
    index.groups = groupVariants(corpus.variantLinks, index.byKey).map((group) =>
      group.map(({ text }) => text),
    );
    return index;
  }

  /** Whether the index covers only a part of the corpus sample. */
  get isProvisional(): boolean {
    return this.sentenceCount < this.corpus.sample.length;
  }

  /** The length of every span vector and term vector. */
  get dimensions(): number {
    return getSpanDimensions(this.scaler.mean.length);
  }

  /** Returns the features of the terms `texts`, whether or not they were mined. It encodes their contexts if needed. */
  async getTermFeatures(texts: readonly string[]): Promise<TermFeatures[]> {
    const corpusTerms = texts.map((text) => this.corpus.locate(text));
    const getCachedFeatures = (term: CorpusTerm): TermFeatures | undefined =>
      this.onDemandFeatures.get(term) ??
      (!this.isProvisional && term === this.corpus.getPhrase(term.key)
        ? this.byKey.get(term.key)
        : undefined);
    const uncachedTerms = [...new Set(corpusTerms)].filter((term) => !getCachedFeatures(term));
    const contextCount = this.isProvisional ? provisionalContextCount : maxContextCount;
    const accumulators = uncachedTerms.map(
      (term) => new TermAccumulator(term, false, new Float32Array(this.dimensions)),
    );
    const mentions = uncachedTerms.flatMap((term, i) =>
      this.getOccurrenceSpans(term, contextCount).map((span) => ({ ...span, accumulator: accumulators[i] })),
    );
    await this.visit(mentions, (mention, sentence) => mention.accumulator.addMention(sentence, mention));
    uncachedTerms.forEach((term, i) => this.onDemandFeatures.set(term, accumulators[i].finalize()[0]));
    return corpusTerms.map((term) => getCachedFeatures(term)!);
  }

  /** Returns the features of the members, variants and rejected terms of each of `lists`. */
  async getTermSets(lists: readonly TermList[]): Promise<TermSet[]> {
    // While the encoder is busy with the corpus, an accepted term reuses its features from the contexts encoded so far.
    const getProvisionalFeatures = ({ key, source }: ListedTerm): TermFeatures | undefined =>
      this.isProvisional && source === 'accepted' ? this.byKey.get(key) : undefined;
    // One call for all other members lets their contexts share encoder batches.
    const otherMembers = await this.getTermFeatures(
      lists.flatMap(({ terms }) => terms.flatMap((term) => (getProvisionalFeatures(term) ? [] : term.text))),
    );
    const members = lists.map(({ terms }) =>
      terms.map((term) => getProvisionalFeatures(term) ?? otherMembers.shift()!),
    );
    return Promise.all(
      lists.map(async ({ terms, rejected }, i) => ({
        members: members[i],
        variants: await this.getMinedOrComputedFeatures(terms.flatMap(({ variants }) => variants)),
        rejected: await this.getMinedOrComputedFeatures([...rejected.values()]),
      })),
    );
  }

  /**
   * Returns up to `limit` occurrences of `term`. If it never occurs, returns its text as a single span
   * without context.
   */
  getOccurrenceSpans(term: CorpusTerm, limit: number): WordSpan[] {
    if (term.occurrences.length > 0)
      return term.occurrences.slice(0, limit).map((occurrence) => this.toWordSpan(occurrence));
    const words = splitWords(term.text);
    return [{ words, start: 0, end: words.length }];
  }

  /** Returns a deterministic random sample of up to `count` phrase occurrences, as background examples of no type. */
  sampleSpans(count: number): WordSpan[] {
    const sample = this.corpus.sample.slice(0, countPrefixSentences(this.corpus.sample, scalerSampleWords));
    const spans = sample.flatMap(({ words }) =>
      enumeratePhrases(words).flatMap(({ start, end, hasConnector }) =>
        hasConnector ? [] : [{ words, start, end }],
      ),
    );
    return toShuffled(spans, createSeededRandom(1)).slice(0, count);
  }

  /** Returns the unit vector of each of `spans`. */
  async embedSpans(spans: readonly WordSpan[]): Promise<Float32Array[]> {
    const vectors = new Array<Float32Array>(spans.length);
    const indexedSpans = spans.map((span, index) => ({ ...span, index }));
    await this.visit(indexedSpans, (span, sentence) => (vectors[span.index] = sentence.embedSpan(span)));
    return vectors;
  }

  /**
   * Unlike `getTermFeatures`, always reuses the features of a mined term, so that a decision on it needs no
   * encoding.
   */
  private async getMinedOrComputedFeatures(texts: readonly string[]): Promise<TermFeatures[]> {
    const minedFeatures = texts.map((text) => this.byKey.get(getTermKey(text)));
    const computedFeatures = await this.getTermFeatures(texts.filter((_, i) => !minedFeatures[i]));
    return minedFeatures.map((term) => term ?? computedFeatures.shift()!);
  }

  /**
   * Whether a repeated `term` occurs only inside one longer phrase of higher quality, like "Markov" in
   * "Markov chain".
   */
  private isFragment(term: TermFeatures): boolean {
    if (term.dedupedCount < 2) return false;
    const { words, start, end } = this.toWordSpan(this.corpus.getPhrase(term.key)!.occurrences[0]);
    const extensions = [
      { start: start - 1, end },
      { start, end: end + 1 },
    ];
    return extensions.some((range) => {
      const longerTerm =
        range.start >= 0 && range.end <= words.length && this.byKey.get(getPhraseKey(words, range));
      return (
        longerTerm &&
        longerTerm.dedupedCount === term.dedupedCount &&
        longerTerm.phraseQuality > term.phraseQuality
      );
    });
  }

  private toWordSpan({ sentence, start, end }: Occurrence): WordSpan {
    return { words: this.corpus.sentences[sentence].words, start, end };
  }
}
