import { expect, it } from 'vitest';
import { createSeededRandom } from '../../lib/random.ts';
import { sampleSentences } from './search.ts';

it('samples short sentences as often as long ones', async () => {
  const documents = Array.from({ length: 2000 }, (_, i) => ({
    id: '',
    text: `${'Some words here '.repeat(i % 2 ? 2 : 20)}end.`,
    meta: {},
    spans: [],
  }));
  const sentences = await sampleSentences(documents, 300, createSeededRandom(1));
  expect(sentences.filter(({ index }) => index % 2).length / sentences.length).toBeCloseTo(0.5, 1);
});
