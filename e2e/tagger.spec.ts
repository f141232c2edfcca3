import { expect, test } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { parseJsonLines } from './page.ts';
import { exportFile, getDialog, importProject, openExportDialog } from './storage.ts';

const sampleJsonLines = readFileSync('public/sample/issues.jsonl', 'utf8')
  .split('\n')
  .slice(0, 40)
  .join('\n');
const documents = [
  ...parseJsonLines(sampleJsonLines),
  { id: 'marker', text: 'The zanzibarite quokka left at dawn.' },
];
const createType = (name, ...seeds) => ({ id: name, name, description: '', seeds });
const THRESHOLD = 0.3;
/**
 * The maximum difference between a mention's scores in the page and on the command line, whose runtimes round
 * differently.
 */
const SCORE_TOLERANCE = 0.05;

const parseMentionScores = (bytes) =>
  new Map(
    parseJsonLines(`${bytes}`).flatMap(({ id, spans }) =>
      spans.map(({ start, end, label, score }) => [[id, start, end, label].join(), score]),
    ),
  );

test('an exported tagger contains no sentence, and predicts the same mentions on the command line as the page', async ({
  page,
}) => {
  await page.goto('./');
  await importProject(page, 'Issues', {
    documents: documents.map(({ id, text }) => ({ id, text, meta: {}, spans: [] })),
    types: [
      createType('system', 'Windows', 'Linux', 'macOS'),
      createType('language', 'Python', 'Java', 'Rust'),
    ],
    threshold: THRESHOLD,
  });
  const pageScores = parseMentionScores((await exportFile(page, 'Span JSONL')).bytes);
  const { name, bytes } = await exportFile(page, 'Tagger');
  expect(bytes.toString('latin1')).not.toMatch(/zanzibarite|quokka/);
  await openExportDialog(page);
  await expect(getDialog(page)).toContainText('but no sentences');

  const taggerPath = test.info().outputPath(name);
  writeFileSync(taggerPath, bytes);
  const input = documents.map((document) => JSON.stringify(document)).join('\n');
  const args = ['src/cli/main.ts', 'apply', '--tagger', taggerPath];
  const cliScores = parseMentionScores(execFileSync(process.execPath, args, { input }));
  expect(pageScores.size).toBeGreaterThan(8);
  // A mention that is missing from one output is given the score `THRESHOLD` there.
  const scoreDifferences = [...pageScores.keys(), ...cliScores.keys()].map((key) =>
    Math.abs((pageScores.get(key) ?? THRESHOLD) - (cliScores.get(key) ?? THRESHOLD)),
  );
  expect(Math.max(...scoreDifferences)).toBeLessThan(SCORE_TOLERANCE);
});
