// Tests each size limit in the page and on the command line: an input at the limit must be processed, and a
// larger one rejected.
import { join } from 'node:path';
import { createBatches } from '../../src/lib/collections.ts';
import { measureCorpusSize } from '../../src/project/limits.ts';
import type { ModelName } from '../../src/project/model.ts';
import { printRows } from '../table.ts';
import { runInTab } from './browser.ts';
import { runCommand } from './commands.ts';
import { readAllTexts, writeCorpusFile, writeScratchFile, type CorpusFiles } from './corpora.ts';
import { clickButton, selectModel, timeImport } from './page-actions.ts';
import { startStopwatch } from './stopwatch.ts';

const MAX_TYPE_COUNT = 100;
const SEEDS_PER_TYPE = 3;
/** Matches the position before a sentence's final punctuation, or the end of a line that has none. */
const SENTENCE_END_PATTERN = /(?=[.!?]?(\n|$)|[.!?] \p{Lu})(?<![.!?])/gu;

/**
 * Repeats `texts` up to `maxWordCount` words. Each sentence ends in the number of its repetition, which
 * prevents deduplication.
 */
async function replicateTexts(texts: readonly string[], maxWordCount: number): Promise<string[]> {
  const replicatedTexts: string[] = [];
  let wordCount = 0;
  for (let i = 0; ; i++) {
    const text = texts[i % texts.length].replace(SENTENCE_END_PATTERN, ` ${Math.floor(i / texts.length)}`);
    wordCount += (await measureCorpusSize([{ text }])).wordCount;
    if (wordCount > maxWordCount) return replicatedTexts;
    replicatedTexts.push(text);
  }
}

/** Writes `typeCount` types whose seeds are capitalized words of `texts`, and returns the file's path. */
function writeTypesFile(texts: readonly string[], typeCount: number): string {
  const capitalizedWords = [...new Set(texts.join(' ').match(/(?<=\p{Ll} )\p{Lu}\p{Ll}{3,}/gu))];
  const types = createBatches(capitalizedWords.slice(0, typeCount * SEEDS_PER_TYPE), SEEDS_PER_TYPE).map(
    (seeds, i) => ({ name: `kind ${i + 1}`, seeds }),
  );
  return writeScratchFile(`types-${typeCount}.json`, JSON.stringify(types));
}

/**
 * Returns the table cells for the page: the duration of each step, the longest task in seconds, and the peak
 * memory in MB.
 */
function measureInPage(files: CorpusFiles, modelName: ModelName): Promise<string[]> {
  return runInTab(async ({ page, getPeakMegabytes }) => {
    const stopwatch = await startStopwatch(page);
    await selectModel(page, modelName);
    const steps = [`import ${(await timeImport(page, stopwatch, files)).toFixed(1)} s`];
    async function timeClick(buttonName: string, stepTitle: string, selector: string): Promise<void> {
      await clickButton(page, buttonName);
      steps.push(`${stepTitle} ${(await stopwatch.waitForSelector(selector)).toFixed(1)} s`);
    }
    await timeClick('Find terms', 'first round or refusal', 'tbody tr, [role=alert] p');
    const errorMessage = page.locator('[role=alert] p').first();
    if (await errorMessage.isVisible()) steps.push(`"${await errorMessage.textContent()}"`);
    else {
      steps.push(`learned from ${(await stopwatch.waitForIdle()).toFixed(1)} s`);
      await page.locator('tbody tr').first().press('a');
      steps.push(`re-rank ${(await stopwatch.waitForResult('suggest')).toFixed(2)} s`);
      await timeClick('Train', 'train', 'figure');
      await timeClick('Read the documents', 'highlights', '.document [aria-busy=false]');
    }
    return [steps.join(', '), (await stopwatch.getLongestTask()).toFixed(2), getPeakMegabytes().toFixed()];
  });
}

export async function measureLimits(dataDirectory: string, modelName: ModelName): Promise<void> {
  const texts = await readAllTexts(dataDirectory);
  const sampledTexts = texts.filter((_, i) => i % 10 === 0);
  const typesPath = join(dataDirectory, 'stackoverflow/types.json');
  const writeLargeCorpus = async (fileStem: string, wordCount: number): Promise<CorpusFiles> => ({
    documentsPath: writeCorpusFile(fileStem, await replicateTexts(texts, wordCount)),
    typesPath,
  });
  const writeLongDocument = (length: number): CorpusFiles => ({
    documentsPath: writeScratchFile(`${length}.txt`, texts.join(' ').replace(/\s+/g, ' ').slice(0, length)),
    typesPath,
  });
  const writeManyTypes = (typeCount: number): CorpusFiles => ({
    documentsPath: writeCorpusFile('tenth', sampledTexts),
    typesPath: writeTypesFile(sampledTexts, typeCount),
  });
  const testCases: [title: string, isWithinLimit: boolean, files: CorpusFiles][] = [
    ['10 million words', true, await writeLargeCorpus('most', 10_000_000)],
    ['More words', false, await writeLargeCorpus('too-many', 10_100_000)],
    ['A document of 10 MB', true, writeLongDocument(10 * 2 ** 20)],
    ['A longer one', false, writeLongDocument(10.1 * 2 ** 20)],
    [`${MAX_TYPE_COUNT} types`, true, writeManyTypes(MAX_TYPE_COUNT)],
    ['More types', false, writeManyTypes(MAX_TYPE_COUNT + 1)],
  ];
  const rows = [[`Limits, ${modelName}`, 'Page', 'Longest task, s', 'Peak MB', '`suggest`']];
  for (const [title, isWithinLimit, files] of testCases) {
    console.error(`Trying: ${title}`);
    const args = ['--corpus', files.documentsPath, '--types', files.typesPath, '--model', modelName];
    const { seconds, status, stderr } = runCommand('suggest', ...args);
    if (isWithinLimit !== (status === 0))
      throw new Error(
        `Expected \`suggest\` to ${isWithinLimit ? 'succeed' : 'fail'} for "${title}", but it exited with status ${status}. ${stderr}`,
      );
    rows.push([
      title,
      ...(await measureInPage(files, modelName)),
      `${isWithinLimit ? 'done' : 'refused'} in ${seconds.toFixed(1)} s`,
    ]);
  }
  printRows(rows);
}
