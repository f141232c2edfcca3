import { expect, it } from 'vitest';
import { buildQualityReport } from './quality-report.ts';

const text = 'Vim or Zed on Arch Linux';
const createSpan = (quote, label) => ({
  start: text.indexOf(quote),
  end: text.indexOf(quote) + quote.length,
  label,
});

it('scores each type, and counts a boundary error as one false negative and one false positive', () => {
  const gold = [createSpan('Vim', 'tool'), createSpan('Zed', 'tool'), createSpan('Arch Linux', 'os')];
  const predicted = [createSpan('Vim', 'tool'), createSpan('Zed', 'os'), createSpan('Linux', 'os')];
  const { types, overall, confusion } = buildQualityReport(
    [{ index: 7, text, gold, predicted }],
    ['tool', 'os'],
  );
  expect(types.get('tool')).toEqual({ precision: 1, recall: 0.5, f1: 2 / 3, goldCount: 2 });
  expect(overall.f1).toBe(1 / 3);
  expect(
    confusion.map(({ gold, predicted, examples: [{ index, context }] }) => [
      gold,
      predicted,
      index,
      context.mention,
    ]),
  ).toEqual([
    ['tool', 'tool', 7, 'Vim'],
    ['tool', 'os', 7, 'Zed'],
    ['os', '', 7, 'Arch Linux'],
    ['', 'os', 7, 'Linux'],
  ]);
});
