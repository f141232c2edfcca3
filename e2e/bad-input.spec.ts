import { expect, test } from '@playwright/test';
import {
  addType,
  dropFiles,
  getButton,
  getRenderedDocuments,
  getSuggestionRows,
  openApp,
  openScreen,
} from './page.ts';

const TEXT =
  '😀 <script>alert(1)</script> We tested <b>Firefox</b> and Chrome.\nSafari failed, and so did Edge.';

test('reports each validation and import error, and preserves all input', async ({ page }) => {
  await openApp(page);
  const alert = page.getByRole('alert');
  await getButton(page, 'Find terms').click();
  await expect(alert).toContainText('There is no text');
  await expect(alert).toContainText('There are no types');

  await addType(page, 'browser', ['Firefox', 'Chrome', 'Netscape']);
  await addType(page, 'metal', ['chrome']);
  await dropFiles(page, {
    'good.txt': TEXT,
    'empty.txt': '',
    'photo.txt': [0x89, 0x50, 0x02, 0xff],
    'rows.jsonl': '{"text": "Opera too."}\n{oops',
  });
  for (const message of [
    'empty.txt has no text',
    'photo.txt is not UTF-8',
    'rows.jsonl, line 2 is not valid JSON',
  ]) {
    await expect(alert.first()).toContainText(message);
  }
  await expect(page.getByText('2 documents')).toBeVisible();

  await getButton(page, 'Find terms').click();
  await expect(alert.last()).toHaveText(/^The seed "chrome" is under both "browser" and "metal"/);
  await getButton(page, 'Remove chrome').click();
  await getButton(page, 'Find terms').click();
  await expect(page.getByText('The seed "Netscape" of "browser" never occurs')).toBeVisible();
  await expect(getSuggestionRows(page).filter({ hasText: 'Safari' })).toBeVisible();

  await openScreen(page, 'Read');
  const [renderedDocument] = await getRenderedDocuments(page);
  expect(renderedDocument.text).toBe(TEXT);
  expect(renderedDocument.spans).toContainEqual({ start: 41, end: 48, label: 'browser' });

  await openScreen(page, 'Set up');
  await expect(page.locator('.chip bdi')).toHaveText(['Firefox', 'Chrome', 'Netscape']);
  await expect(page.getByLabel('Name of type 2')).toHaveValue('metal');
});

test('reports a missing model file, and succeeds on retry once it is served', async ({ page, context }) => {
  await context.route('**/models/fast/layer-0.*', (route) => route.fulfill({ status: 404 }));
  await openApp(page);
  await dropFiles(page, { 'good.txt': TEXT });
  await addType(page, 'browser', ['Firefox']);
  await getButton(page, 'Find terms').click();
  await expect(page.getByRole('alert')).toContainText(
    /models\/fast\/layer-0.* could not be loaded: the server answered 404/,
  );
  await context.unrouteAll();
  await page.getByRole('button', { name: 'Retry' }).click();
  await expect(getSuggestionRows(page).first()).toBeVisible();
});

test('commits a pending seed, including its inner comma, when the user clicks a button', async ({ page }) => {
  await openApp(page);
  await dropFiles(page, { 'good.txt': TEXT });
  const longSeed =
    'N,N-dimethylformamide in a solution whose name is so long that its chip needs a line of its own';
  await addType(page, 'solvent', ['ethanol', 'acetone', longSeed]);
  await getButton(page, 'Find terms').click({ delay: 100 });
  await expect(page.getByRole('region', { name: 'Your terms' }).locator('.chip')).toHaveText([
    'acetone',
    'ethanol',
    longSeed,
  ]);
});
