import { expect, test } from '@playwright/test';
import { getButton, getRenderedMentions, openScreen } from './page.ts';

test('opens from a URL fragment, predicts an unseen type, and does not modify the project', async ({
  page,
}) => {
  await page.goto('./#playground');
  const createMentionGetter = (name) => () => getRenderedMentions(page.getByRole('region', { name }));
  const [getClosedMentions, getOpenMentions] = [createMentionGetter('Closed'), createMentionGetter('Open')];
  const textInput = page.getByLabel('Text to tag');
  await expect.poll(getOpenMentions).toContain('4.7.1: version');
  expect(await getClosedMentions()).not.toContain('4.7.1: version');
  const initialText = await textInput.inputValue();

  await textInput.fill('The zebra in Madrid still keeps its files in MySQL.');
  await expect.poll(getClosedMentions).toContain('MySQL: database');
  expect((await getOpenMentions()).join()).not.toContain('zebra');
  await page.getByLabel('Name of a new type').fill('animal');
  await page.keyboard.press('Enter');
  await expect.poll(getOpenMentions).toContain('zebra: animal');
  expect((await getClosedMentions()).join()).not.toContain('zebra');

  await page.getByLabel('Use the seeds of database').uncheck();
  await expect.poll(getClosedMentions).not.toContain('MySQL: database');
  await expect.poll(getOpenMentions).toContain('MySQL: database');
  const scoreCells = page.getByRole('row', { name: /^database/ }).getByRole('cell');
  await expect(scoreCells).toHaveText(['', /^\d+%$/, /^\d+%$/]);
  const [, seededScore, zeroShotScore] = (await scoreCells.allTextContents()).map((score) => parseInt(score));
  expect(zeroShotScore).toBeGreaterThan(20);
  expect(seededScore).toBeGreaterThan(zeroShotScore);
  await expect(page.getByText('model-labelled answers')).toBeVisible();

  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByLabel('Use the seeds of database')).toBeChecked();
  await getButton(page, 'Reset').click();
  await expect(textInput).toHaveValue(initialText);
  await expect(page.getByRole('row', { name: /^animal/ })).toHaveCount(0);
  await openScreen(page, 'Set up');
  await expect(getButton(page, 'Add a type')).toBeVisible();
  await expect(page.locator('.type-row')).toHaveCount(0);
  expect(new URL(page.url()).hash).toBe('');
});
