import type { MentionSource } from '../../../text/document.ts';

export const SOURCE_DESCRIPTIONS: Record<MentionSource, string> = {
  correction: 'marked by you',
  seed: 'a seed',
  accepted: 'an accepted term',
  pattern: 'matches a pattern',
  model: 'found by the model',
};
