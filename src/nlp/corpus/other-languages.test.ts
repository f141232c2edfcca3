import { expect, it } from 'vitest';
import { enumeratePhrases } from './phrases.ts';
import { getSpanText, splitWords } from '../../text/segment.ts';

function getPhraseTexts(text) {
  const words = splitWords(text);
  return enumeratePhrases(words).map((phrase) => getSpanText(words, phrase));
}

it('excludes German function words from phrases, but not their English homographs', () => {
  expect(getPhraseTexts('Die Katze schläft auf dem Sofa.')).toEqual([
    'Katze',
    'Katze schläft',
    'schläft',
    'Sofa',
  ]);
  expect(getPhraseTexts('The man lost his hat in the war.')).toEqual(
    expect.arrayContaining(['man', 'hat', 'war']),
  );
});

it('allows a Chinese particle inside a phrase, but not at its boundary', () => {
  expect(getPhraseTexts('在共和国')).toEqual(['共', '共和国', '国']);
});
