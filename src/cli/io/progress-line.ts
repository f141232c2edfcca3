// Progress and messages go to standard error, because standard output carries results.

// The minimum time between two progress updates that have the same label.
const TERMINAL_INTERVAL_MS = 100;
const LOG_INTERVAL_MS = 5000;

/** Moves the cursor to the start of the line, and erases the line. */
const ERASE_LINE = '\r\x1b[K';

let lastLabel = '';
let lastUpdateTime = 0;

/** Shows `label`, with a percentage if `total` is positive. A terminal's line is overwritten, and a log gets a new one. */
export function showProgress(label: string, completed = 0, total = 0): void {
  const intervalMs = process.stderr.isTTY ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS;
  if (label === lastLabel && Date.now() - lastUpdateTime < intervalMs) return;
  lastLabel = label;
  lastUpdateTime = Date.now();
  const text = total > 0 ? `${label}: ${Math.floor((100 * completed) / total)}%` : label;
  process.stderr.write(process.stderr.isTTY ? ERASE_LINE + text : `${text}\n`);
}

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(ERASE_LINE);
}

/** Writes `message` as a line, which on a terminal replaces the progress line. */
export function logMessage(message: string): void {
  clearProgress();
  process.stderr.write(`${message}\n`);
}
