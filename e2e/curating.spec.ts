import { expect, test } from '@playwright/test';
import { readFileSync } from 'node:fs';
import {
  downloadText,
  dropFiles,
  getButton,
  getRenderedMentions,
  getSuggestionRows,
  openApp,
  openScreen,
  pressKeys,
  waitUntilIdle,
} from './page.ts';

const SAMPLE_FILES = {
  'issues.jsonl': readFileSync(new URL('../public/sample/issues.jsonl', import.meta.url)),
};

const MAX_TAB_PRESSES = 200;

async function focusByTabbing(page, target) {
  for (let pressCount = 0; pressCount < MAX_TAB_PRESSES; pressCount++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await pressKeys(page, 'Tab');
  }
  throw new Error(`${target} has no focus after ${MAX_TAB_PRESSES} presses of Tab.`);
}

test('curates term lists with the keyboard only', async ({ page }) => {
  await openApp(page);
  await dropFiles(page, SAMPLE_FILES);
  async function addTypeByKeyboard(name, seeds) {
    await focusByTabbing(page, getButton(page, 'Add a type'));
    await pressKeys(page, 'Enter');
    await page.keyboard.type(name);
    await pressKeys(page, 'Tab');
    await page.keyboard.type(seeds);
  }
  await addTypeByKeyboard('database', 'MySQL, Redis, postg');
  await expect(page.getByRole('option', { name: /^PostgreSQL \d+$/ })).toBeVisible();
  await pressKeys(page, 'ArrowDown', 'Enter');
  await addTypeByKeyboard('operating system', 'Windows, Ubuntu, macOS\n');
  await pressKeys(page, 'Tab', ']');
  await expect(getSuggestionRows(page)).toHaveCount(20);
  await waitUntilIdle(page);

  const getAcceptedTerms = (type) =>
    page.getByRole('group', { name: `Terms of ${type}`, exact: true }).locator('.chip.accepted bdi');
  const getSelectedTerm = () => page.locator('tr[aria-current=true] .term bdi').textContent();
  async function answerSelectedTerm(key) {
    const term = await getSelectedTerm();
    await pressKeys(page, key);
    return term;
  }
  const [acceptedTerm, rejectedTerm, skippedTerm, movedTerm] = [
    await answerSelectedTerm('a'),
    await answerSelectedTerm('r'),
    await answerSelectedTerm('s'),
    await answerSelectedTerm('2'),
  ];
  await expect(getAcceptedTerms('database')).toHaveText([acceptedTerm]);
  await expect(getAcceptedTerms('operating system')).toHaveText([movedTerm]);

  const answeredRows = page.locator('tr[data-answer]');
  await pressKeys(page, 's', 'Control+z');
  await expect(getButton(page, 'Offer 1 skipped term again')).toBeVisible();
  await pressKeys(page, 'Shift+ArrowDown', 'Shift+ArrowDown', 'r');
  await expect(answeredRows).toHaveCount(6);
  await pressKeys(page, 'Control+z');
  await expect(answeredRows).toHaveCount(3);
  await pressKeys(page, 'Control+Shift+z', 'n');
  await expect(page.getByRole('heading', { name: 'Round 2' })).toBeVisible();
  expect(await getSuggestionRows(page).locator('.term bdi').allTextContents()).not.toContain(skippedTerm);
  await pressKeys(page, 'Control+z');
  await expect(page.getByRole('heading', { name: 'Round 1' })).toBeVisible();
  await expect(answeredRows).toHaveCount(6);
  await pressKeys(page, 'Control+y');
  const secondRoundTerm = await answerSelectedTerm('r');

  await pressKeys(page, 'h');
  await expect(page.locator('.rate-chart li')).toHaveText([/^33%/, /^0%/]);
  await pressKeys(page, 'ArrowRight');
  await expect(page.getByRole('region', { name: 'Contexts' }).getByRole('heading').first()).toContainText(
    secondRoundTerm,
  );
  await pressKeys(page, '1');
  await expect(page.locator('.rate-chart li')).toHaveText([/^33%/, /^100%/]);

  await pressKeys(page, 'f');
  await page.keyboard.type('byte order mark\n');
  await expect(page.getByRole('region', { name: 'Contexts' }).locator('mark').first()).toHaveText(
    'byte order mark',
  );
  await pressKeys(page, '2', '?');
  await expect(page.getByRole('dialog')).toContainText('Accept, reject, skip');
  await pressKeys(page, 'Escape');

  await focusByTabbing(page, getButton(page, 'Download .json'));
  const [download] = await Promise.all([page.waitForEvent('download'), pressKeys(page, 'Enter')]);
  const [databaseSeeds, systemSeeds] = JSON.parse(readFileSync(await download.path(), 'utf8')).map(
    ({ seeds }) => seeds.toSorted(),
  );
  expect(databaseSeeds).toEqual(['MySQL', 'PostgreSQL', 'Redis', acceptedTerm, secondRoundTerm].sort());
  expect(systemSeeds).toEqual(['Ubuntu', 'Windows', 'byte order mark', 'macOS', movedTerm].sort());
  expect([...databaseSeeds, ...systemSeeds]).not.toContain(rejectedTerm);
});

test('previews and applies a pattern, and merges, recolours and deletes types with undo', async ({
  page,
}) => {
  await openApp(page);
  const types = [
    { name: 'browser', seeds: ['Firefox'] },
    { name: 'app', seeds: ['Excel'] },
    { name: 'ticket' },
  ];
  await dropFiles(page, {
    'a.txt': `Firefox and Excel fail as in BUG-17 and BUG-204, ${'a'.repeat(3000)}.`,
    'types.json': JSON.stringify(types),
  });
  await expect(page.locator('.type-status')).toHaveText(['seen', 'seen', 'name only']);
  await getButton(page, 'More for type 3').click();
  const [patternInput, matches] = [
    page.getByLabel('Pattern', { exact: true }),
    page.getByRole('group', { name: 'Matches' }),
  ];
  await patternInput.fill('(a+)+b');
  await expect(matches).toContainText('No whole word or phrase matches');
  await patternInput.fill('BUG-(');
  await expect(page.getByRole('alert')).toContainText('missing closing )');
  await patternInput.fill(String.raw`BUG-\d+`);
  await expect(matches.locator('mark')).toHaveText(['BUG-17', 'BUG-204']);
  await getButton(page, 'Add pattern').click();
  await getButton(page, 'violet').click();
  await getButton(page, 'Delete type').click();
  await expect(page.locator('.type-row')).toHaveCount(2);
  await page.getByRole('button', { name: 'Undo' }).click();

  await getButton(page, 'More for type 1').click();
  await page.getByLabel('Type to merge into').selectOption('app');
  await getButton(page, 'Merge').click();
  await openScreen(page, 'Read');
  await expect
    .poll(() => getRenderedMentions(page.getByRole('article')))
    .toEqual(['Firefox: app', 'Excel: app', 'BUG-17: ticket', 'BUG-204: ticket']);
  await expect(page.locator('mark[data-type=ticket]').first()).toHaveCSS('--hue', '300');
  expect(await downloadText(page, 'Download mentions')).toContain('"label":"ticket"');
});
