import { sumBy, topK } from '../../lib/collections.ts';
import { createRidgeSolver } from '../../lib/ridge.ts';
import { dot } from '../../lib/vector.ts';
import type { Range } from '../../text/document.ts';
import { getLexeme, pluralizeWord } from '../../text/lexeme.ts';
import { splitWords } from '../../text/segment.ts';
import type { Words } from '../../text/words.ts';
import { CONFIG } from '../config.ts';
import { MASK } from '../encoder/encoder.ts';
import type { TermFeatures } from '../spans/features.ts';

const {
  probeCount,
  probeFrequencyWeight,
  probeBoundaryPenalty,
  probeLengthPenalty,
  probeProperNameBonus,
  promptWindowSize,
  ridgePenalty,
  lastWordWeight,
  pluralWeight,
  descriptionWeight,
} = CONFIG.typing.names;

/**
 * Builds a cloze prompt that asks for the type of `range` in the sentence `words`. The answer is at `MASK`.
 */
export type PromptTemplate = (words: Words, range: Range) => Words;

/** A corpus term that the name regression is fitted on. */
export interface Probe {
  term: TermFeatures;
  /**
   * The encoder's unit vector for the term's prompt, or for its text alone. It does not depend on any type's
   * name.
   */
  textEmbedding: Float32Array;
}

/** Selects the `candidates` to encode as probes, preferring frequent, complete and short proper names. */
export function selectProbeTerms(candidates: readonly TermFeatures[]): TermFeatures[] {
  const scoreCandidate = ({ dedupedCount, boundarySimilarity, text }: TermFeatures): number =>
    probeFrequencyWeight * Math.log(dedupedCount) -
    probeBoundaryPenalty * boundarySimilarity -
    probeLengthPenalty * text.split(' ').length +
    (/[\p{Lu}\p{N}_.]/u.test(text) ? probeProperNameBonus : 0);
  return topK(candidates, probeCount, scoreCandidate);
}

/** Returns the template "<context>. <prefix> <term> <suffix> <mask>." */
export function createPromptTemplate(prefix: string, suffix: string): PromptTemplate {
  return (words, { start, end }) => {
    const context = words.slice(Math.max(0, start - promptWindowSize), end + promptWindowSize);
    if (!/[.!?]$/.test(context[context.length - 1])) context.push('.');
    const term = [` ${words[start].trimStart()}`, ...words.slice(start + 1, end)];
    return [...context, ...splitWords(prefix), ...term, ...splitWords(suffix), MASK, '.'];
  };
}

export const DEFAULT_PROMPT_TEMPLATE = createPromptTemplate('', 'or any other');

/**
 * Splits an identifier-style `name` into words, and lowercases them: "file_type", "file-type" and "FileType"
 * become "file type", and "PERSON" becomes "person". "pH" and "API" keep their case.
 */
export function tokenizeTypeName(name: string): string[] {
  const spacedName = name.replace(/[_/]|(?<=\p{L}{2})-(?=\p{L}{2})|(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll})/gu, ' ');
  return splitWords(spacedName).map((word) =>
    /^ ?\p{Lu}(?:\p{Ll}+|\p{Lu}{3,})$/u.test(word) ? word.toLowerCase() : word,
  );
}

function extractContentWords(text: string): Words {
  return splitWords(text).filter((word) => getLexeme(word).kind === 'content');
}

/**
 * Returns the words of `name` and the content words of `description`. They describe a type and are not
 * instances.
 */
export function extractKeywords(name: string, description: string): Words {
  return [...tokenizeTypeName(name), ...extractContentWords(description)];
}

/** Returns the texts whose weighted embeddings add up to a type's name embedding. */
export function buildNameVariants(name: string, description: string): [words: Words, weight: number][] {
  const nameWords = tokenizeTypeName(name);
  const variants: [Words, number][] = [
    [nameWords, 1],
    [nameWords.slice(-1), lastWordWeight],
    [[...nameWords.slice(0, -1), ...nameWords.slice(-1).map(pluralizeWord)], pluralWeight],
    [extractContentWords(description), descriptionWeight],
  ];
  return variants.filter(([words]) => words.length > 0);
}

/**
 * Returns a predicate for whether a term's text contains one of `keywords` or its plural, case-sensitively.
 * Such a term has an inflated name score: "config file" is similar to "file" only because it contains that
 * word.
 */
export function createNameOverlapPredicate(keywords: Words): (text: string) => boolean {
  const forms = keywords.flatMap((word) =>
    word.startsWith(' ') ? [word.slice(1), pluralizeWord(word).slice(1)] : [],
  );
  return (text) => forms.some((form) => text.includes(form) && text.split(' ').includes(form));
}

/**
 * Returns 1 if `nameScore` is at least `fullWeightScore`, falling linearly to 0 one standard deviation below
 * it.
 */
export function computeNameWeight(nameScore: number, fullWeightScore: number): number {
  return Math.max(0, Math.min(1, 1 + nameScore - fullWeightScore));
}

/** Predicts any mention's name score from its vector, by ridge regression on the probes' term vectors. */
export class NameRegression {
  private readonly probes: readonly Probe[];
  private readonly dimensions: number;
  private readonly solveRidge?: (targets: number[]) => Float32Array;

  constructor(probes: readonly Probe[], dimensions: number) {
    this.probes = probes;
    this.dimensions = dimensions;
    if (probes.length > 0)
      this.solveRidge = createRidgeSolver(
        probes.map(({ term }) => term.vector),
        ridgePenalty,
      );
  }

  /**
   * Returns the name vector: a mention's dot product with it is the mention's name score. `nameEmbedding` is
   * in the space of the probes' text embeddings. A probe that contains one of `keywords` has target 0.
   */
  fitNameVector(keywords: Words, nameEmbedding: Float32Array): Float32Array {
    const { probes, solveRidge } = this;
    if (!solveRidge) return new Float32Array(this.dimensions);
    const computeNameScore = this.createScorer(nameEmbedding);
    const overlapsName = createNameOverlapPredicate(keywords);
    return solveRidge(
      probes.map(({ term, textEmbedding }) =>
        overlapsName(term.text) ? 0 : computeNameScore(textEmbedding),
      ),
    );
  }

  /**
   * Returns a function from a text embedding to its name score: its dot product with `nameEmbedding`, in
   * standard deviations above the probes' mean, so that a common word has no advantage as a name.
   */
  createScorer(nameEmbedding: Float32Array): (textEmbedding: Float32Array) => number {
    const scores = this.probes.map(({ textEmbedding }) => dot(textEmbedding, nameEmbedding));
    const meanScore = sumBy(scores, (score) => score) / scores.length;
    const standardDeviation =
      Math.sqrt(sumBy(scores, (score) => (score - meanScore) ** 2) / scores.length) || 1;
    return (textEmbedding) => (dot(textEmbedding, nameEmbedding) - meanScore) / standardDeviation;
  }
}
