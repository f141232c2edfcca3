import { expect, test } from '@playwright/test';
import { existsSync, readFileSync } from 'node:fs';
import { computeTaggingScores } from '../src/nlp/evaluation/metrics.ts';
import {
  addType,
  downloadText,
  dropFiles,
  getButton,
  getRenderedDocuments,
  getSuggestionRows,
  openApp,
  openScreen,
  parseJsonLines,
} from './page.ts';

const DATA_DIRECTORY = new URL('../../shared/data/ai/', import.meta.url);
const readDataFile = (name) => readFileSync(new URL(name, DATA_DIRECTORY), 'utf8');

test('imports the ai corpus, reviews two rounds, and exports accurate mentions', async ({ page }) => {
  const isDataMissing = !existsSync(DATA_DIRECTORY);
  if (isDataMissing) console.log('Skipping the test on the ai corpus: ../shared/data/ai does not exist.');
  test.skip(isDataMissing, 'requires ../shared/data/ai');

  const types = JSON.parse(readDataFile('types.json'));
  const corpus = parseJsonLines(readDataFile('corpus.jsonl'));
  const goldSpansByText = new Map(
    parseJsonLines(readDataFile('dev.jsonl')).map(({ text, spans }) => [text, spans]),
  );
  const gold = corpus.map(({ text }) => goldSpansByText.get(text));
  const goldTerms = new Set(
    corpus.flatMap(({ text }, i) =>
      gold[i].map(({ start, end, label }) =>
        `${label}: ${[...text].slice(start, end).join('')}`.toLowerCase(),
      ),
    ),
  );

  await openApp(page);
  await dropFiles(page, { 'corpus.jsonl': readDataFile('corpus.jsonl') });
  await expect(page.getByText('450 documents')).toBeVisible();
  for (const { name, seeds } of types) await addType(page, name, seeds);
  await getButton(page, 'Find terms').click();

  const acceptedCsvLines = [];
  for (const round of [1, 2]) {
    await expect(page.getByRole('heading', { name: `Round ${round}` })).toBeVisible();
    for (const row of await getSuggestionRows(page).all()) {
      // Re-ranking can replace a row until it is selected.
      await row.focus();
      const [type, term] = await row.locator('.tag, bdi').allTextContents();
      const isCorrect = goldTerms.has(`${type}: ${term}`.toLowerCase());
      await row.getByRole('button', { name: isCorrect ? /^Accept/ : /^Reject/ }).click();
      if (isCorrect) acceptedCsvLines.push(`${type},${term},accepted`);
    }
    await getButton(page, 'Next round').click();
  }
  expect(acceptedCsvLines.length).toBeGreaterThanOrEqual(15);
  await openScreen(page, 'Read');

  const renderedDocuments = await getRenderedDocuments(page);
  const mentions = parseJsonLines(await downloadText(page, 'Download mentions'));
  expect(mentions.map(({ id, text }) => ({ id, text }))).toEqual(corpus);
  expect(renderedDocuments).toHaveLength(20);
  expect(mentions.slice(0, 20)).toMatchObject(renderedDocuments);

  const computeScores = (labels) =>
    computeTaggingScores(
      gold,
      mentions.map(({ spans }) => spans),
      labels,
    );
  // Matching the seeds alone gives an F1 of 0.3.
  expect(
    computeScores(types.filter(({ seeds }) => seeds.length > 0).map(({ name }) => name)).f1,
  ).toBeGreaterThan(0.42);
  expect(computeScores(['country']).f1).toBeGreaterThan(0.5);
  await openScreen(page, 'Review');
  expect(
    (await downloadText(page, 'Download .csv'))
      .split('\r\n')
      .map((line) => line.replace(/,accepted,.*/, ',accepted')),
  ).toEqual(expect.arrayContaining(acceptedCsvLines));
});
