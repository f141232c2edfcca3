// Fits the mention detector's logistic models, one for each kind of proposal.
import { range, sumBy } from '../../src/lib/collections.ts';
import { mean } from '../../src/lib/vector.ts';
import type { SpanFeatures } from '../../src/nlp/typing/span-features.ts';
import {
  PROPOSAL_KINDS,
  type FeatureWeights,
  type ProposalKind,
} from '../../src/nlp/weights/pretrained-weights.ts';
import { fitLogisticRegression, type LogisticExample } from './logistic.ts';

const L2_PENALTY = 1e-4;
/** A feature whose standard deviation does not exceed this is treated as constant. */
const MIN_STANDARD_DEVIATION = 1e-4;
const SIGNIFICANT_DIGITS = 4;

export interface LabeledProposal {
  kind: ProposalKind;
  features: SpanFeatures;
  /** Whether a gold span has the same boundaries and type. */
  isCorrect: boolean;
  weight: number;
}

/**
 * Fits on standardized features, and returns the equivalent weights for the raw features. The first feature
 * must be the bias.
 */
function fitFeatureWeights(proposals: readonly LabeledProposal[]): FeatureWeights {
  const featureNames = Object.keys(proposals[0].features);
  const rows = proposals.map(({ features }) => Float32Array.from(featureNames, (name) => features[name]));
  // The bias is not centered.
  const means = mean(rows).fill(0, 0, 1);
  const standardDeviations = means.map((featureMean, i) =>
    Math.sqrt(sumBy(rows, (row) => (row[i] - featureMean) ** 2) / rows.length),
  );
  const inverseStds = standardDeviations.map((deviation) =>
    deviation > MIN_STANDARD_DEVIATION ? 1 / deviation : 0,
  );
  const examples = proposals.map(({ isCorrect, weight }, rowIndex): LogisticExample => ({
    features: rows[rowIndex].map((value, i) => (value - means[i]) * inverseStds[i]),
    isPositive: isCorrect,
    weight,
  }));
  const weights = fitLogisticRegression(examples, featureNames.length, L2_PENALTY).map(
    (weight, i) => weight * inverseStds[i],
  );
  weights[0] -= sumBy(range(featureNames.length), (i) => weights[i] * means[i]);
  return Object.fromEntries(
    featureNames.map((name, i) => [name, Number(weights[i].toPrecision(SIGNIFICANT_DIGITS))]),
  );
}

export function fitDetectorWeights(
  proposals: readonly LabeledProposal[],
): Record<ProposalKind, FeatureWeights> {
  const weightsByKind = PROPOSAL_KINDS.map((kind) => [
    kind,
    fitFeatureWeights(proposals.filter((proposal) => proposal.kind === kind)),
  ]);
  return Object.fromEntries(weightsByKind) as Record<ProposalKind, FeatureWeights>;
}
