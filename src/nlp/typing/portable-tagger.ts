import { compareText } from '../../lib/collections.ts';
import { computeDigest } from '../../lib/hash.ts';
import type { ModelChoice } from '../../project/model.ts';
import type { Encoder } from '../encoder/encoder.ts';
import { VectorCache } from '../encoder/vector-cache.ts';
import { NO_STORE } from '../encoder/vector-store.ts';
import type { TermFeatures } from '../spans/features.ts';
import type { Scaler } from '../spans/mention-features.ts';
import { SentenceFeaturizer } from '../spans/sentence-featurizer.ts';
import type { ProposalKind, FeatureWeights } from '../weights/pretrained-weights.ts';
import { MentionDetector } from './mention-detector.ts';
import { Tagger, type TrainedTagger } from './tagger.ts';
import { TypeClassifier, type LearnedType } from './type-classifier.ts';

/** The project's settings at the time of the export. */
export interface TaggerSettings {
  model: ModelChoice;
  /** The default minimum score of a mention. */
  threshold: number;
  /** The user's merged terms, each group with its preferred name first. */
  groups: readonly (readonly string[])[];
}

/** Everything that tagging new text requires, except the encoder. It contains no sentence of the corpus. */
export interface PortableTagger extends TaggerSettings {
  encoderId: string;
  /** The length of the encoder's word vectors. */
  dimensions: number;
  types: LearnedType[];
  scaler: Scaler;
  /** Weights of the classifier that predicts whether two adjacent words are in one mention. */
  boundaryWeights: Float32Array;
  /**
   * The mention-to-term similarity at which a listed term has probability 0.5 of being in its listed sense.
   */
  minSenseSimilarity: number;
  detectorWeights: Record<ProposalKind, FeatureWeights>;
  /**
   * The corpus's phrases, sorted by `key`. Each `key` is the digest of the term key, and each `text` is
   * empty.
   */
  phrases: TermFeatures[];
}

/** A map that is keyed by the digests of term keys, and is queried by the term keys themselves. */
class HashedPhraseMap extends Map<string, TermFeatures> {
  override get(key: string): TermFeatures | undefined {
    return super.get(computeDigest(key));
  }

  override has(key: string): boolean {
    return super.has(computeDigest(key));
  }
}

/**
 * Returns a trained tagger's data without its corpus. Mined phrases overlap, so their texts or their order
 * would reveal much of the documents. They are only looked up, so each is identified by its digest, and
 * sorted by it.
 */
export function detachTagger(
  { termIndex, detector }: TrainedTagger,
  settings: TaggerSettings,
): PortableTagger {
  const { id, dimensions } = termIndex.cache.encoder.info;
  const phrases = Array.from(termIndex.byKey, ([key, term]) => ({
    ...term,
    key: computeDigest(key),
    text: '',
  }));
  return {
    ...settings,
    encoderId: id,
    dimensions,
    types: [...detector.classifier.types],
    scaler: termIndex.scaler,
    boundaryWeights: termIndex.weights.boundaryWeights,
    minSenseSimilarity: termIndex.weights.minSenseSimilarity,
    detectorWeights: termIndex.weights.detectorWeights,
    phrases: phrases.sort((a, b) => compareText(a.key, b.key)),
  };
}

/**
 * Returns a tagger that runs `portable` on `encoder`, and throws unless that is the encoder it was trained
 * with. The tagger's memory does not grow with the amount of text that it tags.
 */
export function attachTagger(portable: PortableTagger, encoder: Encoder): Tagger {
  if (encoder.info.id !== portable.encoderId) {
    throw new Error(
      `The tagger needs the encoder ${portable.encoderId}, and this one is ${encoder.info.id}. Its weights differ, or another version of Seedbed converted them.`,
    );
  }
  const cache = new VectorCache(encoder, NO_STORE, 'recent');
  const phrases = new HashedPhraseMap(portable.phrases.map((term) => [term.key, term]));
  const classifier = new TypeClassifier(portable.types, phrases, portable.minSenseSimilarity);
  return new Tagger(
    new SentenceFeaturizer(cache, portable.scaler, portable.boundaryWeights),
    new MentionDetector(classifier, portable.detectorWeights),
  );
}
