import { range } from '../../src/lib/collections.ts';
import type { Column } from '../table.ts';
import { DECISION_COUNTS, formatRowTitle } from './review.ts';

/** One for each value in a cell of the review table, in the same order. The ticks are in percent. */
const PANELS = [
  { title: 'Closed typing, micro-F1', ticks: [60, 70, 80, 90, 100] },
  { title: 'Tagging, F1', ticks: [20, 40, 60, 80, 100] },
];
const COLORS = ['#0072b2', '#d55e00', '#009e73', '#aa4499'];
// Lengths are in pixels.
const PANEL_WIDTH = 440;
const PANEL_HEIGHT = 280;
const MARGIN = { left: 40, right: 110, top: 36, bottom: 44 };
const PLOT_WIDTH = PANEL_WIDTH - MARGIN.left - MARGIN.right;
const PLOT_HEIGHT = PANEL_HEIGHT - MARGIN.top - MARGIN.bottom;
const LINE_HEIGHT = 14;

const drawText = (x: number, y: number, content: string | number, attributes = ''): string =>
  `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" ${attributes}>${content}</text>`;

/** Returns the y coordinates `labelYs`, increased where necessary so that they are at least `LINE_HEIGHT` apart. */
function separateLabels(labelYs: readonly number[]): number[] {
  const separatedYs = [...labelYs];
  let minY = -Infinity;
  for (const i of range(labelYs.length).sort((a, b) => labelYs[a] - labelYs[b])) {
    separatedYs[i] = Math.max(labelYs[i], minY);
    minY = separatedYs[i] + LINE_HEIGHT;
  }
  return separatedYs;
}

/** Returns an SVG chart of F1 against the number of decisions. `columns` are those of the review table. */
export function drawLearningCurves(domains: readonly string[], columns: readonly Column[]): string {
  const maxCount = Math.max(...DECISION_COUNTS);
  const elements = PANELS.flatMap(({ title, ticks }, panelIndex) => {
    const scaleX = (decisionCount: number): number =>
      panelIndex * PANEL_WIDTH + MARGIN.left + (PLOT_WIDTH * decisionCount) / maxCount;
    const scaleY = (f1: number): number => MARGIN.top + (PLOT_HEIGHT * (100 - f1)) / (100 - ticks[0]);
    const ysByDomain = columns.map((column) =>
      DECISION_COUNTS.map((count) => scaleY(100 * column[formatRowTitle(count)][panelIndex])),
    );
    const labelYs = separateLabels(ysByDomain.map((ys) => ys.at(-1)! + 4));
    return [
      drawText(scaleX(0), 20, title, 'font-weight="600"'),
      ...ticks.flatMap((tick) => [
        `<path d="M${scaleX(0)} ${scaleY(tick)}H${scaleX(maxCount)}" stroke="#ddd"/>`,
        drawText(scaleX(0) - 6, scaleY(tick) + 4, tick, 'text-anchor="end"'),
      ]),
      ...DECISION_COUNTS.filter((count) => count % 100 === 0).map((count) =>
        drawText(scaleX(count), PANEL_HEIGHT - MARGIN.bottom + 16, count, 'text-anchor="middle"'),
      ),
      drawText(scaleX(maxCount / 2), PANEL_HEIGHT - 10, 'Decisions', 'text-anchor="middle"'),
      ...ysByDomain.flatMap((ys, domainIndex) => {
        const points = ys.map((y, i) => `${scaleX(DECISION_COUNTS[i]).toFixed(1)},${y.toFixed(1)}`).join(' ');
        const color = COLORS[domainIndex % COLORS.length];
        return [
          `<polyline points="${points}" fill="none" stroke="${color}" stroke-width="2"/>`,
          drawText(scaleX(maxCount) + 6, labelYs[domainIndex], domains[domainIndex], `fill="${color}"`),
        ];
      }),
    ];
  });
  const sizeAttributes = `width="${PANELS.length * PANEL_WIDTH}" height="${PANEL_HEIGHT}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${sizeAttributes} font-family="sans-serif" font-size="13" fill="#222">`,
    `<rect ${sizeAttributes} fill="#fff"/>`,
    ...elements,
    '</svg>\n',
  ].join('\n');
}
