import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';
import { getButton, openSample, openScreen, pressKeys, waitUntilIdle } from './page.ts';

/** A 1,024 x 768 window at 200% zoom and at 100% zoom, in CSS pixels. */
const VIEWPORT_SIZES = [
  { width: 512, height: 384 },
  { width: 1024, height: 768 },
];

test('no screen has a serious accessibility violation in either theme, or overflows horizontally', async ({
  page,
}) => {
  const failures = [];
  async function auditScreen(screenName) {
    await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
    await waitUntilIdle(page);
    for (const [i, colorScheme] of ['light', 'dark'].entries()) {
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      await page.setViewportSize(VIEWPORT_SIZES[i]);
      if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth))
        failures.push(`${screenName} overflows a viewport width of ${VIEWPORT_SIZES[i].width} px`);
      await page.setViewportSize(VIEWPORT_SIZES[1]);
      const { violations } = await new AxeBuilder({ page })
        .setLegacyMode()
        .options({ resultTypes: ['violations'] })
        .analyze();
      for (const { id, impact, nodes } of violations)
        if (['serious', 'critical'].includes(impact))
          failures.push(`${screenName}, ${colorScheme}: ${id} at ${nodes[0].html}`);
    }
  }
  await page.goto('./');
  await expect(getButton(page, 'Add a type')).toBeVisible();
  await auditScreen('Empty');
  await openSample(page);
  await pressKeys(page, 'a', 'r', 's', '3', 'x');
  await auditScreen('Round');
  await pressKeys(page, 'p');
  await expect(page.locator('.map .dot').first()).toBeVisible();
  await pressKeys(page, 'ArrowRight');
  await auditScreen('Map');
  await pressKeys(page, 'h', 'ArrowRight');
  await auditScreen('History');
  await pressKeys(page, 'f', 'w', 'Enter');
  await auditScreen('Search');
  await pressKeys(page, 'd');
  await auditScreen('Discovery');
  await openScreen(page, 'Set up');
  await getButton(page, 'More for type 8').click();
  await page.getByLabel('Ready-made patterns').selectOption('Versions');
  await expect(page.getByRole('group', { name: 'Matches' })).toBeVisible();
  await auditScreen('Set up');
  await openScreen(page, 'Train');
  await auditScreen('Train');
  await openScreen(page, 'Read');
  await page.locator('.document mark').first().click();
  await pressKeys(page, 'c');
  await expect(page.getByLabel('Complete').first()).toBeChecked();
  await auditScreen('Read');
  await openScreen(page, 'Quality');
  await getButton(page, 'Start a spot check').click();
  await expect(page.getByText('Sentence 1 of 30')).toBeVisible();
  await pressKeys(page, 'm', 'ArrowRight', '1');
  await auditScreen('Quality');
  await openScreen(page, 'Playground');
  await expect(page.locator('.predictions mark').first()).toBeVisible();
  await auditScreen('Playground');
  await pressKeys(page, '?');
  await auditScreen('Keys');
  expect(failures).toEqual([]);

  await page.getByRole('button', { name: 'Light' }).click();
  await page.reload();
  await expect(page.locator('html')).toHaveCSS('background-color', 'rgb(245, 246, 243)');
});
