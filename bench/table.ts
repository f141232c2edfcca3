import { averageRows } from './statistics.ts';

/** The results for one domain: the values of each cell, by row title. */
export type Column = Record<string, number[]>;

/** One value for each row title, in row order. Durations are in seconds. */
export type Measurements = Record<string, number>;

const formatPercent = (fraction: number): string => (100 * fraction).toFixed(1);

/** Prints a Markdown table whose first row is the header. */
export function printRows([header, ...rows]: string[][]): void {
  for (const cells of [header, header.map(() => '---'), ...rows]) console.log(`| ${cells.join(' | ')} |`);
  console.log();
}

/** Prints a Markdown table of `columns`, one for each of `domains`, followed by a column of their means. */
export function printTable(
  title: string,
  domains: readonly string[],
  columns: readonly Column[],
  formatValue: (value: number) => string = formatPercent,
): void {
  const rows = Object.keys(columns[0]).map((rowTitle) => {
    const cells = columns.map((column) => column[rowTitle]);
    return [rowTitle, ...[...cells, averageRows(cells)].map((values) => values.map(formatValue).join(' / '))];
  });
  printRows([[title, ...domains, 'Mean'], ...rows]);
}
