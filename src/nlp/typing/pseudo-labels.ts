import { range } from '../../lib/collections.ts';
import { CONFIG } from '../config.ts';
import type { TermFeatures } from '../spans/features.ts';
import { NO_TYPE, type ContrastiveExample } from './head.ts';
import {
  computeFrequencyWeight,
  computePseudoLabelWeight,
  normalizeWeights,
  type WeightedTerm,
} from './prototype.ts';
import { buildPremise, type Member } from './senses.ts';

const { maxMentionsPerMember, maxPseudoLabeledTerms, rejectedTermWeight, backgroundWeight } =
  CONFIG.typing.examples;

export interface TypeTrainingData {
  /** Seeds, accepted terms, and the terms that corrections marked. */
  members: Member[];
  /** Unreviewed terms, by descending weight. */
  pseudoLabeledTerms: WeightedTerm[];
  rejectedTerms: TermFeatures[];
}

type WeightedPremise = Pick<ContrastiveExample, 'premise' | 'weight'>;

/**
 * Returns a type's positive premises: its members' mentions, of total weight 1, and its best pseudo-labeled
 * terms.
 */
export function buildPremises({ members, pseudoLabeledTerms }: TypeTrainingData): WeightedPremise[] {
  const weightedMembers = members.map((member) => ({
    ...member,
    weight: computeFrequencyWeight(member.term),
  }));
  const memberPremises = normalizeWeights(weightedMembers, 1).flatMap(({ term, mentionVectors, weight }) => {
    const sample = mentionVectors.slice(0, maxMentionsPerMember);
    return sample.map((vector) => ({ premise: buildPremise(vector, term), weight: weight / sample.length }));
  });
  const bestTerms = normalizeWeights(
    pseudoLabeledTerms.slice(0, maxPseudoLabeledTerms),
    computePseudoLabelWeight(members.length),
  );
  return [...memberPremises, ...bestTerms.map(({ term, weight }) => ({ premise: term.vector, weight }))];
}

/** Returns examples in which each premise of a type entails that type rather than any other type. */
export function buildTypingExamples(trainingData: readonly TypeTrainingData[]): ContrastiveExample[] {
  return trainingData.flatMap((typeData, entailedIndex) => {
    const negativeIndexes = range(trainingData.length).filter((index) => index !== entailedIndex);
    return buildPremises(typeData).map((premise) => ({ ...premise, entailedIndex, negativeIndexes }));
  });
}

/**
 * Returns examples in which each premise of a type entails that type rather than `NO_TYPE`. A rejected term
 * entails `NO_TYPE` rather than the type that rejected it, and each of `backgroundPremises`, at a low weight,
 * rather than any.
 */
export function buildDetectionExamples(
  trainingData: readonly TypeTrainingData[],
  backgroundPremises: readonly Float32Array[],
): ContrastiveExample[] {
  const negativeIndexes = range(trainingData.length);
  const weight = backgroundWeight / backgroundPremises.length;
  return [
    ...trainingData.flatMap((typeData, typeIndex) => [
      ...buildPremises(typeData).map((premise) => ({
        ...premise,
        entailedIndex: typeIndex,
        negativeIndexes: [NO_TYPE],
      })),
      ...typeData.rejectedTerms.map(({ vector }) => ({
        premise: vector,
        weight: rejectedTermWeight / typeData.members.length,
        entailedIndex: NO_TYPE,
        negativeIndexes: [typeIndex],
      })),
    ]),
    ...backgroundPremises.map((premise) => ({ premise, entailedIndex: NO_TYPE, negativeIndexes, weight })),
  ];
}
