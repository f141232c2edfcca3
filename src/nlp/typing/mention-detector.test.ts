import { expect, it } from 'vitest';
import { buildTermLists } from '../../project/term-lists.ts';
import { getSpanText, splitWords } from '../../text/segment.ts';
import type { SentenceFeatures } from '../spans/features.ts';
import { MentionDetector } from './mention-detector.ts';
import type { Member } from './senses.ts';
import { TypeClassifier, type LearnedType } from './type-classifier.ts';

const UNLISTED_WEIGHTS = { bias: -5, fit: 10, wholeness: 1 };
const AXES = [Float32Array.of(1, 0), Float32Array.of(0, 1)];

/**
 * Tags `text`. `similarities` gives, by phrase, its prototype similarities to "system" and "tool"; they are 0
 * for any other phrase. The phrases in `fragments` have a low boundary probability.
 */
function tagSentence(text, similarities, { decisions = [], threshold = 0.2, fragments = [] } = {}) {
  const types = [
    { id: 's', name: 'system', seeds: ['Mac OS'] },
    { id: 't', name: 'tool', seeds: [] },
  ];
  const learnedTypes = buildTermLists({ types, decisions }).map((list, i): LearnedType => ({
    list,
    members: list.terms.map((): Member => ({
      term: { vector: AXES[i], dedupedCount: 9, phraseQuality: 1 },
      mentionVectors: [],
    })),
    pseudoSeeds: [],
    prototype: { direction: AXES[i], coherence: 0.3 },
    nameVector: AXES[i].map((value) => 5 * value),
    typingHead: { weights: AXES[i], bias: 0 },
    detectionHead: { weights: AXES[i], bias: 0 },
    relativeFrequency: 0.01,
    backgroundSimilarity: 0,
  }));
  const detector = new MentionDetector(new TypeClassifier(learnedTypes, new Map(), 0.5), {
    listed: { bias: 1 },
    unlisted: UNLISTED_WEIGHTS,
  });
  const words = splitWords(text);
  const sentence: SentenceFeatures = {
    words,
    getWordVector: () => new Float32Array(2),
    embedSpan: (range) =>
      Float32Array.from({ 'Mac OS': [1, 0], ...similarities }[getSpanText(words, range)] ?? [0, 0]),
    getBoundaryLogProbability: (range) => (fragments.includes(getSpanText(words, range)) ? -4 : 0),
  };
  return detector
    .detectMentions(sentence, threshold)
    .map((mention) => `${getSpanText(words, mention)}: ${mention.label}, ${mention.source}`);
}

it('detects listed and unlisted terms, and ignores words with a low similarity', () => {
  expect(tagSentence('Vim is slow on Mac OS.', { Vim: [0.4, 0.6], slow: [0.2, 0.1] })).toEqual([
    'Vim: tool, model',
    'Mac OS: system, seed',
  ]);
});

it('detects a listed term in another sense only at the minimum threshold', () => {
  expect(tagSentence('Mac OS', { 'Mac OS': [0.3, 0] })).toEqual([]);
  expect(tagSentence('Mac OS', { 'Mac OS': [0.3, 0] }, { threshold: 0.05 })).toEqual([
    'Mac OS: system, seed',
  ]);
});

it('prefers a complete phrase to a fragment with a higher similarity', () => {
  const similarities = { 'Visual Studio': [0, 0.6], Studio: [0, 0.8] };
  expect(tagSentence('Visual Studio', similarities, { fragments: ['Studio'] })).toEqual([
    'Visual Studio: tool, model',
  ]);
});

it('allows a phrase to contain one listed term, but not to split one or to contain two', () => {
  expect(tagSentence('Mac OS X', { 'Mac OS X': [0.9, 0] })).toEqual(['Mac OS X: system, model']);
  expect(tagSentence('Mac OS Mac OS', { 'Mac OS Mac OS': [0.9, 0] })).toHaveLength(2);
  expect(tagSentence('Mac OS X', { 'OS X': [0.9, 0], Mac: [0, 0.9] })).toEqual(['Mac OS: system, seed']);
});

it('never assigns a term to a type that it was rejected for', () => {
  const decisions = [{ term: 'vim', typeId: 't', answer: 'reject' }];
  expect(tagSentence('Vim', { Vim: [0.4, 0.6] }, { decisions })).toEqual(['Vim: system, model']);
  expect(tagSentence('Vim', { Vim: [0.1, 0.6] }, { decisions })).toEqual([]);
});

it('returns a subset of the mentions at a higher threshold', () => {
  const similarities = { Vim: [0, 0.45], Emacs: [0, 0.7], 'GNU Emacs': [0, 0.5] };
  expect(tagSentence('Vim, GNU Emacs', similarities)).toEqual(['Vim: tool, model', 'Emacs: tool, model']);
  expect(tagSentence('Vim, GNU Emacs', similarities, { threshold: 0.8 })).toEqual(['Emacs: tool, model']);
});
