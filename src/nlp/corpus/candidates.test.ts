import { expect, it } from 'vitest';
import { getTermKey } from '../../text/term.ts';
import { minePhrases } from './candidates.ts';
import { collectDistinctSentences } from './corpus-index.ts';
import { locateTerm } from './term-matcher.ts';
import { WordIndex } from './word-index.ts';

const collectSentences = (...texts) => collectDistinctSentences(texts.map((text) => ({ text })));

async function countOccurrences(text, term) {
  const sentences = await collectSentences(text);
  const wordIndex = new WordIndex();
  sentences.forEach((sentence, i) => wordIndex.add(sentence, i));
  const key = getTermKey(term);
  return locateTerm(sentences, key, term, wordIndex.findCandidateSentences(key)).count;
}

const mineTexts = async (...texts) =>
  (await minePhrases(await collectSentences(...texts))).map(({ text }) => text);

it('mines phrases that contain a connector, but none that starts or ends with a function word', async () => {
  const texts = await mineTexts(
    'A denial of service was found by Herbert A. Simon in 5–10 min, at 5 mg/ml / day.',
  );
  expect(texts).toEqual(
    expect.arrayContaining(['denial of service', 'Herbert A. Simon', '5–10 min', '5 mg/ml']),
  );
  for (const excluded of ['in', 'denial of', 'of service', 'ml / day']) expect(texts).not.toContain(excluded);
});

it.each([
  'Crash\n  at com.acme.Parser.read(Parser.java:41)',
  'Crash at com.acme.Parser.<init>(Unknown Source)',
  'Crash\n at render (src/app/view.js:10:5)',
  'Crash\n at /srv/app/index.js:3:9',
  'Crash\nTraceback (most recent call last):\n  File "main.py", line 3, in run',
  'Crash\n#1 0x7f3a in free_list heap.c:12',
  '<td class="big cell">Crash</td>&nbsp;{code:java}',
  'Crash https://example.org/a?b=c www.example.org/docs/Intro',
])('mines only the prose of %j', async (text) => expect(await mineTexts(text)).toEqual(['Crash']));

it('does not treat a comparison as a markup tag, or a location as a stack frame', async () => {
  expect(await mineTexts('If load < limit and size > zero, put a List<Item> at Acme.io (Paris).')).toEqual(
    expect.arrayContaining(['limit', 'size', 'Item', 'Acme.io', 'Paris']),
  );
});

it('includes duplicate sentences in count, but not in dedupedCount', async () => {
  const sentences = await collectSentences('Sent from Outlook.', 'Sent from Outlook.', 'I like outlook.');
  const term = (await minePhrases(sentences)).find(({ key }) => key === 'outlook');
  expect(term).toMatchObject({ count: 3, dedupedCount: 2 });
});

it('ignores case, except where case distinguishes terms', async () => {
  const text = 'In air, CO binds to Co and to In in minutes. Linux, LINUX and AI.';
  expect(
    await Promise.all(['CO', 'Co', 'In', 'linux', 'ai'].map((term) => countOccurrences(text, term))),
  ).toEqual([1, 1, 1, 2, 1]);
});

it('matches a term with punctuation or equivalent Unicode characters, but never inside a word', async () => {
  expect(await countOccurrences('Use TCP/IP, not tcp/ipx.', 'tcp/ip')).toBe(1);
  expect(await countOccurrences('Add 200 \u03bcl and 200\u00a0\u00b5l.', '200 \u00b5l')).toBe(2);
  expect(await countOccurrences('We used Acme™ on Mt. Everest.', 'acme™ on mt. everest')).toBe(1);
  expect(await countOccurrences('JavaScript is not Java.', 'java')).toBe(1);
});
