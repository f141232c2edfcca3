import { sumBy, topK } from '../../lib/collections.ts';
import { forEachWithYield } from '../../lib/scheduling.ts';
import type { Range } from '../../text/document.ts';
import { getLexeme, getPhraseKey } from '../../text/lexeme.ts';
import { getSpanText } from '../../text/segment.ts';
import type { Words } from '../../text/words.ts';
import { CONFIG } from '../config.ts';
import { addOccurrence, type CorpusTerm, type Sentence } from './corpus-index.ts';
import { computeNoiseMask } from './noise.ts';
import { enumeratePhrases, type Phrase } from './phrases.ts';

const {
  maxPhraseCount,
  nameBonus,
  fillerPenalty,
  minFrequentCount,
  minCohesiveCount,
  minCohesion,
  minConnectorCohesion,
} = CONFIG.corpus.mining;

interface PhraseCounter {
  key: string;
  /** Occurrences in distinct sentences. */
  count: number;
  /** Added to `count` when the `maxPhraseCount` best phrases are selected. Undefined until the phrase qualifies. */
  bonus?: number;
  /** Set if the phrase is selected. */
  term?: CorpusTerm;
}

interface CorpusCounts {
  wordCount: number;
  countersByKey: Map<string, PhraseCounter>;
}

function isSingleWord({ start, end }: Range): boolean {
  return end === start + 1;
}

/** Returns the minimum normalized pointwise mutual information, from -1 to 1, over a phrase's splits into two parts. */
function computeCohesion(words: Words, { start, end }: Range, counts: CorpusCounts): number {
  const getProbability = (range: Range): number =>
    (counts.countersByKey.get(getPhraseKey(words, range))?.count ?? 1) / counts.wordCount;
  const jointProbability = getProbability({ start, end });
  let cohesion = 1;
  for (let left = start, right = start + 1; right < end; right++) {
    if (getLexeme(words[right]).kind !== 'content') continue;
    const independentProbability =
      getProbability({ start, end: left + 1 }) * getProbability({ start: right, end });
    cohesion = Math.min(
      cohesion,
      Math.log(jointProbability / independentProbability) / -Math.log(jointProbability),
    );
    left = right;
  }
  return cohesion;
}

/** Whether `phrase` is a maximal run of words with capitals or digits, or a number followed by one word. */
function isLikelyName(words: Words, phrase: Phrase): boolean {
  const { start, end } = phrase;
  const hasCapitalOrDigit = (i: number): boolean => {
    const lexeme = i >= 0 && i < words.length ? getLexeme(words[i]) : undefined;
    return lexeme?.kind === 'content' && (lexeme.hasUppercase || lexeme.hasDigit);
  };
  if (phrase.hasConnector) return false;
  if (end === start + 2 && /^ ?[\d.,]+$/.test(words[start])) return true;
  for (let i = start; i < end; i++) if (!hasCapitalOrDigit(i)) return false;
  return !hasCapitalOrDigit(end) && (start === 1 || !hasCapitalOrDigit(start - 1));
}

function isCohesive(words: Words, phrase: Phrase, count: number, counts: CorpusCounts): boolean {
  return (
    count >= minCohesiveCount &&
    computeCohesion(words, phrase, counts) >= (phrase.hasConnector ? minConnectorCohesion : minCohesion)
  );
}

/** Returns the phrases of `words` that overlap no stack trace, markup or web address. */
function enumerateProsePhrases(words: Words): Phrase[] {
  const noiseMask = computeNoiseMask(words);
  const phrases = enumeratePhrases(words);
  return noiseMask
    ? phrases.filter(({ start, end }) => !noiseMask.slice(start, end).includes(true))
    : phrases;
}

/** Returns a term's most frequent spelling. Sentence-initial occurrences count only if it has no others. */
function chooseSpelling({ occurrences }: CorpusTerm, sentences: readonly Sentence[]): string {
  if (occurrences.length === 1) return getSpanText(sentences[occurrences[0].sentence].words, occurrences[0]);
  const nonInitial = occurrences.filter(({ start }) => start > 0);
  const bySpelling = Map.groupBy(nonInitial.length > 0 ? nonInitial : occurrences, (occurrence) =>
    getSpanText(sentences[occurrence.sentence].words, occurrence),
  );
  return topK([...bySpelling], 1, ([, group]) => group.length)[0][0];
}

/**
 * Returns the phrases to embed, in descending order of `dedupedCount`: single words, likely proper names, and frequent
 * or cohesive phrases. In a small corpus, other phrases fill the spare capacity. The phrase quality filter, which needs
 * the encoder, is applied later.
 */
export async function minePhrases(
  sentences: readonly Sentence[],
  signal?: AbortSignal,
): Promise<CorpusTerm[]> {
  const counts: CorpusCounts = {
    wordCount: sumBy(sentences, ({ words }) => words.length),
    countersByKey: new Map(),
  };
  const bySentence: { phrases: Phrase[]; counters: PhraseCounter[] }[] = [];
  const createCounter = (key: string): PhraseCounter => ({
    key,
    count: 0,
    bonus: undefined,
    term: undefined,
  });
  function countPhrases({ words }: Sentence): void {
    const phrases = enumerateProsePhrases(words);
    const counters = phrases.map((phrase) => {
      const counter = counts.countersByKey.getOrInsertComputed(getPhraseKey(words, phrase), createCounter);
      counter.count++;
      return counter;
    });
    bySentence.push({ phrases, counters });
  }

  const qualified: PhraseCounter[] = [];
  // A phrase qualifies by any one of its occurrences, and then all of them count.
  function qualifyPhrases({ words }: Sentence, sentenceIndex: number): void {
    bySentence[sentenceIndex].phrases.forEach((phrase, i) => {
      const counter = bySentence[sentenceIndex].counters[i];
      if (counter.bonus !== undefined) return;
      if (isLikelyName(words, phrase)) counter.bonus = nameBonus;
      else if (
        isSingleWord(phrase) ||
        counter.count >= minFrequentCount ||
        isCohesive(words, phrase, counter.count, counts)
      )
        counter.bonus = 0;
      else if (qualified.length < maxPhraseCount) counter.bonus = -counter.count * fillerPenalty;
      else return;
      qualified.push(counter);
    });
  }

  function recordOccurrences({ copyCount }: Sentence, sentenceIndex: number): void {
    bySentence[sentenceIndex].phrases.forEach(({ start, end }, i) => {
      const { term } = bySentence[sentenceIndex].counters[i];
      if (term) addOccurrence(term, { sentence: sentenceIndex, start, end }, copyCount);
    });
  }

  await forEachWithYield(sentences, countPhrases, signal);
  await forEachWithYield(sentences, qualifyPhrases, signal);
  const terms = topK(qualified, maxPhraseCount, ({ count, bonus }) => count + bonus!)
    .sort((a, b) => b.count - a.count)
    .map(
      (counter): CorpusTerm =>
        (counter.term = { key: counter.key, text: '', count: 0, dedupedCount: 0, occurrences: [] }),
    );
  await forEachWithYield(sentences, recordOccurrences, signal);
  for (const term of terms) term.text = chooseSpelling(term, sentences);
  return terms;
}

/** Adds the occurrences in `sentences` to the `count` of each term in `termsByKey`. */
export function addPhraseCounts(
  sentences: readonly Sentence[],
  termsByKey: ReadonlyMap<string, CorpusTerm>,
  signal?: AbortSignal,
): Promise<void> {
  function countPhrases({ words, copyCount }: Sentence): void {
    for (const phrase of enumerateProsePhrases(words)) {
      const term = termsByKey.get(getPhraseKey(words, phrase));
      if (term) term.count += copyCount;
    }
  }
  return forEachWithYield(sentences, countPhrases, signal);
}
