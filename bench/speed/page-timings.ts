// Times the user's actions in the built app, from each input to the frame that shows its result.
import type { Page } from '@playwright/test';
import type { ModelName } from '../../src/project/model.ts';
import { computeMedian } from '../statistics.ts';
import type { Measurements } from '../table.ts';
import { runInTab } from './browser.ts';
import type { CorpusFiles } from './corpora.ts';
import { clickButton, readCount, selectModel, timeImport } from './page-actions.ts';
import { startStopwatch, type Stopwatch } from './stopwatch.ts';

/** The rows that the summary is computed from. */
export const ROW_TITLES = {
  firstRound: 'First round',
  prepared: 'Sample and name prompts encoded',
};

/** Matches once every visible document of the Read screen is highlighted. */
const READ_READY_SELECTOR = '.read[aria-busy=false]:not(:has([aria-busy=true]))';
const PLAYGROUND_READY_SELECTOR = '.predictions[aria-busy=false]';
const ROUND_COUNT = 3;
const DECISIONS_PER_ROUND = 10;

/** Simulates a user who rejects every third suggestion and accepts the others. */
async function timeReview(page: Page, stopwatch: Stopwatch): Promise<Measurements> {
  const roundDurations: number[] = [];
  const rerankDurations: number[] = [];
  for (let round = 0; round < ROUND_COUNT; round++) {
    await clickButton(page, 'Next round');
    roundDurations.push(await stopwatch.waitForResult('suggest'));
    await page.locator('tbody tr').first().focus();
    for (let decision = 0; decision < DECISIONS_PER_ROUND; decision++) {
      await page.keyboard.press(decision % 3 === 2 ? 'r' : 'a');
      rerankDurations.push(await stopwatch.waitForResult('suggest'));
    }
  }
  return {
    Candidates: await readCount(page, 'candidates'),
    'Next round, slowest': Math.max(...roundDurations),
    'Re-rank after a decision, median': computeMedian(rerankDurations),
    'Re-rank after a decision, slowest': Math.max(...rerankDurations),
  };
}

/** The Read screen must be open, and all documents must be tagged. */
async function timeCorrections(page: Page, stopwatch: Stopwatch): Promise<Measurements> {
  const timings: Measurements = {};
  await clickButton(page, 'Least certain');
  timings['List the least certain mentions'] = await stopwatch.waitForResult('search');
  await stopwatch.waitForSelector(READ_READY_SELECTOR);
  await page.keyboard.press('ArrowRight');
  timings['A mention’s hypotheses'] = await stopwatch.waitForSelector(
    '[aria-label=Hypotheses][aria-busy=false]',
  );
  await page.keyboard.press('a');
  timings['Confirm a mention'] = await stopwatch.waitForSelector('mark.confirmed');
  await clickButton(page, 'Quality');
  await stopwatch.waitForIdle();
  await clickButton(page, 'Start a spot check');
  timings['Draw a spot check'] = await stopwatch.waitForSelector('.sentence-check');
  return timings;
}

/** Times the playground in an empty browser profile. */
export function timePlayground(): Promise<Measurements> {
  return runInTab(async ({ page }) => {
    const stopwatch = await startStopwatch(page);
    async function timeNewType(typeName: string): Promise<number> {
      await page.getByLabel('Name of a new type').fill(typeName);
      await clickButton(page, 'Add');
      return stopwatch.waitForSelector(`${PLAYGROUND_READY_SELECTOR} mark[data-type=${typeName}]`);
    }
    await page.evaluate(() => (location.hash = 'playground'));
    await page.reload();
    const timings: Measurements = {
      'From the link to highlights': await stopwatch.waitForSelector(`${PLAYGROUND_READY_SELECTOR} mark`, 0),
    };
    timings['A new name shows, `fast`'] = await timeNewType('city');
    await clickButton(page, 'Sample, accurate model');
    timings['Change to `accurate`'] = await stopwatch.waitForSelector(`${PLAYGROUND_READY_SELECTOR} mark`);
    timings['A new name shows, `accurate`'] = await timeNewType('person');
    return timings;
  });
}

/** Times every step from an empty browser profile to a download, and then the first steps again after a reload. */
export function timeWorkflow(files: CorpusFiles, modelName: ModelName): Promise<Measurements> {
  return runInTab(async ({ page, getPeakMegabytes }) => {
    const stopwatch = await startStopwatch(page);
    async function timeClick(buttonName: string, selector: string): Promise<number> {
      await clickButton(page, buttonName);
      return stopwatch.waitForSelector(selector);
    }
    await selectModel(page, modelName);
    const importSeconds = await timeImport(page, stopwatch, files);
    const timings: Measurements = { Words: await readCount(page, 'words'), Import: importSeconds };
    timings[ROW_TITLES.firstRound] = await timeClick('Find terms', 'tbody tr');
    timings[ROW_TITLES.prepared] = await stopwatch.waitForIdle();
    const trainingSeconds = await timeClick('Train', '.chart');
    const coldStartSeconds =
      timings[ROW_TITLES.prepared] + trainingSeconds + (await timeClick('Read the documents', 'mark'));
    timings['Cold start to first highlights'] = coldStartSeconds;

    await clickButton(page, 'Review');
    await stopwatch.waitForIdle();
    Object.assign(timings, await timeReview(page, stopwatch));
    timings['Expand by 20 terms a type'] = await timeClick('Expand automatically', '.unreviewed');
    timings['Discover types'] = await timeClick('Discover types', '.cluster');
    timings['Draw the map'] = await timeClick('Map', '.map .dot');
    await clickButton(page, 'Train');
    timings.Retrain = await stopwatch.waitForResult('train');
    await timeClick('Read the documents', READ_READY_SELECTOR);
    await page.getByLabel('Name of a new type').fill('browser');
    timings['Add a name-only type, and highlight again'] = await timeClick(
      'Add',
      `${READ_READY_SELECTOR}:has(.term-picker)`,
    );
    await clickButton(page, 'Download mentions');
    await page.waitForEvent('download');
    const downloadSeconds = await stopwatch.waitForIdle();
    timings['Immediate download: encodes and tags the remaining documents'] = downloadSeconds;
    timings['Cold start to download'] = coldStartSeconds + downloadSeconds;
    await clickButton(page, 'Download mentions');
    timings['Download when all documents are tagged'] = await stopwatch.waitForResult('createMentionsFile');
    Object.assign(timings, await timeCorrections(page, stopwatch));
    const longestTaskBeforeReload = await stopwatch.getLongestTask();

    await page.reload();
    timings['After a reload: first round'] = await timeClick('Find terms', 'tbody tr');
    timings['After a reload: preparation complete'] = await stopwatch.waitForIdle();
    await timeClick('Train', '.chart');
    timings['An encoded document opens highlighted'] = await timeClick(
      'Read the documents',
      '.document [aria-busy=false]',
    );
    timings['A page of 20 documents opens highlighted'] =
      await stopwatch.waitForSelector(READ_READY_SELECTOR);
    timings['Longest main-thread task (0: under 0.05)'] = Math.max(
      longestTaskBeforeReload,
      await stopwatch.getLongestTask(),
    );
    timings['Peak memory of the tab, MB'] = getPeakMegabytes();
    return timings;
  });
}
