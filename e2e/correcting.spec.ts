import { expect, test } from '@playwright/test';
import {
  addType,
  downloadText,
  dropFiles,
  getButton,
  getRenderedDocuments,
  getRenderedMentions,
  openApp,
  openSample,
  openScreen,
  parseJsonLines,
  pressKeys,
  waitUntilIdle,
} from './page.ts';

const getDocumentCard = (page, id) => page.getByRole('article', { name: id, exact: true });
const getInspector = (page) => page.getByRole('region', { name: 'Mention' });

/** Returns the client rectangle of the first occurrence of `quote` inside `locator`. */
function getTextRect(locator, quote) {
  return locator.evaluate((element, quote) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (!walker.nextNode().data.includes(quote));
    const [range, offset] = [new Range(), walker.currentNode.data.indexOf(quote)];
    range.setStart(walker.currentNode, offset);
    range.setEnd(walker.currentNode, offset + quote.length);
    return range.getClientRects()[0].toJSON();
  }, quote);
}

async function selectTextByDragging(page, locator, quote) {
  const { left, right, top, height } = await getTextRect(locator, quote);
  await page.mouse.move(left + 3, top + height / 2);
  await page.mouse.down();
  await page.mouse.move(right - 3, top + height / 2);
  await page.mouse.up();
}

test('tags documents, accepts corrections by mouse and keyboard, persists them, and measures quality', async ({
  page,
}) => {
  await openSample(page);
  await openScreen(page, 'Read');
  await getRenderedDocuments(page);
  const [firstCard, secondCard] = [getDocumentCard(page, 'ISS-1001'), getDocumentCard(page, 'ISS-1002')];

  await firstCard.locator('mark', { hasText: 'Firefox' }).click();
  await expect(getInspector(page)).toContainText('a seed');
  await expect(getInspector(page).getByRole('button', { name: /^application (9\d|100)%/ })).toBeVisible();
  await getInspector(page)
    .getByRole('button', { name: /^device/ })
    .click();
  await selectTextByDragging(page, firstCard, 'postcode');
  await pressKeys(page, '6', 'Escape', 'ArrowRight', 'Control+Shift+ArrowLeft', 'w', 'Shift+ArrowRight');
  await expect(firstCard.locator('.selection-range[aria-current=true]')).toHaveText('stays disabled');
  await pressKeys(page, '8');
  await firstCard.locator('mark', { hasText: 'Chrome' }).click();
  await pressKeys(page, 'r');
  await expect(getInspector(page).getByRole('heading')).toHaveText('“React”');
  await pressKeys(page, 'Shift+5');
  const expectedMentions = [
    'Save button: interface element',
    'stays disabled: version',
    'Firefox: device',
    'postcode: interface element',
    'React: database',
  ];
  await getRenderedDocuments(page);
  expect(await getRenderedMentions(firstCard)).toEqual(expectedMentions);

  await page.reload();
  await openScreen(page, 'Read');
  const renderedDocuments = await getRenderedDocuments(page);
  expect(await getRenderedMentions(firstCard)).toEqual(expectedMentions);
  const exportedDocuments = parseJsonLines(await downloadText(page, 'Download mentions'));
  expect(exportedDocuments.slice(0, 20)).toMatchObject(renderedDocuments);
  const getExportedLabels = (quote) =>
    exportedDocuments
      .slice(1)
      .flatMap(({ text, spans }) =>
        spans
          .filter(({ start, end }) => [...text].slice(start, end).join('') === quote)
          .map(({ label }) => label),
      );
  expect(new Set(getExportedLabels('React'))).toEqual(new Set(['database']));
  expect(new Set(getExportedLabels('Firefox'))).toEqual(new Set(['application']));
  const libraryMentions = exportedDocuments
    .flatMap(({ spans }) => spans)
    .filter(({ label }) => label === 'library');
  await expect(page.getByRole('list', { name: 'Legend' }).getByRole('listitem').nth(2)).toHaveText(
    `library${libraryMentions.length}`,
  );

  await page.getByLabel('Mentions of a term').fill('firefox');
  await page.getByLabel('Mentions of a type').selectOption('device');
  await expect(page.getByRole('heading', { name: '1–1 of 1' })).toBeVisible();
  await getButton(page, 'Clear the filters').click();
  await page.getByLabel('Search the text').fill('byte  ORDER mark');
  await expect(page.getByRole('article').first().locator('.query-match')).toHaveText('byte order mark');
  await getButton(page, 'Clear the filters').click();
  await getButton(page, 'Least certain').click();
  await expect(getButton(page, 'Open')).toHaveCount(20);
  await pressKeys(page, 'ArrowRight');
  await expect(getInspector(page)).toContainText(/found by the model, score 0\.2[01]/);
  const getUncertainMentions = () => page.locator('.document .hit-match').allTextContents();
  const firstPage = await getUncertainMentions();
  await getButton(page, 'Next').click();
  await expect.poll(getUncertainMentions).not.toEqual(firstPage);
  const secondPage = await getUncertainMentions();
  await getButton(page, 'Previous').click();
  await expect.poll(getUncertainMentions).toEqual(firstPage);
  await pressKeys(page, 'ArrowRight', 'r', 'r', 'r');
  await getButton(page, 'Next').click();
  await expect.poll(getUncertainMentions).toEqual(secondPage);
  await pressKeys(page, 'q');

  await secondCard.locator('mark', { hasText: 'Excel' }).click();
  await pressKeys(page, '3');
  await secondCard.getByLabel('Complete').click();
  await expect(secondCard.getByLabel('Complete')).toBeChecked();
  await openScreen(page, 'Quality');
  await expect(
    page
      .getByRole('table', { name: 'Scores' })
      .getByRole('row', { name: /^library/ })
      .getByRole('cell'),
  ).toHaveText(['1', '0%', '0%', '0%']);
  await getButton(page, '1 mention: library, marked as application').click();
  await page.getByRole('dialog').getByRole('button', { name: /Excel/ }).click();
  await expect(getInspector(page)).toContainText(/“Excel”library marked by you/);

  await openScreen(page, 'Quality');
  await getButton(page, 'Start a spot check').click();
  let [markedCount, wrongCount] = [0, 0];
  for (let sentenceNumber = 1; sentenceNumber <= 30; sentenceNumber++) {
    await expect(page.getByText(`Sentence ${sentenceNumber} of 30`)).toBeVisible();
    const mentionCount = await page.locator('.sentence-check mark[data-type]').count();
    [markedCount, wrongCount] = [markedCount + mentionCount, wrongCount + Math.min(1, mentionCount)];
    await pressKeys(page, '1', ...(sentenceNumber <= 3 ? ['m'] : []), 'ArrowRight');
  }
  await expect(page.locator('.estimates p')).toHaveText([
    new RegExp(`wrong ± \\d+ points${wrongCount} of ${markedCount} marked`),
    new RegExp(`missed ± \\d+ points3 of ${markedCount - wrongCount + 3} true`),
  ]);
});

test('renders correct highlights in a 5 MB document with emoji, CRLF, Hebrew and overlapping labels', async ({
  page,
}) => {
  const line = '👩‍💻 The crash in Firefox came back.\r\nשלום עולם גדול מאוד\r\n';
  const findOffset = (quote) => [...line.slice(0, line.indexOf(quote))].length;
  const createSpan = (quote, label) => ({
    start: findOffset(quote),
    end: findOffset(quote) + quote.length,
    label,
  });
  const spans = [
    createSpan('crash in Firefox', 'event'),
    createSpan('Firefox came', 'other'),
    createSpan('עולם', 'place'),
    createSpan('גדול', 'size'),
  ];
  const text = `${line.repeat(Math.ceil(5e6 / line.length))}😀 At last Firefox met a zebra.`;
  await openApp(page);
  await dropFiles(page, { 'long.jsonl': JSON.stringify({ id: 'long', text, spans }) });
  await addType(page, 'browser', ['Firefox']);
  await openScreen(page, 'Read');
  const card = getDocumentCard(page, 'long');
  await expect(card.locator('mark[data-type=browser]').first()).toHaveText('Firefox');
  const getRenderedBlocks = () =>
    card
      .locator('.document-text')
      .evaluateAll((blocks) => blocks.map((block) => [Number(block.dataset.start), block.textContent]));
  for (const [offset, block] of await getRenderedBlocks())
    expect(block).toBe(text.slice(offset, offset + block.length));
  expect((await card.locator('mark[title^=event]').allTextContents()).join('')).toBe('crash in Firefox');
  const leftEdges = [];
  for (const word of ['מאוד', 'גדול', 'עולם', 'שלום']) leftEdges.push((await getTextRect(card, word)).left);
  expect(leftEdges).toEqual(leftEdges.toSorted((a, b) => a - b));

  await page.getByLabel('Search the text').fill('at last');
  await expect(card.locator('.query-match')).toBeInViewport();
  await expect(card.locator('[aria-busy=true]')).toHaveCount(0);
  expect((await getRenderedBlocks()).length).toBeLessThan(5);
  expect(new Set(await card.locator('mark[data-type=browser]').allTextContents())).toEqual(
    new Set(['Firefox']),
  );
  await selectTextByDragging(page, card, 'zebra');
  await pressKeys(page, '1');
  await waitUntilIdle(page);
  const [{ spans: exportedSpans }] = parseJsonLines(await downloadText(page, 'Download mentions'));
  const end = [...text].length - 1;
  expect(exportedSpans.at(-1)).toMatchObject({ start: end - 5, end, label: 'browser' });
});
