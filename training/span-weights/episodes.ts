// An episode is a simulated project on a labeled corpus. Its tagger's proposals are training examples for the
// mention detector.
import type { LabeledSentence } from '../../bench/data.ts';
import { simulateReviewRound } from '../../bench/simulated-user.ts';
import { buildListsWithVariants } from '../../bench/term-lists.ts';
import { range, sumBy, topK } from '../../src/lib/collections.ts';
import { createSeededRandom, pickRandom, toShuffled, type Random } from '../../src/lib/random.ts';
import type { Pipeline } from '../../src/nlp/pipeline.ts';
import type { TermFeatures } from '../../src/nlp/spans/features.ts';
import type { EntityType, Supervision } from '../../src/project/project.ts';
import { deriveTypeName } from '../sets/entity-sets.ts';
import { collectLabeledTerms, indexLabelsByKey } from '../sets/term-labels.ts';
import type { LabeledProposal } from './detector-weights.ts';

// An episode samples uniformly from each of these lists.
const TYPE_COUNTS = [1, 2, 3, 5, 7, 10];
const SEED_COUNTS = [3, 4, 5, 6];
const ROUND_COUNTS = [1, 2, 4];

/** The probability that an episode has review rounds. */
const REVIEW_PROBABILITY = 0.45;
const SUGGESTIONS_PER_TYPE = 10;
/** A label can be sampled as a type if at least this many of its terms occur more than once. */
const MIN_REPEATED_TERMS = 8;
/** Users choose frequent terms as seeds, so a term's sampling weight is its count to this power. */
const SEED_COUNT_EXPONENT = 1.5;
/** The expected number of words that an episode tags. */
const TAGGED_WORD_COUNT = 10_000;
/** Added to an episode's count of gold mentions, whose reciprocal is the weight of its proposals. */
const GOLD_COUNT_SMOOTHING = 100;
/** The probability that an incorrect proposal is sampled. Its weight is divided by this. */
const NEGATIVE_SAMPLING_RATE = 0.25;

function sampleTypes(termsByLabel: ReadonlyMap<string, TermFeatures[]>, random: Random): EntityType[] {
  const labels = toShuffled([...termsByLabel.keys()], random).slice(0, pickRandom(TYPE_COUNTS, random));
  return labels.map((label) => {
    const seedCount = pickRandom(SEED_COUNTS, random);
    const seeds = topK(
      termsByLabel.get(label)!,
      seedCount,
      ({ dedupedCount }) => Math.log(random()) / dedupedCount ** SEED_COUNT_EXPONENT,
    );
    return { id: label, name: deriveTypeName(label), description: '', seeds: seeds.map(({ text }) => text) };
  });
}

/**
 * Runs `episodeCount` episodes with random types and seeds, and labels their proposals by the gold spans of
 * `sentences`.
 */
export async function runEpisodes(
  pipeline: Pipeline,
  sentences: readonly LabeledSentence[],
  episodeCount: number,
): Promise<LabeledProposal[]> {
  const random = createSeededRandom(1);
  const trainer = await pipeline.preparation.getTrainer();
  const { termIndex } = trainer;
  const goldLabels = indexLabelsByKey(collectLabeledTerms(sentences));
  const labeledCandidates = termIndex.candidates.filter(({ key }) => goldLabels.has(key));
  const termsByLabel = new Map(
    [...Map.groupBy(labeledCandidates, ({ key }) => goldLabels.get(key)!)].filter(
      ([, terms]) => terms.filter(({ dedupedCount }) => dedupedCount > 1).length >= MIN_REPEATED_TERMS,
    ),
  );
  const sentenceFeatures = await termIndex.featurize(sentences.map(({ words }) => words));
  const taggedFraction = TAGGED_WORD_COUNT / sumBy(sentences, ({ words }) => words.length);
  const proposals: LabeledProposal[] = [];
  for (let episode = 0; episode < episodeCount; episode++) {
    const types = sampleTypes(termsByLabel, random);
    const roundCount = random() < REVIEW_PROBABILITY ? pickRandom(ROUND_COUNTS, random) : 0;
    let supervision: Supervision = { types, decisions: [] };
    for (let round = 0; round < roundCount; round++)
      supervision = await simulateReviewRound(
        pipeline,
        supervision,
        goldLabels,
        SUGGESTIONS_PER_TYPE * types.length,
      );
    const { detector } = await trainer.train(buildListsWithVariants(termIndex, supervision), {});
    const taggedIndexes = range(sentences.length).filter(() => random() < taggedFraction);
    const goldSpans = taggedIndexes
      .flatMap((i) => sentences[i].spans)
      .filter(({ label }) => types.some(({ id }) => id === label));
    // Gives every episode about the same total weight, regardless of how frequent its types are.
    const weight = 1 / (goldSpans.length + GOLD_COUNT_SMOOTHING);
    for (const i of taggedIndexes) {
      for (const { start, end, typeIndex, kind, features } of detector.proposeSpans(sentenceFeatures[i])) {
        const { id } = detector.classifier.types[typeIndex].list;
        const isCorrect = sentences[i].spans.some(
          (span) => span.start === start && span.end === end && span.label === id,
        );
        if (isCorrect || random() < NEGATIVE_SAMPLING_RATE)
          proposals.push({
            kind,
            features,
            isCorrect,
            weight: isCorrect ? weight : weight / NEGATIVE_SAMPLING_RATE,
          });
      }
    }
  }
  return proposals;
}
