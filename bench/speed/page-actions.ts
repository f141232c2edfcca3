import type { Page } from '@playwright/test';
import type { ModelName } from '../../src/project/model.ts';
import type { CorpusFiles } from './corpora.ts';
import type { Stopwatch } from './stopwatch.ts';

/** Clicks the last button whose accessible name is exactly `name`. */
export function clickButton(page: Page, name: string): Promise<void> {
  return page.getByRole('button', { name, exact: true }).last().click();
}

export function selectModel(page: Page, modelName: ModelName): Promise<void> {
  return page.getByRole('radio', { name: new RegExp(`^${modelName}`, 'i') }).check();
}

/** Imports `files`, and returns the seconds until every screen is enabled. */
export async function timeImport(page: Page, stopwatch: Stopwatch, files: CorpusFiles): Promise<number> {
  const startTime = await page.evaluate(() => performance.now());
  await page.getByLabel('Add documents').setInputFiles([files.documentsPath, files.typesPath]);
  return stopwatch.waitForSelector('nav:not(:has(:disabled))', startTime);
}

/** Returns the first number on the page that is followed by `unit`. */
export async function readCount(page: Page, unit: string): Promise<number> {
  const pattern = new RegExp(`([\\d,]+) ${unit}`);
  const text = await page.getByText(pattern).first().textContent();
  return Number(pattern.exec(text!)![1].replaceAll(',', ''));
}
