import { getLexeme } from '../../text/lexeme.ts';
import type { Sentence } from './corpus-index.ts';

/** Two characters between which the tokenizer rarely puts a word boundary. */
const ALPHANUMERIC_PAIR = /^[a-z\d]{2}$/;

/** An inverted index from words to sentence indexes, so that a search for a term need not scan every sentence. */
export class WordIndex {
  /** Keyed by the lowercase word without its leading space. */
  private readonly postings = new Map<string, number[]>();
  /** The lists of `postings`, keyed by the exact spelling. */
  private readonly postingsBySpelling = new Map<string, number[]>();
  /**
   * Sentences with a word boundary inside an `ALPHANUMERIC_PAIR`, as after "Acme" in "Acme™", whose key is "acmetm".
   * Every search includes them.
   */
  private readonly irregularSentences: number[] = [];

  /** Calls must be in ascending order of `sentenceIndex`. */
  add({ words }: Sentence, sentenceIndex: number): void {
    words.forEach((word, i) => {
      let postingList = this.postingsBySpelling.get(word);
      if (!postingList) {
        postingList = this.postings.getOrInsert(getLexeme(word).lower, []);
        this.postingsBySpelling.set(word, postingList);
      }
      if (postingList[postingList.length - 1] !== sentenceIndex) postingList.push(sentenceIndex);
      if (
        word[0] !== ' ' &&
        ALPHANUMERIC_PAIR.test(getLexeme(words[i - 1]).lower.slice(-1) + getLexeme(word).lower[0])
      )
        this.irregularSentences.push(sentenceIndex);
    });
  }

  /** Returns the indexes of the sentences in which a term with `key` could start, in ascending order. */
  findCandidateSentences(key: string): number[] {
    const lowerKey = key.toLowerCase();
    const sentenceIndexes = new Set(this.irregularSentences);
    for (let end = 1; end <= lowerKey.length; end++) {
      if (ALPHANUMERIC_PAIR.test(lowerKey.slice(end - 1, end + 1))) continue;
      for (const index of this.postings.get(lowerKey.slice(0, end)) ?? []) sentenceIndexes.add(index);
    }
    return [...sentenceIndexes].sort((a, b) => a - b);
  }
}
