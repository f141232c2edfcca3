import { topK } from '../../lib/collections.ts';
import { forEachWithYield } from '../../lib/scheduling.ts';
import { getTermKey, normalizeText } from '../../text/term.ts';
import { CONFIG } from '../config.ts';
import { addPhraseCounts, minePhrases } from './candidates.ts';
import { countPrefixSentences, type CorpusTerm, type Sentence } from './corpus-index.ts';
import { Lexicon } from './lexicon.ts';
import { locateTerm } from './term-matcher.ts';
import { findVariantLinks, type VariantLink } from './variant-links.ts';
import { WordIndex } from './word-index.ts';

const { prefixBoost } = CONFIG.corpus.completion;

/** The sentences, mined phrases and indexes of a set of documents. None of them depends on the encoder. */
export class Corpus {
  readonly sentences: readonly Sentence[];
  /** The prefix of `sentences` that is used for training. */
  readonly sample: readonly Sentence[];
  /** The phrases mined from `sample`. Their `count` covers the entire corpus. */
  readonly phrases: CorpusTerm[];
  readonly variantLinks: VariantLink[];
  private readonly phrasesByKey: Map<string, CorpusTerm>;
  private readonly searchCache = new Map<string, CorpusTerm>();
  private readonly wordIndex = new WordIndex();
  private cachedLexicon?: Lexicon;

  private constructor(sentences: readonly Sentence[], sample: readonly Sentence[], phrases: CorpusTerm[]) {
    this.sentences = sentences;
    this.sample = sample;
    this.phrases = phrases;
    this.variantLinks = findVariantLinks(phrases, sample);
    this.phrasesByKey = new Map(phrases.map((term) => [term.key, term]));
  }

  /** Indexes `sentences`, which must be distinct and sorted by hash, and mines their first `sampleWordCount` words. */
  static async open(
    sentences: readonly Sentence[],
    sampleWordCount: number,
    signal?: AbortSignal,
  ): Promise<Corpus> {
    const sample = sentences.slice(0, countPrefixSentences(sentences, sampleWordCount));
    const corpus = new Corpus(sentences, sample, await minePhrases(sample, signal));
    await forEachWithYield(sentences, (sentence, i) => corpus.wordIndex.add(sentence, i), signal);
    await addPhraseCounts(sentences.slice(sample.length), corpus.phrasesByKey, signal);
    return corpus;
  }

  get lexicon(): Lexicon {
    return (this.cachedLexicon ??= new Lexicon(
      this.sentences,
      this.sample.length,
      ({ key, text }) => this.getPhrase(key) ?? this.locate(text),
    ));
  }

  getPhrase(key: string): CorpusTerm | undefined {
    return this.phrasesByKey.get(key);
  }

  /** Returns the counts and occurrences of the term `text`, whether or not it was mined. */
  locate(text: string): CorpusTerm {
    const key = getTermKey(text);
    // A listed term of one or two lowercase letters can match more spellings than the mined phrase with its key.
    const minedTerm = !/^\p{Ll}{1,2}$/u.test(key) ? this.getPhrase(key) : undefined;
    return minedTerm ?? this.searchCache.getOrInsertComputed(key, () => this.searchTerm(key, text));
  }

  /**
   * Returns up to `limit` phrases that contain `text` at the start of a word. They are ranked by occurrences divided by
   * length in words, with a boost for those that start with `text`.
   */
  findCompletions(text: string, limit: number): CorpusTerm[] {
    const prefix = normalizeText(text).toLowerCase();
    const matches = this.phrases.filter(({ key }) => ` ${key.toLowerCase()}`.includes(` ${prefix}`));
    return topK(
      matches,
      limit,
      (term) =>
        (term.count * (term.key.toLowerCase().startsWith(prefix) ? prefixBoost : 1)) /
        term.key.split(' ').length,
    );
  }

  /** As for a mined term, the result's occurrences come from `sample`, unless the term occurs only outside it. */
  private searchTerm(key: string, text: string): CorpusTerm {
    const sentenceIndexes = this.wordIndex.findCandidateSentences(key);
    const corpusTerm = locateTerm(this.sentences, key, text, sentenceIndexes);
    if (this.sample.length === this.sentences.length) return corpusTerm;
    const sampleTerm = locateTerm(
      this.sentences,
      key,
      text,
      sentenceIndexes.filter((i) => i < this.sample.length),
    );
    return sampleTerm.count > 0 ? { ...sampleTerm, count: corpusTerm.count } : corpusTerm;
  }
}
