/** The mean contrastive loss of a pair of hypotheses, before training and then after each epoch. */
export interface LossCurve {
  /** The loss on the training examples. */
  training: number[];
  /**
   * The loss on held-out terms, in the validation run that selected the epoch count. Empty without such a
   * run.
   */
  heldOut: number[];
}

export interface TrainingReport {
  /** The loss of the head that chooses among types. Absent with fewer than two seen types. */
  typingLoss?: LossCurve;
  /** The loss of the head that decides whether a span is a mention. Absent without a seen type. */
  detectionLoss?: LossCurve;
  /** The number of training examples from listed, corrected, pseudo-labeled and rejected terms. */
  exampleCount: number;
  /** By type id, a seen type's best pseudo-labeled terms, or a zero-shot type's pseudo-seeds. */
  unreviewedTerms: Record<string, string[]>;
}
