import { expect, test } from '@playwright/test';
import { range } from '../src/lib/collections.ts';
import { getButton, openScreen } from './page.ts';
import { importProject } from './storage.ts';

test('T focuses the first type that has no digit shortcut', async ({ page }) => {
  const types = range(10).map((i) => ({
    id: `${i}`,
    name: `type ${i + 1}`,
    description: '',
    seeds: i ? [] : ['Vim'],
  }));
  const documents = [{ id: 'a', text: 'Vim hangs. Emacs hangs too.', meta: {}, spans: [] }];
  await page.goto('./');
  await importProject(page, 'Editors', { documents, types });
  await openScreen(page, 'Review');
  await expect(getButton(page, 'Move to type 10')).toBeVisible();
  await page.keyboard.press('t');
  await expect(getButton(page, 'Move to type 10')).toBeFocused();
});
