/** Formats `count` with the singular or regular plural of `noun`: "1 term", "1,200 terms". */
export function formatCount(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Formats `fraction`, from 0 to 1, as an integer percentage. */
export function formatPercent(fraction: number): string {
  return `${Math.round(100 * fraction)}%`;
}
