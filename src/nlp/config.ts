// The hyperparameters of the pipeline, by stage. docs/development.md says which changes need new weights.
import { SAMPLE_WORD_COUNT } from '../project/limits.ts';

const pipeline = {
  /** A larger corpus is learned from a sample of this many words. */
  sampleWords: SAMPLE_WORD_COUNT,
  /** Words encoded for a provisional round. A corpus of less than twice this is encoded whole. */
  provisionalWords: 4000,
  /** Words on each side of an occurrence in the snippets of a term. */
  snippetWindowSize: 16,
  /** Snippets returned for each term. */
  snippetCount: 8,
  /** Distinct matches returned by a pattern preview. */
  previewMatchCount: 12,
  /** Search time of a pattern preview, in milliseconds. */
  previewTimeoutMs: 1000,
  /** Suggestions that the term map adds to the listed terms. */
  mapSuggestionCount: 250,
  /** Taggers cached for previews, beside the active one. */
  previewTaggerCacheSize: 4,
};

const corpus = {
  /** Occurrences stored for each term. Further ones are only counted. */
  maxStoredOccurrences: 200,
  mining: {
    /** Length of the longest mined phrase, in words. */
    maxPhraseWords: 6,
    /** Phrases mined from a corpus. */
    maxPhraseCount: 60_000,
    /** Occurrences added to a likely proper name when more than `maxPhraseCount` phrases qualify. */
    nameBonus: 1.5,
    /** Fraction of its occurrences subtracted from a phrase that meets no criterion and only fills spare capacity. */
    fillerPenalty: 0.5,
    /** Occurrences at which a phrase qualifies by frequency alone. */
    minFrequentCount: 5,
    /** Occurrences that a phrase needs to qualify by cohesion. */
    minCohesiveCount: 2,
    /** Minimum normalized pointwise mutual information at a phrase's weakest split, from -1 to 1. */
    minCohesion: 0.25,
    /** Replaces `minCohesion` for a phrase that contains a function word or punctuation. */
    minConnectorCohesion: 0.6,
    /** German function words that a sentence needs to be treated as German. */
    minGermanWordCount: 2,
  },
  lexicon: {
    /** Words on each side of an occurrence that are its lexical context. */
    contextWindowSize: 4,
    /** Weight of a capitalized occurrence at the start of a sentence. Any other capitalized one has weight 1. */
    sentenceInitialCapitalWeight: 0.5,
  },
  acronyms: {
    /** Length of the longest expansion of an acronym, in words. */
    maxLongFormWords: 8,
  },
  completion: {
    /** Factor on the score of a phrase that starts with the typed text. */
    prefixBoost: 4,
  },
  patternPreview: {
    /** Words on each side of a pattern match in its snippet. */
    snippetWindowSize: 6,
  },
};

const encoder = {
  checkpoint: {
    /** Minimum sequence length that a checkpoint's position embeddings must cover, in tokens. */
    minSequenceLength: 64,
  },
  /** A change to `maxWordTokens` or `maxWordLength` changes the vectors, and needs a higher `MODEL_FORMAT`. */
  tokenizer: {
    /** Tokens that represent one word. A longer word, such as a URL or a hash, is truncated. */
    maxWordTokens: 24,
    /** UTF-16 code units of a word that are tokenized. */
    maxWordLength: 100,
    /** Distinct words whose token ids are cached. */
    cacheSize: 200_000,
  },
  /** A change to these values changes the vectors, and needs a higher `MODEL_FORMAT`. */
  window: {
    /** Maximum length of an input sequence in tokens, including the prefix and suffix tokens. */
    maxTokens: 256,
    /** Fraction of a window's tokens reserved for context on each side, when a sentence needs several windows. */
    contextFraction: 1 / 8,
  },
  pooling: {
    /** The slot count of a row is rounded up to a multiple of this fraction of its tokens, to limit the number of graphs. */
    slotStepFraction: 1 / 4,
    /** Lower bound of that multiple, in slots. */
    minSlotStep: 2,
  },
  nodeRuntime: {
    /** Maximum tokens in one inference call. */
    blockTokens: 512,
    /** Upper bound of the default thread count. */
    maxThreads: 8,
  },
  browserRuntime: {
    /** Block shapes in order of preference. Attention is quadratic in `tokens`; the last must fit `window.maxTokens`. */
    smallShapes: [
      { rows: 1, tokens: 64 },
      { rows: 1, tokens: 256 },
    ],
    /** Block shape with enough tokens to saturate a GPU. */
    gpuShape: { rows: 8, tokens: 256 },
    /** A WebGPU call of at most this many tokens uses `smallShapes`, for lower latency. */
    maxSmallCallTokens: 256,
    /** Compiled stages cached per worker, by backend. Each pair of stage and shape has a copy of the weights. */
    stageCacheSize: { wasm: 2, webgpu: 4 },
    /** Initial size of a serialized graph's buffer, as a multiple of the size of its weights. */
    graphBufferFactor: 1.05,
    /** Maximum WebAssembly workers. Memory limits it, because each worker has a copy of the model. */
    maxWorkers: 2,
    /** Maximum threads of one WebAssembly worker. */
    maxThreadsPerWorker: 4,
  },
  /** Two correct backends differ only by rounding, and exceed both thresholds. */
  selfTest: {
    /** Minimum centered cosine of any vector to its reference. */
    minCosine: 0.93,
    /** Minimum mean of the centered cosines. */
    minMeanCosine: 0.975,
  },
  speedMeasurement: {
    /** Words per regular call divided by words per warm-up call. */
    warmUpCallDivisor: 3,
  },
  vectorCache: {
    /** Concurrent calls, for an encoder without `batchLimits`. */
    defaultConcurrency: 1,
    /** Words per call, for an encoder without `batchLimits`. */
    defaultWordsPerCall: 4000,
    /** Relative cost of encoding one word, by encoder method. */
    encodeCosts: { encodeWords: 1, encodeTexts: 2.5 },
    /** Cost of reading one cached word, in the unit of `encodeCosts`. */
    cacheHitCost: 0.1,
    /** Lower bound of a batch's cost limit, in the unit of `encodeCosts`. */
    minBatchCost: 200,
    /** Factor on the mean batch cost that gives the cost limit, so that no small remainder batch is left. */
    batchCostFactor: 1.05,
    /** Capacity of the in-memory LRU cache, in bytes. */
    maxRecentBytes: 48 * 2 ** 20,
    /** Capacity for vectors that are never evicted, in bytes. It fits a whole training sample. */
    maxPinnedBytes: 2 ** 29,
  },
};

const spans = {
  scaler: {
    /** Words at the start of the corpus sample that the scaler is fitted on and that random spans are drawn from. */
    sampleWords: 20_000,
    /** Pseudo-count, in words, that shrinks each dimension's variance toward the mean variance. */
    priorWordCount: 20,
  },
  /** Norms of the parts of a span vector, relative to the part for the span's words. */
  spanVector: {
    /** Weight of the three words on each side of the span. */
    contextWeight: 0.22,
    /** Weight of the word shape. */
    shapeWeight: 0.3,
    /** Weight of the flag for a span that starts its sentence, as commands and headings do. */
    sentenceStartWeight: 0.5,
  },
  shape: {
    /** Length of the longest hashed n-gram of a word shape, in characters. */
    maxNgramLength: 3,
    /** Shape vectors cached. */
    cacheSize: 20_000,
  },
  boundaries: {
    /** Factor that brings the elementwise product of two unit vectors to about the magnitude of their values. */
    productScale: 14,
    /** Absolute value at which the logit of a gap between two words is clipped. */
    maxLogit: 8,
  },
  phraseQuality: {
    /** Minimum phrase quality of a candidate, as a probability. */
    minQuality: 0.01,
    /** Minimum of phrase quality times occurrences, which is AutoPhrase's rectified frequency. */
    minRectifiedFrequency: 0.12,
    /** Added to the phrase quality before its logarithm is taken. */
    logSmoothing: 0.01,
  },
  termIndex: {
    /** Occurrences averaged into a term's vector. */
    maxContextCount: 24,
    /** Occurrences averaged into a listed term's vector while the corpus is only partly encoded. */
    provisionalContextCount: 3,
    /** The word vectors of the corpus sample stay in memory if they are smaller than this, in bytes. */
    maxPinnedBytes: 160 * 2 ** 20,
  },
  variants: {
    /** Minimum cosine between two linked terms, by kind of link. Below it they are distinct, like "new" and "news". */
    minSimilarity: { spelling: 0.4, plural: 0.55, definition: -Infinity },
    /** Ratio of a mention vector's noise variance to its signal variance. It lowers `minSimilarity` for rare terms. */
    mentionNoise: 0.5,
  },
  feedback: {
    /** L2 penalty of the ridge regression that separates accepted from rejected terms. */
    ridgePenalty: 1,
    /** Most frequent accepted terms, and most frequent rejected terms, that the regression is fitted on. */
    maxTermsPerClass: 150,
  },
  layerSelection: {
    /** Seeds used for each type. */
    maxSeedsPerType: 10,
    /** Occurrences encoded in total. Each seed gets an equal part, from 1 to `maxContextsPerSeed`. */
    totalContextCount: 240,
    /** Occurrences encoded for one seed. */
    maxContextsPerSeed: 4,
    /** Words encoded on each side of an occurrence. */
    contextWindowSize: 10,
  },
};

const expansion = {
  shortlist: {
    /** Minimum length of the main shortlist, in candidates. */
    mainSize: 300,
    /** Length of a second shortlist that favors frequent terms, because a decision on one affects many mentions. */
    frequentSize: 100,
    /** Cosine added per unit of log phrase quality. */
    qualityWeight: 0.05,
    /** Cosine added per unit of log occurrence count in the main shortlist. */
    mainCountWeight: 0.01,
    /** Cosine added per unit of log occurrence count in the second shortlist. */
    frequentCountWeight: 0.08,
    /** Total weight of the pseudo-labeled terms in a prototype. The members have a total weight of 1. */
    pseudoLabelWeight: 0.3,
  },
  pairFeatures: {
    /** Candidate-member pairs cached. It bounds the memory of a long review. */
    maxCachedPairs: 500_000,
  },
  candidateFeatures: {
    /** Terms at the top of the shortlist that serve as pseudo-relevance feedback. */
    feedbackTermCount: 10,
    /** Terms near the bottom of the shortlist that serve as pseudo-negatives. */
    tailTermCount: 100,
    /** Most frequent candidates averaged into the background vector. */
    backgroundTermCount: 2000,
    /** Rejected terms that each candidate is compared with. */
    maxRejectedTerms: 60,
    /** Value of the feature `bestPart` for a candidate that contains no other candidate, in cosines. */
    defaultSubphraseMargin: -0.1,
    /** Subtracted from both capitalized fractions before the feature `capitalByQuery` multiplies them. */
    capitalizationOffset: 0.3,
  },
  /** The shipped rankers must be retrained after a change to the layer widths. */
  deepSets: {
    /** Width of the hidden layer of φ, which encodes one candidate-member pair. */
    phiUnits: 12,
    /** Width of the hidden layer of ρ, which scores the pooled pairs. */
    rhoUnits: 16,
    /** Absolute value at which a feature is clipped, in standard deviations. It bounds out-of-distribution inputs. */
    featureClip: 4,
  },
  nese: {
    /** Most frequent members of a set that candidates are compared with. */
    maxMemberCount: 100,
    /** Members that the network receives for one candidate: those nearest to it. */
    nearestMemberCount: 8,
    /** Candidates sampled to estimate the mean Mahalanobis norm. */
    normSampleSize: 50,
    /** Logits per unit of cosine to the set's centroid, which the network underweights on out-of-domain corpora. */
    centroidWeight: 5,
    /** Logits per unit of the feedback score. It covers all types' decisions; the network sees only one type's. */
    feedbackWeight: 4,
  },
  coExpansion: {
    /** Terms that the first iteration adds to a set. Each later iteration doubles the set's additions. */
    initialTermCount: 10,
    /** Candidates scored per requested term, because some are assigned to other sets and some are variants. */
    depthPerTerm: 3,
    /**
     * Candidates assigned to a set beyond the depth. It exceeds any shortlist, so it limits only exhaustive
     * rankers.
     */
    extraCandidateCount: 500,
  },
  rounds: {
    /**
     * The requested and skipped terms are rounded up to a multiple of this, so that most rounds reuse the
     * shortlists.
     */
    depthStep: 100,
    /** Fraction of a round chosen by uncertainty times frequency. The rest is chosen mainly by probability. */
    uncertainFraction: 0.35,
    /** Exponent of the context count in the acquisition score of a probable term. */
    contextCountExponent: 0.6,
    /** Exponent of the ambiguity between a probable term's two best types, which only the user can resolve. */
    ambiguityExponent: 0.4,
    /** Added to the ambiguity, which ranges from 0 to 0.5, before its logarithm is taken. */
    ambiguitySmoothing: 0.15,
    /** Log-score subtracted for each type that rejected the term. Such a term often belongs to no type. */
    rejectionPenalty: 3,
    /** Log-score subtracted for each better suggestion of the same type. It balances a round across types. */
    rankPenalty: 0.12,
  },
  unblockedRatio: {
    /** Occurrences of a term that are checked against the listed terms. */
    sampleSize: 24,
    /** Pseudo-count of unblocked occurrences. */
    smoothing: 0.1,
    /** Logits per unit of the ratio's logarithm. */
    logitWeight: 1.5,
  },
  evidence: {
    /** Nearest members reported for a suggestion. */
    nearestTermCount: 3,
    /** Shared context words reported for a suggestion. */
    sharedWordCount: 5,
    /** Nearest members whose contexts are searched for shared words. */
    comparedMemberCount: 12,
  },
  discovery: {
    /** A term with a higher probability of belonging to an existing type is excluded. */
    maxTypeProbability: 0.5,
    /** Most frequent terms that get a candidate score. */
    scoredTermCount: 1500,
    /** Terms with the best candidate scores, which are clustered. */
    poolSize: 500,
    /** Two clusters merge while the mean cosine between their terms exceeds this. */
    minLinkageSimilarity: 0.37,
    /** Terms in the smallest reported cluster. */
    minClusterSize: 3,
    /** Terms reported for each cluster. */
    maxTermsPerCluster: 10,
    /** Weight of the log phrase quality in the candidate score. The log context count has weight 1. */
    qualityWeight: 2,
    /** Weight of the log noun score in the candidate score. */
    nounWeight: 2.5,
    /** Added to the noun score, which ranges from 0 to 1, before its logarithm is taken. */
    nounSmoothing: 0.15,
    /** Noun score per unit of the fraction of occurrences that follow an article. */
    articleScale: 3,
    /** Minimum noun score of a term that contains a digit. */
    digitNounScore: 0.5,
    /** Subtracted from the candidate score of a single character. */
    singleCharacterPenalty: 3,
    /** Weight of the candidate score beside the log of a term's mean cosine to its cluster. */
    candidateScoreWeight: 0.25,
  },
  termMap: {
    /** Most frequent listed terms shown. */
    maxListedTerms: 450,
    /** Most frequent rejected terms shown. */
    maxRejectedTerms: 80,
    /** A suggestion is shown if its probability exceeds this. */
    minProbability: 0.1,
    /** Logits per unit of cosine to a type's centroid, in the softmax that gives a term's type affinities. */
    affinityLogitScale: 15,
    /** Norm of the type affinities that are appended to a term's unit vector. */
    affinityNorm: 0.6,
  },
};

const typing = {
  /** Training inputs that do not depend on the types. */
  context: {
    /** Random spans of the corpus that serve as negative examples. */
    backgroundSpanCount: 1000,
    /** Background spans that calibrate the Mahalanobis similarity. */
    similaritySampleSize: 50,
    /**
     * Minimum denominator of a type's relative frequency, in words. In a tiny corpus every term is frequent.
     */
    minWordCount: 10_000,
  },
  /** Limits on the examples taken from corrections, which can be numerous when labels are imported. */
  corrections: {
    /** Most frequently corrected terms used for each type and answer. */
    maxTerms: 150,
    /** Corrected mentions used for each term. */
    maxMentionsPerTerm: 4,
    /**
     * Corrected terms that determine the relative frequency of a type without listed terms: a typical seed
     * count.
     */
    frequencyTermCount: 5,
  },
  /** Word-sense disambiguation of listed terms. */
  senses: {
    /** Mentions of each term that are clustered. */
    maxMentionsPerTerm: 12,
    /** Iterations of 2-means. */
    clusteringIterations: 3,
    /**
     * Two clusters are distinct senses if their mean cosine is below this fraction of that within each
     * cluster.
     */
    maxBetweenClusterRatio: 0.75,
    /** A sense is discarded only if its score for the type is at most this fraction of the other sense's. */
    maxDiscardedScoreRatio: 0.3,
    /**
     * A sense is discarded only if its score for the type is at least this far below the other's, in cosine.
     */
    minDiscardedScoreMargin: 0.15,
    /** Cosine added to a sense's score per standard deviation of the name score. */
    nameWeight: 0.1,
    /** Logits of the sense probability per unit of cosine. */
    logitScale: 30,
    /** Squared norm of a mention's context-specific component, relative to that of its term's component. */
    mentionNoiseRatio: 0.67,
  },
  prototype: {
    /** Total weight of the pseudo-labeled terms, where the members have a total weight of 1. */
    pseudoLabelWeight: 0.6,
    /** Member count above which the weight of pseudo-labeled terms decays in inverse proportion. */
    pseudoLabelDecayMemberCount: 7,
    /** Prior mean of a type's coherence, as a cosine. */
    priorCoherence: 0.25,
    /** Weight of `priorCoherence`, where all pairs of members have a total weight of at most 1. */
    priorCoherenceWeight: 0.1,
    /** A term's weight is the logarithm of its deduplicated count plus this. */
    frequencyOffset: 2,
  },
  enrichment: {
    /** Pseudo-labeled terms added to each seen type. */
    termCount: 150,
    /** Pseudo-labeled terms of each seen type that the training report lists. */
    reportedTermCount: 20,
    /**
     * Prototype similarity at which a lowercase term of phrase quality 1 is an entity with probability 0.5.
     */
    similarityMidpoint: 0.4,
    /** Logits of the entity probability per unit of prototype similarity. */
    similarityLogitScale: 15,
    /** Logits added to a term that contains an uppercase letter. */
    uppercaseBonus: 0.8,
    /** Terms with at most this entity probability are pruned, for speed. */
    minEntityProbability: 0.001,
    /**
     * Exponent of a term's count in the type priors. It is below 1 so that one frequent error cannot
     * dominate.
     */
    countExponent: 0.7,
    /** Expectation-maximization iterations that estimate the type priors. */
    priorIterations: 3,
    /** Added to a type's prior before its logarithm is taken. */
    priorSmoothing: 0.01,
    /** Factor from a type's log prior to its bias. It is below 1 because the priors are estimates. */
    priorWeight: 0.75,
  },
  /** Training examples of the heads. Weights are relative to a type's members, whose total weight is 1. */
  examples: {
    /** Mentions of each member. */
    maxMentionsPerMember: 6,
    /** Highest-weighted pseudo-labeled terms of each type. */
    maxPseudoLabeledTerms: 40,
    /** Weight of a rejected term, relative to the mean weight of one member. */
    rejectedTermWeight: 0.5,
    /** Total weight of the background spans. */
    backgroundWeight: 3,
  },
  /** The hypotheses before training, and the bilinear head. */
  head: {
    /**
     * Logits per unit of prototype similarity, for a seen type whose smoothed coherence is
     * `referenceCoherence`.
     */
    logitScale: 12,
    /** Smoothed coherence at which a type's scale equals `logitScale`. */
    referenceCoherence: 0.45,
    /** Smoothed coherence of a type whose coherence is 0. */
    minCoherence: 0.2,
    /** Logits per standard deviation of the name score, for a seen type. */
    nameWeight: 0.6,
    /**
     * `logitScale` of a zero-shot type. It is steeper, so that despite its penalty the type wins close
     * matches.
     */
    zeroShotLogitScale: 16,
    /** Logits subtracted from a zero-shot type's bias. */
    zeroShotLogitPenalty: 1.2,
    /**
     * `nameWeight` of a zero-shot type. It is lower because the name has already selected the pseudo-seeds.
     */
    zeroShotNameWeight: 0.4,
    /** Logits of a detection hypothesis per unit of cosine to the centroid. */
    detectionLogitScale: 20,
    /** Cosine to the centroid at which an untrained detection hypothesis has logit 0. */
    detectionMidpoint: 0.33,
    /** Factor of the trained shifts in the bilinear term. */
    shiftScale: 20,
    /** A negative hypothesis whose pairwise probability is at most this gets no gradient, for speed. */
    minGradientProbability: 1e-4,
  },
  training: {
    /** Learning rate of the typing head per member of the average type: more terms tolerate larger steps. */
    typingLearningRatePerMember: 3e-5,
    /** Upper bound of the typing head's learning rate. */
    maxTypingLearningRate: 7e-4,
    /** Learning rate of the detection head. */
    detectionLearningRate: 4.5e-4,
    /** AdamW's weight decay. */
    weightDecay: 1,
    /** Full-batch epochs. Early stopping can reduce them for the typing head. */
    maxEpochs: 20,
    /** One member in this many is held out for early stopping, rounded down for each type. */
    holdOutInterval: 4,
    /** Sets of seen types whose trained heads are cached: the project's, and those of a few previews. */
    headCacheSize: 4,
  },
  /** Scoring of type names. A name score is in standard deviations above the mean of the probe terms. */
  names: {
    /** Corpus terms that are encoded to fit the name regression. */
    probeCount: 600,
    /** Weight of the log deduplicated count in the selection of probe terms. */
    probeFrequencyWeight: 0.4,
    /** Penalty per unit of boundary similarity in the selection of probe terms. */
    probeBoundaryPenalty: 2,
    /** Penalty per word in the selection of probe terms. */
    probeLengthPenalty: 0.2,
    /** Bonus for a term with an uppercase letter, a digit, "_" or "." in the selection of probe terms. */
    probeProperNameBonus: 0.5,
    /** Words of context on each side of the term in a prompt. */
    promptWindowSize: 4,
    /** L2 penalty of the name regression. */
    ridgePenalty: 2,
    /** Weight of the name's last word, where the full name has weight 1. */
    lastWordWeight: 0.5,
    /** Weight of the name's plural, where the full name has weight 1. */
    pluralWeight: 1,
    /** Weight of the description's content words, where the full name has weight 1. */
    descriptionWeight: 2.5,
    /** Mean name score of a seen type's members from which its name has full weight. */
    fullWeightScore: 0.5,
  },
  /** Retrieval of terms for zero-shot types. Scores are in standard deviations of the name score. */
  pseudoSeeds: {
    /** Pseudo-seeds of each type. */
    maxCount: 20,
    /** Lower bound of `maxCount` when it is scaled down for a small corpus. */
    minCount: 3,
    /** Terms retrieved after the pseudo-seeds. */
    expansionTermCount: 130,
    /**
     * Total weight of the expansion terms in the prototype, where the pseudo-seeds have a total weight of 1.
     */
    expansionTermWeight: 0.5,
    /**
     * A corpus with fewer candidates may have only two or three terms of a type, so `maxCount` is scaled
     * down.
     */
    smallCorpusCandidateCount: 1500,
    /** In a small corpus, a term must score above this fraction of the second-best term's score. */
    smallCorpusMinScoreRatio: 0.6,
    /** Factor of the best name score of any other type, which is subtracted. */
    competingScoreWeight: 0.5,
    /** Factor of the log phrase quality. */
    phraseQualityWeight: 0.2,
    /** Bonus for the type's name followed by a number, such as "version 2". */
    numberedNameBonus: 3,
    /** Penalty for any other term that contains a keyword of the type. */
    nameOverlapPenalty: 1,
    /** Bonus for a term that always precedes a keyword of the type, as "id" does in "the id parameter". */
    appositionBonus: 4,
    /**
     * Name score from which the apposition bonus applies in full. It excludes "latest" in "latest version".
     */
    appositionFullWeightScore: 0.7,
    /** An apposition counts as its boundary probability to the power of 1 over this. */
    appositionTemperature: 2,
    /** Length of an apposed term, in words. */
    maxAppositionWords: 2,
    /** Keyword occurrences after which the search for appositions stops. */
    maxKeywordOccurrences: 1500,
    /** Most frequent pattern matches that are the pseudo-seeds of a type with patterns. */
    patternMatchCount: 8,
    /** Words of the corpus that are searched for those matches. */
    patternSearchWords: 50_000,
  },
  /** Classification of a given span. */
  classifier: {
    /** Divides the entailment logits, which calibrates the probabilities. */
    temperature: 0.65,
    /** Logits added to the type that lists the term, at sense probability 1. */
    listedTermBonus: 6,
    /**
     * Logits subtracted from a type that rejected the term. It is small, since a given span is known to be an
     * entity.
     */
    rejectedTermPenalty: 1.5,
    /** Logits per unit of the correction score, which is in (-1, 1). */
    correctionWeight: 4,
    /**
     * The correction score is 0.5 when the net correction count is the square root of the term's count over
     * this.
     */
    correctionDampingDivisor: 2,
    /** Below this sense probability, a listed term's vector is not mixed into the premise. */
    minSenseProbability: 0.5,
    /** Seen types within this many logits of the best type are also compared by their nearest member. */
    tieBreakMargin: 1.5,
    /** Logits per unit of cosine to the nearest member in that comparison. */
    nearestMemberWeight: 4,
  },
  /** Mention detection. */
  detector: {
    /** Unlisted phrases with at most this boundary log-probability are pruned, for speed. */
    minBoundaryLogProbability: -3.5,
    /** Unlisted phrases whose prototype similarity exceeds the background's by less are pruned, for speed. */
    minSimilarityMargin: 0.06,
    /**
     * Minimum score of a listed term at sense probability 1, so that only a longer phrase can suppress it.
     */
    minListedScore: 0.25,
    /** Logits subtracted for a zero-shot type, because the detector is trained on seen types only. */
    zeroShotLogitPenalty: 1.3,
    /** Logits added for a zero-shot type per standard deviation of the name score. */
    zeroShotNameWeight: 0.4,
    /** Logits per unit of the correction score, which is in (-1, 1). */
    correctionWeight: 3,
    /**
     * Added to a term's phrase quality before its logarithm is taken. The pretrained weights depend on it.
     */
    phraseQualitySmoothing: 0.02,
    /** Characters of text whose sentences are tagged in one batch, and so are in memory together. */
    batchCharacters: 200_000,
  },
  /** Zero-shot tagging of a text outside the corpus. Name scores are in standard deviations. */
  novelText: {
    /** Phrases scored when each needs a prompt, which costs many times more than the phrase alone. */
    maxPromptedPhrases: 50,
    /** Phrases scored when the encoder takes no prompts. */
    maxUnpromptedPhrases: 400,
    /** Phrases with at most this boundary log-probability are not scored. */
    minBoundaryLogProbability: -2,
    /** Name score at which a phrase is a mention with probability 0.5. */
    nameScoreMidpoint: 3.3,
    /** Logits per standard deviation of the name score. */
    logitScale: 2,
    /** The tagger's mention of a zero-shot type is dropped if its name score is at most this. */
    minNameScore: 0.5,
    /** A phrase is dropped if another phrase's name score is at least this many times higher. */
    maxBestScoreRatio: 1.7,
  },
};

const inventory = {
  search: {
    /** Mentions in the queue of the least certain mentions. */
    uncertaintyQueueLength: 200,
  },
  sentenceSampling: {
    /**
     * Length in characters from which sentences are sampled uniformly. Shorter sentences are undersampled.
     */
    minUniformLength: 20,
    /** Rejection-sampling attempts for each requested sentence. */
    maxAttemptsPerSentence: 200,
  },
};

const evaluation = {
  metrics: {
    /** Equal-width score bins of the expected calibration error. */
    calibrationBinCount: 10,
    /** Default number of ranks that average precision covers. */
    averagePrecisionDepth: 100,
  },
  confusion: {
    /** Examples stored in each cell of the confusion matrix. */
    maxExamplesPerCell: 50,
    /** Characters of context on each side of an example. */
    contextCharacters: 70,
  },
};

const values = { pipeline, corpus, encoder, spans, expansion, typing, inventory, evaluation };

type DeepReadonly<T> = { readonly [K in keyof T]: DeepReadonly<T[K]> };

export type Config = DeepReadonly<typeof values>;

export const CONFIG: Config = values;
