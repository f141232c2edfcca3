import { formatCount } from './format-number.ts';

/** Formats `seconds` as seconds below 90 seconds, as minutes below 90 minutes, and otherwise as hours. */
export function formatDuration(seconds: number): string {
  if (seconds < 90) return formatCount(Math.ceil(seconds), 'second');
  return seconds < 5400
    ? formatCount(Math.round(seconds / 60), 'minute')
    : `${(seconds / 3600).toFixed(1)} hours`;
}
