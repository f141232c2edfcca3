import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';
import { createTinyCheckpoint, writeDirectory } from '../src/nlp/encoder/checkpoint.fixture.ts';
import {
  addType,
  dropFiles,
  getButton,
  getSuggestionRows,
  openApp,
  openScreen,
  waitUntilIdle,
} from './page.ts';

const writeCheckpointDirectory = (name, files) => writeDirectory(test.info().outputPath(name), files);
const addCustomModel = (page, directory) => page.getByLabel('Add your own model').setInputFiles(directory);

test('imports a checkpoint directory as a custom model, selects its layer from the seeds, and removes it', async ({
  page,
}) => {
  const checkpointDirectory = writeCheckpointDirectory(
    'my-bert',
    createTinyCheckpoint({ num_hidden_layers: 4 }),
  );
  await openApp(page);
  await addCustomModel(
    page,
    writeCheckpointDirectory('decoder', createTinyCheckpoint({ model_type: 'gpt2' })),
  );
  await expect(page.getByRole('alert')).toContainText('"decoder" cannot be used. Its architecture is "gpt2"');
  await addCustomModel(page, checkpointDirectory);
  await expect(page.getByRole('radio', { name: 'my-bert' })).toBeChecked();

  await dropFiles(page, {
    'paint.txt': 'Red paint, green paint, blue paint. An oak, and an elm, are green.',
  });
  await addType(page, 'colour', ['red', 'green']);
  await addType(page, 'tree', ['oak', 'elm']);
  await openScreen(page, 'Review');
  await expect(getSuggestionRows(page).first()).toBeVisible();
  await waitUntilIdle(page);
  await page.reload();
  await openScreen(page, 'Set up');
  await expect(page.getByText(/after layer [123] of 4, which tells your types’ seeds apart/)).toBeVisible();
  await page.getByRole('combobox', { name: 'Layer' }).selectOption('3');
  const { violations } = await new AxeBuilder({ page }).include('.card:has(.custom-model)').analyze();
  expect(violations).toEqual([]);

  // Removing the model simulates opening the project in a browser that does not have it.
  page.once('dialog', (dialog) => dialog.accept());
  await getButton(page, 'Remove my-bert').click();
  const missingModelMessage = 'This project uses the model "my-bert", which is not in this browser';
  await expect(page.getByRole('main').getByText(missingModelMessage)).toBeVisible();
  await openScreen(page, 'Review');
  await expect(page.getByRole('alert')).toContainText(missingModelMessage);
  await openScreen(page, 'Set up');
  await addCustomModel(page, checkpointDirectory);
  await expect(page.getByText('after layer 3 of 4, as you set')).toBeVisible();
  await openScreen(page, 'Review');
  await expect(getSuggestionRows(page).first()).toBeVisible();
});
