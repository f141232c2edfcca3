import { expect, test } from '@playwright/test';
import {
  downloadText,
  getButton,
  getSuggestionRows,
  openSample,
  openScreen,
  parseJsonLines,
} from './page.ts';

const getSuggestedTerms = (page) => getSuggestionRows(page).locator('.term bdi').allTextContents();
const getTermList = (page, typeName) =>
  page.getByRole('group', { name: `Terms of ${typeName}`, exact: true });
const exportType = async (page, typeName) =>
  JSON.parse(await downloadText(page, 'Download .json')).find(({ name }) => name === typeName);

test.beforeEach(({ page }) => openSample(page));

test('re-ranks the remaining rows after each answer, shows evidence, and moves a term', async ({ page }) => {
  const termsBefore = await getSuggestedTerms(page);
  const getRemainingScores = () =>
    getSuggestionRows(page)
      .locator('.score')
      .allTextContents()
      .then((scores) => scores.slice(4));
  const scoresBefore = await getRemainingScores();
  const evidence = page.getByRole('region', { name: 'Contexts' });
  await expect(evidence.locator('dt')).toContainText(['Nearest terms', 'Shared context', 'Runner-up']);
  await getSuggestionRows(page).first().focus();
  await page.keyboard.press('r');
  await expect.poll(getRemainingScores).not.toEqual(scoresBefore);
  const termsAfter = await getSuggestedTerms(page);
  expect(termsAfter.slice(0, 3)).toEqual(termsBefore.slice(0, 3));
  expect(new Set(termsAfter).size).toBe(20);

  await getButton(page, 'Move to device').click();
  await expect(getSuggestionRows(page).nth(1)).toContainText(/^device.*Moved/);
  expect((await exportType(page, 'device')).seeds).toContain(termsBefore[1]);
  await getButton(page, `Moved ${termsBefore[1]}`).click();
  expect((await exportType(page, 'device')).seeds).not.toContain(termsBefore[1]);
});

test('expands automatically, merges terms under a preferred name that exports use, persists the group, and splits it', async ({
  page,
}) => {
  await page.getByLabel('Terms for each type').fill('5');
  await getButton(page, 'Expand automatically').click();
  const databaseList = getTermList(page, 'database');
  await expect(databaseList.getByText('5 unreviewed')).toBeVisible();
  expect(await downloadText(page, 'Download .csv')).toContain('database,MariaDB,unreviewed');
  expect((await exportType(page, 'database')).seeds).not.toContain('MariaDB');

  await databaseList.getByRole('button', { name: 'Accept MariaDB' }).click();
  await getButton(page, 'Pick MySQL').click();
  await getButton(page, 'Pick MariaDB').click();
  await page.getByLabel('Preferred name').fill('Python');
  await expect(getButton(page, 'Merge')).toBeDisabled();
  await page.getByLabel('Preferred name').fill('MySQL family');
  await getButton(page, 'Merge').click();
  await page.reload();
  await openScreen(page, 'Read');
  const groupMentions = parseJsonLines(await downloadText(page, 'Download mentions')).flatMap(
    ({ text, spans }) =>
      spans
        .filter(({ term }) => term === 'MySQL family')
        .map(({ start, end }) => [...text].slice(start, end).join('')),
  );
  expect([...new Set(groupMentions)].sort()).toEqual(['MariaDB', 'MySQL']);

  await openScreen(page, 'Review');
  expect(await exportType(page, 'database')).toMatchObject({
    variants: { 'MySQL family': ['MariaDB', 'MySQL'] },
    unreviewed: expect.arrayContaining(['MongoDB']),
  });
  await getButton(page, 'Pick MySQL family').click();
  await databaseList.getByRole('button', { name: 'Split off MariaDB' }).click();
  expect((await exportType(page, 'database')).seeds).toEqual(
    expect.arrayContaining(['MySQL family', 'MariaDB']),
  );
});

test('creates a type from a cluster in one click, and permanently ignores another cluster', async ({
  page,
}) => {
  await getButton(page, 'Discover types').click();
  const clusters = page.getByRole('form', { name: /^Terms like/ });
  await expect(clusters.nth(2)).toBeVisible();
  const [firstCluster, secondCluster] = await Promise.all(
    [0, 1].map((i) => clusters.nth(i).locator('bdi').allTextContents()),
  );
  await clusters.first().getByRole('button', { name: 'Make a type' }).click();
  expect((await exportType(page, `like ${firstCluster[0]}`)).seeds.toSorted()).toEqual(
    firstCluster.toSorted(),
  );
  await clusters.first().getByRole('button', { name: 'Ignore' }).click();

  await getButton(page, 'Round').click();
  await getButton(page, 'Next round').click();
  await expect(
    getSuggestionRows(page)
      .filter({ hasText: `like ${firstCluster[0]}` })
      .first(),
  ).toBeVisible();
  await getButton(page, 'Discover types').click();
  await expect(clusters.first()).toBeVisible();
  const remainingTerms = await clusters.locator('bdi').allTextContents();
  expect(remainingTerms.filter((term) => [...firstCluster, ...secondCluster].includes(term))).toEqual([]);
});

test('sorts, filters and scrolls a long round, and accepts a lasso selection on the map as one undo step', async ({
  page,
}) => {
  const table = page.getByRole('table', { name: 'Suggestions' });
  await page.getByLabel('Rows in a round').selectOption('500');
  await expect(table).toHaveAttribute('aria-rowcount', '501');
  expect(await getSuggestionRows(page).count()).toBeLessThan(80);
  await getButton(page, 'Count').click();
  const counts = (await getSuggestionRows(page).locator('.count').allTextContents()).map(Number);
  expect(counts).toEqual(counts.toSorted((a, b) => b - a));
  await page.keyboard.press('End');
  await expect(table.locator('[aria-current=true]')).toHaveAttribute('aria-rowindex', '501');
  await expect(table.locator('[aria-current=true]')).toBeInViewport();
  await page.getByLabel('Filter the rows').fill('mariad');
  await expect.poll(() => getSuggestedTerms(page)).toContain('MariaDB');
  expect((await getSuggestedTerms(page)).filter((term) => !term.includes('MariaDB'))).toEqual([]);

  await getButton(page, 'Map').click();
  const acceptedDots = page.locator('.map .dot.accepted');
  await page.locator('.map .dot.seed').first().hover({ force: true });
  await expect(page.getByRole('region', { name: 'Contexts' }).locator('mark').first()).toBeVisible();
  const { x, y, width, height } = await page.locator('.map').boundingBox();
  await page.mouse.move(x + 2, y + 2);
  await page.mouse.down();
  for (const [xFraction, yFraction] of [
    [0.5, 0.01],
    [0.5, 0.99],
    [0.01, 0.99],
  ])
    await page.mouse.move(x + xFraction * width, y + yFraction * height);
  await page.mouse.up();
  const selectedCount = parseInt(
    await page.getByRole('region', { name: 'Contexts' }).getByRole('heading').first().textContent(),
  );
  expect(selectedCount).toBeGreaterThan(5);
  await getButton(page, 'Accept as suggested').click();
  await expect(acceptedDots).toHaveCount(selectedCount);
  await page.getByLabel('Round shown').fill('0');
  await expect(acceptedDots).toHaveCount(0);
  await page.getByLabel('Round shown').fill('1');
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByText(`Undid ${selectedCount} decisions.`)).toBeVisible();
  await expect(acceptedDots).toHaveCount(0);
});
