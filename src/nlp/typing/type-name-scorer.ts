import { sumBy } from '../../lib/collections.ts';
import { addScaled, dot, normalize, scale } from '../../lib/vector.ts';
import type { TermList } from '../../project/term-lists.ts';
import { getSpanText, splitWords } from '../../text/segment.ts';
import type { WordSpan } from '../../text/words.ts';
import { CONFIG } from '../config.ts';
import { unpackVector } from '../encoder/packed-vector.ts';
import type { TermFeatures } from '../spans/features.ts';
import type { TermEmbeddingIndex } from '../spans/term-embedding-index.ts';
import type { TaskContext } from '../task.ts';
import {
  buildNameVariants,
  computeNameWeight,
  extractKeywords,
  NameRegression,
  selectProbeTerms,
  tokenizeTypeName,
  type PromptTemplate,
} from './names.ts';
import { countAppositions, findKeywordOccurrences, type ScoredName } from './pseudo-seeds.ts';

const { fullWeightScore } = CONFIG.typing.names;

type TypeDefinition = Pick<TermList, 'name' | 'description'>;

/** Scores any type's name against the corpus's terms. The probes are encoded once, so a new name is cheap. */
export class TypeNameScorer {
  private readonly termIndex: TermEmbeddingIndex;
  private readonly template: PromptTemplate;
  private readonly regression: NameRegression;
  private readonly nameVectorCache = new Map<string, Float32Array>();
  private readonly candidateScoreCache = new WeakMap<Float32Array, Float32Array>();
  private readonly appositionCache = new Map<string, Map<string, number>>();

  private constructor(termIndex: TermEmbeddingIndex, template: PromptTemplate, regression: NameRegression) {
    this.termIndex = termIndex;
    this.template = template;
    this.regression = regression;
  }

  /**
   * Encodes the probe terms: in `template` if the encoder has a language-model head, and otherwise without
   * context.
   */
  static async create(
    termIndex: TermEmbeddingIndex,
    template: PromptTemplate,
    task: TaskContext,
  ): Promise<TypeNameScorer> {
    const terms = selectProbeTerms(termIndex.candidates);
    const texts = terms.map(({ key, text }) => {
      if (!termIndex.cache.encoder.info.canPrompt) return splitWords(text);
      const [span] = termIndex.getOccurrenceSpans(termIndex.corpus.getPhrase(key)!, 1);
      return template(span.words, span);
    });
    const packedVectors = await termIndex.cache.get('encodeTexts', texts, { task, step: 'names' });
    const probes = terms.map((term, i) => ({
      term,
      textEmbedding: normalize(unpackVector(packedVectors[i])),
    }));
    return new TypeNameScorer(termIndex, template, new NameRegression(probes, termIndex.dimensions));
  }

  /**
   * Returns the vector whose dot product with a mention is its name score, for `name` and `description`
   * together.
   */
  async getNameVector({ name, description }: TypeDefinition): Promise<Float32Array> {
    const key = JSON.stringify([name, description]);
    if (!this.nameVectorCache.has(key))
      this.nameVectorCache.set(
        key,
        this.regression.fitNameVector(
          extractKeywords(name, description),
          await this.embedName({ name, description }),
        ),
      );
    return this.nameVectorCache.get(key)!;
  }

  /**
   * Returns the name vector of `type`, scaled down if the mean name score of `members` is low, as it is for
   * an uninformative name such as "type 2" or "misc".
   */
  async getWeightedNameVector(type: TypeDefinition, members: readonly TermFeatures[]): Promise<Float32Array> {
    const nameVector = await this.getNameVector(type);
    const meanScore = sumBy(members, ({ vector }) => dot(vector, nameVector)) / members.length;
    return scale(nameVector.slice(), computeNameWeight(meanScore, fullWeightScore));
  }

  /** Returns the name score of each of the corpus's candidate terms for `type`. */
  async scoreCandidates(type: TypeDefinition): Promise<ScoredName> {
    const nameVector = await this.getNameVector(type);
    return {
      words: tokenizeTypeName(type.name),
      keywords: extractKeywords(type.name, type.description),
      scores: this.candidateScoreCache.getOrInsertComputed(nameVector, () =>
        Float32Array.from(this.termIndex.candidates, (term) => dot(term.vector, nameVector)),
      ),
    };
  }

  /**
   * Returns name scores of shape [types, spans]. It encodes each span like a probe, and bypasses the
   * regression.
   */
  async scoreSpans(types: readonly TypeDefinition[], spans: readonly WordSpan[]): Promise<number[][]> {
    const { cache } = this.termIndex;
    const texts = spans.map((span) =>
      cache.encoder.info.canPrompt
        ? this.template(span.words, span)
        : splitWords(getSpanText(span.words, span)),
    );
    const textEmbeddings = (await cache.get('encodeTexts', texts)).map((packed) =>
      normalize(unpackVector(packed)),
    );
    return Promise.all(
      types.map(async (type) => textEmbeddings.map(this.regression.createScorer(await this.embedName(type)))),
    );
  }

  /**
   * Returns, by term key, how often a phrase directly precedes a keyword of `name` or `description` in the
   * corpus.
   */
  async getAppositionCounts({ name, description }: TypeDefinition): Promise<Map<string, number>> {
    const keywords = extractKeywords(name, description);
    const key = JSON.stringify(keywords);
    if (!this.appositionCache.has(key)) {
      const counts = new Map<string, number>();
      const spans = findKeywordOccurrences(this.termIndex.corpus.sample, keywords);
      await this.termIndex.visit(spans, (span, sentence) => countAppositions(counts, sentence, span), {
        task: {},
        step: 'names',
      });
      this.appositionCache.set(key, counts);
    }
    return this.appositionCache.get(key)!;
  }

  /**
   * Returns the weighted sum of the embeddings of the name's variants, in the space of the probes' text
   * embeddings.
   */
  private async embedName({ name, description }: TypeDefinition): Promise<Float32Array> {
    const { cache } = this.termIndex;
    const variants = buildNameVariants(name, description);
    const texts = variants.map(([words]) => words);
    const packedVectors = await (cache.encoder.info.canPrompt
      ? cache.encoder.encodeAnswers(texts)
      : cache.get('encodeTexts', texts));
    const nameEmbedding = new Float32Array(cache.encoder.info.dimensions);
    variants.forEach(([, weight], i) =>
      addScaled(nameEmbedding, normalize(unpackVector(packedVectors[i])), weight),
    );
    return nameEmbedding;
  }
}
