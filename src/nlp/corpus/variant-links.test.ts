import { expect, it } from 'vitest';
import { minePhrases } from './candidates.ts';
import { collectDistinctSentences } from './corpus-index.ts';
import { findVariantLinks } from './variant-links.ts';

async function findLinks(text) {
  const sentences = await collectDistinctSentences([{ text }]);
  return findVariantLinks(await minePhrases(sentences), sentences).map(({ keys }) =>
    keys.toSorted().join(' = '),
  );
}

it.each([
  ['A library, and two libraries.', 'libraries = library'],
  ['One class, or all classes.', 'class = classes'],
  ['An e-mail, or an email.', 'e-mail = email'],
  ['The data frame, or a DataFrame.', 'data frame = dataframe'],
  ['Take 5 ml, then 5ml.', '5 ml = 5ml'],
  ['We fit a support vector machine (SVM).', 'support vector machine = svm'],
  ['It uses TLS (Transport Layer Security).', 'tls = transport layer security'],
  ['A denial of service (DoS) follows.', 'denial of service = dos'],
  ['Add polyethylene glycol (PEG).', 'peg = polyethylene glycol'],
])('links the variants in "%s"', async (text, expected) => expect(await findLinks(text)).toContain(expected));

it.each([
  'Use HTTP, or HTTPS.',
  'On Windows, a window opens.',
  'We report mean average precision (MAP). A map of it is a map.',
  'At 20, or at -20.',
  'Steps 1-2, or 12.',
  'Both Co and CO.',
  'Use the new parser (JSON).',
  'Both machine learning (ML), and maximum likelihood (ML).',
])('finds no variants in "%s"', async (text) => expect(await findLinks(text)).toEqual([]));
