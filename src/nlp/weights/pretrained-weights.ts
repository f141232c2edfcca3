/** The weights of a logistic model, by feature name. */
export type FeatureWeights = Readonly<Record<string, number>>;

/** Why a span is proposed as a mention: it matches a listed term, or it is only similar to a type's prototype. */
export const PROPOSAL_KINDS = ['listed', 'unlisted'] as const;
export type ProposalKind = (typeof PROPOSAL_KINDS)[number];

/** The parameters of NESE's Deep Sets network. */
export interface RankerWeights {
  /** The names of the pair features that the network was trained on, in input order. */
  pairFeatureNames: string[];
  /** The names of the candidate features that the network was trained on, in input order. */
  candidateFeatureNames: string[];
  /** The mean of each feature, with the pair features before the candidate features. */
  mean: Float32Array;
  /** The inverse standard deviation of each feature, in the order of `mean`. */
  inverseStd: Float32Array;
  /** All weights and biases, in the layout of `createLayerViews`. */
  values: Float32Array;
}

/** Type-independent weights, trained offline on labeled public text. */
export interface PretrainedWeights {
  /**
   * [dimensions, dimensions]. It down-weights the directions of within-type variance. Only built-in models
   * have one.
   */
  mahalanobisMatrix?: Float32Array;
  /** Logistic weights for whether two adjacent words are in one mention. Their length selects the boundary features. */
  boundaryWeights: Float32Array;
  /** The mention-to-term similarity that nearly every true mention exceeds. */
  minSenseSimilarity: number;
  /** Logistic weights for whether a proposed span has the correct boundaries and type. */
  detectorWeights: Record<ProposalKind, FeatureWeights>;
  ranker: RankerWeights;
}
